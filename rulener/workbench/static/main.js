import { $, action, api, guarded, loadPack, on, prose, showTab, state, toast } from "./common.js";
import "./reader.js";
import "./why.js";
import "./fix.js";
import "./editor.js";
import "./review.js";
import "./reports.js";
import "./training.js";
import "./text.js";

// While an input method composes, each key is its own. Safari marks the last one only by 229.
addEventListener("keydown", (event) => (event.isComposing || event.keyCode === 229) && event.stopImmediatePropagation(), true);
// The second click of a double click would repeat an action, or hit whatever took its place.
addEventListener("click", (event) => {
  if (event.detail < 2 || !event.target.closest("button:not(.repeats)")) return;
  event.preventDefault();
  event.stopPropagation();
}, true);

for (const tab of document.querySelectorAll("[role=tab]")) {
  tab.onclick = () => showTab(tab.getAttribute("aria-controls"));
}

on("pack", () => {
  const { name, built_in, has_namesake, has_chains } = state.pack;
  $("pack-name").textContent = built_in ? `${name} (built in)` : name;
  $("own-pack").hidden = !built_in;
  $("namesake").hidden = !has_namesake;
  $("namesake").textContent = `Open your folder ./${name} instead`;
  $("chains-layer").hidden = !has_chains;
});

$("own-pack").onsubmit = action(async ({ target, submitter }) => {
  await api("POST pack", { name: submitter === $("namesake") ? state.pack.name : target.folder.value.trim() });
  await loadPack();
  toast(prose(`This is your pack now. Next time, run \`rulener serve --pack ${state.pack.name}\`.`));
});

// Files may have been edited in another program meanwhile.
window.onfocus = guarded(loadPack);
guarded(loadPack)();
