// Unknown words, judged from the keyboard.

import { $, action, api, counted, el, fill, link, loadPack, problem, prose, reading, shortcuts, toast } from "./common.js";

let words = []; // Each gains `keep` (true, false or null) and its table `row`.
let current = 0;
let marks = []; // Each word that was marked and what it had before, the last at the end.

const decided = () => words.filter((word) => word.keep !== null);

function draw(emptyMessage) {
  marks = [];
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
  marks.push([at, words[at].keep]);
  mark(at, keep, keep === null ? at : at + 1);
}

function undo() {
  const [at, before] = marks.pop() ?? [];
  if (at !== undefined) mark(at, before, at);
}

function mark(at, keep, next) {
  words[at].row.dataset.keep = words[at].keep = keep;
  moveTo(next);
  showCount();
  $("words").focus({ preventScroll: true });
}

function showCount() {
  const count = decided().length;
  $("update").disabled = !count;
  $("update").textContent = `Update lexicon${count ? ` (${count})` : ""}`;
}

const update = action(async () => {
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
});

const KEYS = {
  KeyY: () => decide(true),
  KeyN: () => decide(false),
  KeyU: undo,
  KeyL: () => words[current].row.querySelector("input").select(),
  ArrowDown: () => moveTo(current + 1),
  ArrowUp: () => moveTo(current - 1),
  Enter: update,
};

$("words").onkeydown = (event) => {
  if (words.length) shortcuts(event, KEYS);
  if (["Enter", "Escape"].includes(event.key)) $("words").focus({ preventScroll: true });
};
$("update").onclick = update;
$("find-unknown").onclick = action(async () => {
  if (decided().length && !confirm("Discard the marks that are not in the lexicon yet?")) return;
  const asked = reading();
  words = [];
  draw("Reading the text…");
  try {
    words = (await api("POST unknown", asked)).words.map((word) => ({ ...word, keep: null }));
  } catch (error) {
    return draw(el("span.failed", "The text could not be read. ", problem(error)));
  }
  draw(asked.book || asked.text.trim() ? "No unknown words were found." : "Paste or open a text under “Read and fix” first.");
  $("words").focus();
});
addEventListener("beforeunload", (event) => decided().length && event.preventDefault());
draw("The words of your text that no lexicon has will be listed here, likeliest first.");
