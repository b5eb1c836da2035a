// One page of the text with what the engine finds in it, and what the reader picks there.

import { $, api, el, emit, fill, latest, on, problem, reading, state } from "./common.js";

let view = null; // As it was last drawn.
let drawn, scrolledFor, sought;

const text = () => $("result").querySelector(".text");
const layer = () => document.querySelector("[name=layer]:checked").value;
const start = () => view.starts[view.page];

async function render() {
  const asked = { ...reading(), layer: layer(), query: state.query };
  try {
    view = await api("POST view", asked);
  } catch (error) {
    fill($("fault"), problem(error)).hidden = false;
    return $("result").classList.add("stale");
  }
  if (asked.page !== state.page) return; // It was turned again meanwhile.
  state.page = view.page;
  $("fault").hidden = true;
  $("result").classList.remove("stale");
  // Drawing the same again would clear the reader's selection.
  if (drawn !== (drawn = JSON.stringify([view.article, view.words]))) draw(asked);
  paint();
  // A new page opens at its top, or at the span that was sought. An edit leaves it where it is.
  const place = JSON.stringify([state.book, view.page]);
  if (scrolledFor !== (scrolledFor = place)) $("result").scrollTop = 0;
  if (sought) reveal();
  sought = false;
  emit("drawn", view);
}

function draw(asked) {
  if (!asked.book && !asked.text.trim()) return fill($("result"), el("p.empty", "Entities appear here as you type."));
  // The only markup from the server: the page that `--format html` writes, escaped there.
  $("result").innerHTML = view.legend + view.article;
  if (asked.layer !== "words") return;
  text().dir = text().querySelector("[dir=rtl]") ? "rtl" : "ltr";
  fill(text(), view.words.map(word)).classList.add("words");
}

function word({ start: left, end, text, pos, features, concept, clitic }) {
  const title = [features, concept].filter(Boolean).join(" ");
  const onclick = () => emit("ask", { span: (state.picked = [start() + left, start() + end]) });
  const tag = pos || (clitic && "clitic");
  return el(clitic ? "button.word.clitic" : "button.word", { title, onclick }, el("bdi", text), tag && el("small", tag));
}

const isPlain = () => text() && !text().classList.contains("words");

// Labels are drawn by the style sheet, so they are not counted.
function offsetOf(node, at) {
  const before = new Range();
  before.selectNodeContents(text());
  const side = before.comparePoint(node, at);
  if (side === 0) before.setEnd(node, at);
  return start() + (side < 0 ? 0 : [...before.toString()].length);
}

function rangeOf([left, right]) {
  const range = new Range(), nodes = document.createTreeWalker(text(), NodeFilter.SHOW_TEXT);
  for (let at = start(); at < right && nodes.nextNode(); ) {
    const letters = [...nodes.currentNode.data];
    const point = (offset) => [nodes.currentNode, letters.slice(0, offset - at).join("").length];
    if (at <= left) range.setStart(...point(left));
    range.setEnd(...point(right));
    at += letters.length;
  }
  return range;
}

function paint() {
  const spans = { hits: view.hits.slice(0, 200), picked: state.picked ? [state.picked] : [] };
  for (const [name, own] of Object.entries(spans)) CSS.highlights?.set(name, new Highlight(...(isPlain() ? own.map(rangeOf) : [])));
}

function reveal() {
  if (!state.picked || !isPlain()) return;
  const { top, bottom } = rangeOf(state.picked).getBoundingClientRect(), frame = $("result").getBoundingClientRect();
  if (top < frame.top || bottom > frame.bottom) $("result").scrollTop += top - frame.top - frame.height / 3;
}

const chainAt = (node) => node.closest?.(".mention, sub, .chains li")?.className.match(/\d+/g).at(-1);

function pick(event) {
  const selection = getSelection(), range = selection.rangeCount && selection.getRangeAt(0);
  const selected = range && range.toString().trim() && range.intersectsNode(text());
  const chain = !selected && chainAt(event.target), mark = !selected && event.target.closest?.("mark");
  if (chain) return emit("ask", { chain: view.chains[chain - 1].map((each) => ({ ...each, span: [start() + each.start, start() + each.end] })) });
  if (selected) state.picked = [offsetOf(range.startContainer, range.startOffset), offsetOf(range.endContainer, range.endOffset)];
  else if (mark) state.picked = [offsetOf(mark, 0), offsetOf(mark, mark.childNodes.length)];
  else return;
  paint();
  emit("ask", { span: state.picked });
}

// Outside the card, a browser would select all that lies between in the page's source.
function keepInside({ clientX, clientY, target }) {
  if ($("result").contains(target) || !getSelection().rangeCount) return;
  const [words, card] = [text(), $("result")].map((node) => node.getBoundingClientRect());
  const within = (at, low, high) => Math.max(Math.max(words[low], card[low]) + 2, Math.min(at, Math.min(words[high], card[high]) - 2));
  const caret = document.caretPositionFromPoint?.(within(clientX, "left", "right"), within(clientY, "top", "bottom"));
  if (caret) getSelection().extend(caret.offsetNode, caret.offset);
}

// Chromium starts no selection on the first letter of what takes focus, so only Tab makes it so.
const marks = () => $("result").querySelectorAll("mark");
addEventListener("keydown", ({ key }) => key === "Tab" && marks().forEach((mark) => (mark.tabIndex = 0)));

$("result").onmousedown = (event) => {
  marks().forEach((mark) => mark.removeAttribute("tabindex"));
  if (event.button || !isPlain() || event.target === $("result")) return;
  // A press on selected text would start to drag it.
  if (event.detail === 1 && !event.shiftKey) getSelection().removeAllRanges();
  document.body.classList.add("selecting");
  addEventListener("mouseup", (release) => {
    keepInside(release);
    document.body.classList.remove("selecting");
    pick(release);
  }, { once: true });
};
$("result").onkeyup = (event) => ["Enter", "Shift"].includes(event.key) && isPlain() && pick(event);
$("result").onmouseover = ({ target }) => {
  for (const node of $("result").querySelectorAll(".lit")) node.classList.remove("lit");
  for (const node of $("result").querySelectorAll(`.c${chainAt(target)}`)) node.classList.add("lit");
};

const refresh = latest(render);
$("layers").onchange = refresh;
for (const name of ["pack", "draft", "text", "turned"]) on(name, refresh);
on("go", () => (sought = true));
