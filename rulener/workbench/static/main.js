import { $, api, guarded, loadPack, on, prose, showTab, state, toast } from "./common.js";
import "./reader.js";
import "./why.js";
import "./editor.js";
import "./review.js";
import "./training.js";

for (const tab of document.querySelectorAll("[role=tab]")) {
  tab.onclick = () => showTab(tab.getAttribute("aria-controls"));
}

on("pack", () => {
  $("pack-name").textContent = state.pack.name;
  $("own-pack").hidden = !state.pack.built_in;
  $("chains-layer").hidden = !state.pack.has_chains;
});

$("own-pack").onsubmit = guarded(async (event) => {
  event.preventDefault();
  const name = event.target.folder.value.trim();
  await api("POST pack", { name });
  await loadPack();
  toast(prose(`Created. Next time, run \`rulener serve --pack ${name}\`.`));
});

// Files may have been edited in another program meanwhile.
window.onfocus = guarded(loadPack);
guarded(loadPack)();
