// Fixes that take one click, what each really changed, and the way back.

import { $, action, api, counted, el, emit, fill, link, loadPack, on, problem, prose, reading, toast } from "./common.js";

const form = $("fixing");
const done = []; // The fixes that can be undone, the last at the end.
let span;

on("told", ({ span: told, shift, candidates, id, namesakes = [] }) => {
  form.hidden = !told;
  const now = told && [told.start + shift, told.end + shift];
  if (String(span) !== String((span = now)) && told) {
    const own = candidates.filter((each) => each.start === told.start && each.end === told.end);
    form.label.value = [...own, ...candidates].find((each) => each.outcome !== "blocks")?.label ?? "";
    form.entry.value = "";
    fill($("refusal"));
  }
  const choice = ({ name, label, variants, id: own, ...rest }) => el(
    "label",
    el("input", { type: "radio", name: "namesake", checked: own === (form.entry.value || id), onchange: () => (form.entry.value = own) }),
    el("bdi.name", name), " ", el("bdi", own),
    Object.entries(rest).map(([column, cell]) => cell && el("span.quiet", ` · ${column} `, el("bdi", cell))),
  );
  fill($("namesakes"), el("legend", "Which one is it?"), namesakes.map(choice)).hidden = namesakes.length < 2;
});

form.onsubmit = action(async ({ submitter }) => {
  const isName = submitter.name === "name", label = isName ? form.label.value.trim() : "";
  fill($("refusal"));
  try {
    if (isName && !label) throw new Error("Give it a label first.");
    const everywhere = submitter.value === "everywhere";
    done.push(await api("POST fix", { ...reading(), span, label, id: isName ? form.entry.value : "", everywhere }));
  } catch (error) {
    return fill($("refusal"), problem(error));
  }
  const fix = done.at(-1);
  report();
  await loadPack();
  // Not awaited: the next fix need not wait until a whole book is read again.
  api("POST changes", { ...reading(), fix: fix.fix })
    .then((changes) => Object.assign(fix, changes), (fault) => Object.assign(fix, { fault }))
    .then(report);
});

const undo = action(async () => {
  try {
    await api("POST undo", { fix: done.at(-1).fix });
    toast("Undone.");
  } finally {
    done.pop();
    report();
  }
  await loadPack();
});

function report() {
  const fix = done.at(-1);
  $("outcome").hidden = !fix;
  if (!fix) return;
  const { outcome, path, changed, count, broken, changes = [], fault } = fix;
  const others = changed.filter((each) => each !== path).map((each) => [" A row that said otherwise left ", link(each), "."]);
  const elsewhere = count ? `It changed ${counted(count, "other place")} in this text:` : "Nothing else in this text changed.";
  $("outcome").classList.toggle("harmful", broken > 0);
  fill(
    $("outcome"),
    el("div.bar", el("p.grow", prose(outcome)), el("button", { onclick: undo }, "Undo")),
    el("p.quiet", changed.includes(path) ? "The row is in " : "The row was already in ", link(path), ".", others),
    broken > 0 && el("p.failed", `It broke ${counted(broken, "other name")}. Undo it if that is not what you meant.`),
    el("p", fault ? problem(fault) : count === undefined ? "Reading the rest of the text…" : elsewhere),
    el("table", changes.map(change)),
  );
}

function change({ was, now, count, places, breaks_a_name }) {
  const names = (side) => side.length ? side.map(([text, label, id]) => el("div", el("bdi.name", text), " ", el("bdi.label", `${label} ${id}`))) : el("span.quiet", "no name");
  let next = 0;
  const onclick = () => emit("go", places[next++ % places.length]);
  return el(
    breaks_a_name ? "tr.failed" : "tr",
    el("td", names(was)), el("td.quiet", "→"), el("td", names(now)),
    el("td.number", el("button.link.repeats", { onclick, title: "Show the next of these places" }, `${count}×`)),
  );
}

on("text", () => {
  // Their places belong to the text as it was.
  for (const fix of done) Object.assign(fix, { changes: [], fault: { message: "The text has changed since." } });
  report();
});
