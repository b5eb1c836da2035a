// The text, and what the engine finds in it.

import { $, api, el, emit, fill, guarded, latest, on, problem, reading, state, upload } from "./common.js";

let shown = null;

async function render() {
  const asked = { ...reading(), layer: document.querySelector("[name=layer]:checked").value };
  let view;
  try {
    view = await api("POST view", asked);
    $("fault").hidden = true;
  } catch (error) {
    fill($("fault"), problem(error)).hidden = false;
    return;
  } finally {
    $("result").classList.toggle("stale", !view);
  }
  emit("choices", view);
  state.page = Math.min(state.page, view.pages - 1);
  $("pager").hidden = view.pages < 2;
  $("page").textContent = `${state.page + 1} of ${view.pages}`;
  $("previous").disabled = !state.page;
  $("next").disabled = state.page === view.pages - 1;
  // Drawing the same again would clear the reader's selection.
  const drawing = JSON.stringify([view.article, view.words]);
  if (drawing === shown) return;
  shown = drawing;
  if (!asked.text.trim()) {
    return fill($("result"), el("p.empty", "Entities appear here as you type."));
  }
  // The only markup from the server: the page that `--format html` writes, escaped there.
  $("result").innerHTML = view.legend + view.article;
  if (asked.layer === "words") fill(text(), view.words.map(word)).classList.add("words");
}

const text = () => $("result").querySelector(".text");

function word({ start, end, text, pos, features, concept, clitic }) {
  const title = [features, concept].filter(Boolean).join(" ");
  const onclick = () => emit("ask", { span: [start, end] });
  const tag = pos || (clitic && "clitic");
  return el(clitic ? "button.word.clitic" : "button.word", { title, onclick }, el("bdi", text), tag && el("small", tag));
}

// Offsets count code points, and the labels are drawn by the style sheet, so are not counted.
function offset(node, at) {
  const before = new Range();
  before.selectNodeContents(text());
  const side = before.comparePoint(node, at);
  if (side < 0) return 0;
  if (side === 0) before.setEnd(node, at);
  return [...before.toString()].length;
}

function pick(event) {
  if (!text() || text().classList.contains("words")) return;
  const selection = getSelection();
  const range = selection.rangeCount && selection.getRangeAt(0);
  const selected = range && range.toString().trim() && range.intersectsNode(text());
  const mark = !selected && event.target.closest("mark");
  if (!selected && !mark) return;
  const picked = selected ? range.cloneRange() : new Range();
  if (mark) picked.selectNodeContents(mark);
  CSS.highlights?.set("picked", new Highlight(picked));
  const span = [offset(picked.startContainer, picked.startOffset), offset(picked.endContainer, picked.endOffset)];
  emit("ask", { span });
}

const refresh = latest(render, 120);

function turnTo(page) {
  state.page = page;
  emit("text");
}

$("text").oninput = () => emit("text");
$("layers").onchange = refresh;
$("previous").onclick = () => turnTo(state.page - 1);
$("next").onclick = () => turnTo(state.page + 1);
$("result").onmouseup = pick;
$("result").onkeyup = (event) => ["Enter", "Shift"].includes(event.key) && pick(event);
$("text-file").onchange = guarded(async ({ target }) => {
  $("text").value = (await upload("POST decode", target)).text;
  turnTo(0);
});
for (const name of ["pack", "draft", "text"]) on(name, refresh);
