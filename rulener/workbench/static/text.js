// Which text is read and where: typed or opened, its pages, and searches. A reload keeps it.

import { $, action, api, emit, guarded, on, reading, shortcuts, state, toast, upload } from "./common.js";

const LONG_PASTE = 20_000;
let name = "";
let starts = [0]; // Of each page.

function remember() {
  const { text, book, page } = reading();
  sessionStorage.reading = JSON.stringify({ text: text.length < 50 * LONG_PASTE ? text : "", book, page, name });
}

function show({ text = "", book = null, page = 0, name: given = "" }) {
  $("text").value = text;
  $("book-name").textContent = name = given;
  $("typed").hidden = !($("book").hidden = !book);
  Object.assign(state, { book, page, picked: null });
  remember();
  emit("text");
}

async function open(file) {
  const opened = await upload("POST open", file);
  show({ ...opened, name: file.name, page: opened.book && opened.book === state.book ? state.page : 0 });
}

function turnTo(page) {
  state.page = Math.max(0, Math.min(page, starts.length - 1));
  state.picked = null;
  emit("turned");
}

on("drawn", (view) => {
  starts = view.starts;
  $("pager").hidden = starts.length < 2;
  $("page").value = view.page + 1;
  $("pages").textContent = `of ${($("page").max = starts.length)}`;
  $("previous").disabled = view.page === 0;
  $("next").disabled = view.page === starts.length - 1;
  remember();
});

on("go", (span) => {
  state.page = starts.findLastIndex((start) => start <= span[0]);
  state.picked = span;
  emit("turned");
  emit("ask", { span });
});

// With no words, it finds the next doubtful name.
async function search(query, backwards = false) {
  const offset = state.picked ? state.picked[0] + !backwards : starts[state.page];
  const { span, number, count } = await api("POST search", { ...reading(), query, offset, backwards });
  if (query) $("hits").textContent = span ? `${number} of ${count}` : "none";
  if (span) emit("go", span);
  else if (!query) toast("No doubtful name follows.");
}

on("search", (words) => {
  state.query = $("query").value = words;
  return search(words);
});

$("text").oninput = () => {
  state.picked = null;
  remember();
  emit("text");
};
$("text").onpaste = (event) => {
  const pasted = event.clipboardData.getData("text"), { value, selectionStart, selectionEnd } = event.target;
  if (pasted.length < LONG_PASTE) return;
  event.preventDefault();
  guarded(open)(new File([value.slice(0, selectionStart), pasted, value.slice(selectionEnd)], "Pasted text"));
};
$("text-file").onchange = guarded(({ target }) => {
  const [file] = target.files;
  target.value = ""; // The same file may be chosen again.
  return open(file);
});
$("close").onclick = () => show({});
$("previous").onclick = () => turnTo(state.page - 1);
$("next").onclick = () => turnTo(state.page + 1);
$("page").onchange = ({ target }) => turnTo(Math.trunc(target.value) - 1);
$("doubtful").onclick = action(() => search(""));
$("query").oninput = ({ target }) => {
  $("hits").textContent = "";
  if (!(state.query = target.value.trim())) emit("turned");
};
$("query").onkeydown = guarded((event) => event.key === "Enter" && state.query && search(state.query, event.shiftKey));
addEventListener("keydown", (event) => $("read").hidden || shortcuts(event, {
  Slash: () => $("query").select(),
  KeyD: () => $("doubtful").click(),
  KeyN: () => $("next").click(),
  KeyP: () => $("previous").click(),
}));
show(JSON.parse(sessionStorage.reading ?? "{}"));
