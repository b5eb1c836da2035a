// A file of the pack. A grammar takes effect as it is typed, and reaches the disk when saved.

import { $, action, api, counted, el, emit, fill, guarded, latest, link, loadPack, on, problem, prose, showTab, state, toast } from "./common.js";

const source = $("source");
let opened = null; // {path, kind, own, text, version}
let findings = [];
let packName;

const dirty = () => opened !== null && source.value !== opened.text;
const fetchFile = (path) => api(`GET file?path=${encodeURIComponent(path)}`);
const lineHeight = () => parseFloat(getComputedStyle(source).lineHeight);

async function open(path, fetched) {
  if (dirty() && !fetched && !confirm(`Discard your changes to ${opened.path}?`)) return false;
  const file = fetched ?? (await fetchFile(path));
  opened = { ...state.pack.files.find((each) => each.path === path), ...file };
  source.value = file.text;
  opened.text = source.value;
  source.readOnly = !opened.own;
  source.dataset.kind = opened.kind;
  source.setSelectionRange(0, 0);
  $("outdated").hidden = true;
  findings = [];
  edited();
  return true;
}

function edited() {
  state.draft = dirty() && opened.kind === "grammar" ? [opened.path, source.value] : null;
  $("file").value = opened.path;
  $("save").disabled = !dirty();
  drawGutter();
  emit("draft");
  check();
}

function drawGutter() {
  const numbers = source.value.split("\n").map((_, at) => at + 1).join("\n");
  const flags = findings.filter((each) => each.path === opened.path && each.line && each.level !== "note");
  const flag = ({ level, line, message }) => {
    const node = el(`i.${level}`, { title: message });
    node.dataset.line = line;
    node.style.top = `${(line - 1) * lineHeight()}px`;
    return node;
  };
  fill($("gutter"), el("pre", numbers, flags.map(flag)));
  source.onscroll();
}

const check = latest(async () => {
  const { path, kind, own } = opened;
  if (!own) return fill($("report"), el("p.quiet", "This file is inherited. To replace a rule, write one of the same name in your own grammar."));
  if (dirty() && kind !== "grammar") return fill($("report"), el("p.quiet", "Save to apply this edit."));
  const report = await api("POST check", { path, draft: state.draft });
  if (path !== opened.path) return;
  findings = report.findings;
  drawGutter();
  const passed = report.examples.filter((each) => each.passed).length;
  const sound = findings.every((each) => each.level !== "error");
  const tally = report.examples.length ? `${passed} of ${counted(report.examples.length, "example")} passed` : sound && "No errors";
  const item = (finding) => {
    const example = report.examples.find((each) => each.line === finding.line && each.path === finding.path);
    const onclick = () => emit("ask", { text: example.text, book: null, page: 0, rule: example.rule });
    return el(`li.${finding.level}`, problem(finding), example && [" ", el("button.link", { onclick }, "Why?")]);
  };
  fill($("report"), tally && el(sound ? "p.passed" : "p.failed", tally), el("ul", findings.slice(0, 100).map(item)));
}, 120);

async function save() {
  if (!dirty()) return;
  const { path, version } = opened, text = source.value;
  try {
    Object.assign(opened, await api("PUT file", { path, text, version }), { text });
  } catch (error) {
    if (error.status !== 409) throw error;
    return followDisk();
  }
  $("outdated").hidden = true;
  edited();
  toast(["Saved ", link(path)]);
  await loadPack();
}

on("pack", async () => {
  const { files, built_in } = state.pack;
  const option = ({ path }) => new Option(path.split(/[\\/]/).slice(-3).join("/"), path);
  const group = (label, own) => el("optgroup", { label }, files.filter((each) => each.own === own).map(option));
  fill($("file"), group("Yours", true), group("Inherited", false));
  $("new-grammar").hidden = built_in;
  const listed = files.some((each) => each.path === opened?.path);
  const isNewPack = packName !== (packName = state.pack.name);
  if (listed && !isNewPack) await followDisk();
  else if (!dirty()) await open(files[0].path);
  $("file").value = opened.path;
});

async function followDisk() {
  const { path, version } = opened, disk = await fetchFile(path);
  if (path !== opened.path || version !== opened.version || disk.version === version) return;
  if (!dirty() || disk.text === source.value) return open(path, disk);
  showBeside(disk.text, "This file changed on disk while you edited it. Your text is in the editor, and this is the disk's:");
  $("keep-mine").onclick = action(async () => {
    Object.assign(opened, disk);
    await save();
    if (!dirty()) showBeside(disk.text, "Your text is saved. This is what the disk had:", false);
  });
  $("take-disk").onclick = () => {
    const mine = source.value;
    source.value = Object.assign(opened, disk).text;
    edited();
    showBeside(mine, "The editor has the disk's text now. This was yours:", false);
  };
}

// The lines that the editor's text lacks are marked.
function showBeside(text, heading, undecided = true) {
  const own = new Set(source.value.split("\n"));
  $("outdated").firstElementChild.textContent = heading;
  fill($("other-text"), text.split(/(?<=\n)/).map((line) => (own.has(line.replace("\n", "")) ? line : el("ins", line))));
  $("outdated").hidden = false;
  $("keep-mine").hidden = $("take-disk").hidden = !undecided;
  $("dismiss").hidden = undecided;
  $("other-text").querySelector("ins")?.scrollIntoView({ block: "nearest" });
}

on("open", async ({ path, line }) => {
  if (!state.pack.files.some((each) => each.path === path)) return toast(prose(`\`${path}\` cannot be opened here.`));
  if (path !== opened?.path && !(await open(path))) return;
  showTab("read");
  showTab("editor");
  if (!line) return;
  const lines = source.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
  source.focus();
  source.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
  source.scrollTop = (line - 4) * lineHeight();
});

source.oninput = edited;
source.onscroll = () => ($("gutter").firstChild.style.translate = `0 ${-source.scrollTop}px`);
source.onkeydown = (event) => {
  // execCommand keeps the browser's undo history, which setting the value would lose.
  const insert = (text) => document.execCommand("insertText", false, text) && event.preventDefault();
  if (source.readOnly) return;
  if (event.key === "Tab" && !event.shiftKey && opened.path.endsWith(".tsv")) insert("\t");
  if (event.key === "Enter" && opened.kind !== "lexicon") {
    insert(`\n${source.value.slice(0, source.selectionStart).split("\n").pop().match(/^ */)[0]}`);
  }
};
$("file").onchange = guarded(async ({ target }) => {
  const path = target.value;
  target.value = opened.path;
  await open(path);
});
$("save").onclick = action(save);
$("dismiss").onclick = () => ($("outdated").hidden = true);
$("new-grammar").onclick = action(async () => {
  const name = prompt("A name for the new grammar");
  if (!name) return;
  const { path } = await api("POST file", { name });
  state.pack = await api("GET pack");
  await open(path);
  emit("pack");
});
addEventListener("keydown", (event) => {
  if (event.code !== "KeyS" || !(event.ctrlKey || event.metaKey)) return;
  $("save").onclick(event);
});
addEventListener("beforeunload", (event) => dirty() && event.preventDefault());
