// Unknown words, judged from the keyboard.

import { $, api, counted, el, fill, guarded, link, loadPack, prose, toast } from "./common.js";

let words = []; // Each gains `keep` (true, false or null) and its table `row`.
let current = 0;

const decided = () => words.filter((word) => word.keep !== null);

function draw(emptyMessage) {
  for (const [at, word] of words.entries()) {
    const oninput = ({ target }) => (word.label = target.value);
    const label = el("input", { value: word.label, size: 6, ariaLabel: `Label of ${word.name}`, oninput });
    label.setAttribute("list", "labels");
    const choice = (keep, text, title) => el(`button.${title}`, { title, tabIndex: -1, onclick: () => decide(word.keep === keep ? null : keep, at) }, text);
    const context = word.context.split(word.name).map((piece, at) => [at > 0 && el("b", word.name), piece]);
    word.row = el(
      "tr",
      { onmousedown: () => moveTo(at) },
      el("td.choices", choice(true, "✓", "keep"), choice(false, "✗", "reject")),
      el("td", el("bdi.name", word.name)),
      el("td", label),
      el("td.number", word.count),
      el("td.number", word.score.toFixed(2)),
      el("td.context", { dir: "auto" }, context),
    );
    word.row.dataset.keep = word.keep;
  }
  const heads = ["", "Word", "Label", "Count", "Score", "Context"].map((name) => el("th", name));
  fill($("words"), words.length ? el("table", el("tr", heads), words.map((word) => word.row)) : el("p.empty", emptyMessage));
  moveTo(0);
  showCount();
}

function moveTo(at) {
  words[current]?.row.classList.remove("current");
  current = Math.max(0, Math.min(at, words.length - 1));
  words[current]?.row.classList.add("current");
  words[current]?.row.scrollIntoView({ block: "nearest" });
}

function decide(keep, at = current) {
  words[at].row.dataset.keep = words[at].keep = keep;
  moveTo(keep === null ? at : at + 1);
  showCount();
  $("words").focus({ preventScroll: true });
}

function showCount() {
  const count = decided().length;
  $("update").disabled = !count;
  $("update").textContent = `Update lexicon${count ? ` (${count})` : ""}`;
}

async function update() {
  if (!decided().length) return;
  const sent = decided();
  const accepted = sent.filter((word) => word.keep).map(({ name, label, pos }) => ({ name, label, pos }));
  const rejected = sent.filter((word) => !word.keep).map((word) => word.name);
  const { path, changes } = await api("POST review", { accepted, rejected });
  words = words.filter((word) => !sent.includes(word));
  draw("Every word is reviewed.");
  const conflicts = changes.conflicts.map(({ name, reason }) => prose(` \`${name}\` was left out: ${reason}.`));
  const added = `${counted(changes.added.length, "word")} added to `;
  toast([added, link(path), `, ${changes.rejected.length} rejected.`, conflicts], conflicts.length > 0);
  await loadPack();
}

// By the key's place, so that they work with an Arabic or a Persian layout too.
const KEYS = {
  KeyY: () => decide(true),
  KeyN: () => decide(false),
  KeyU: () => decide(null, words[current].keep === null ? Math.max(current - 1, 0) : current),
  KeyL: () => words[current].row.querySelector("input").select(),
  ArrowDown: () => moveTo(current + 1),
  ArrowUp: () => moveTo(current - 1),
  Enter: guarded(update),
};

$("words").onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || !words.length) return;
  if (event.target.matches("input")) {
    if (["Enter", "Escape"].includes(event.key)) $("words").focus({ preventScroll: true });
    return;
  }
  const action = KEYS[`Key${event.key.toUpperCase()}`] ?? KEYS[event.code];
  if (!action) return;
  event.preventDefault();
  action();
};
$("update").onclick = guarded(update);
$("find-unknown").onclick = guarded(async () => {
  if (decided().length && !confirm("Discard the marks that are not in the lexicon yet?")) return;
  const text = $("text").value;
  words = [];
  draw("Reading the text…");
  try {
    words = (await api("POST unknown", { text })).words.map((word) => ({ ...word, keep: null }));
  } finally {
    draw(text.trim() ? "No unknown words were found." : "Paste or open a text under “Read and fix” first.");
  }
  $("words").focus();
});
addEventListener("beforeunload", (event) => decided().length && event.preventDefault());
draw("The words of your text that no lexicon has will be listed here, likeliest first.");
