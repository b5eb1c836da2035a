// The explanation of a span or a rule, and the two fixes that take one click.

import { $, api, el, fill, guarded, latest, link, loadPack, on, problem, prose, reading, showTab, toast } from "./common.js";

const MARKS = { won: "✓", matched: "✓", part: "⊂", blocks: "⊘", skipped: "–", untried: "·" };
const HEAVY = 4; // The log odds that fill a bar.
const form = $("marking");

// `span` is offsets into the page. `text` is set for a rule's example, which replaces the page.
let question = {};
let suggestLabel = false;

const asked = () => ({ ...reading(), rule: $("traced").value || null, ...question });
const sign = (outcome) => el(`span.sign.${outcome}`, { title: outcome }, MARKS[outcome] ?? "✗");
const sentence = (text) => text[0].toUpperCase() + text.slice(1) + (text.endsWith(".") ? "" : ".");

// A reason names a place as (path:line), which becomes a link.
const reason = (text) =>
  sentence(text).split(/ \(([^()`]+):(\d+)\)/).map((piece, at, all) =>
    [prose(piece), [" ", at % 3 === 1 && link(piece, +all[at + 1])], null][at % 3]);

async function render() {
  if ($("why").hidden) return;
  const { span, rule } = asked();
  let told = {};
  try {
    if (span || rule) told = await api("POST explain", asked());
  } catch (error) {
    form.hidden = true;
    fill($("explanation"));
    return fill($("answer"), el("p.failed", problem(error)));
  }
  const hint = "Click an entity to see why it is one. Select any words to see why they are not, and to add them.";
  fill($("answer"), told.span ? answer(told.span) : !rule && el("p.empty", hint));
  form.hidden = !told.span;
  const candidates = told.span ? told.candidates : [];
  if (told.span && suggestLabel) {
    const winner = candidates.find((each) => each.outcome === "won");
    form.label.value = told.span.remedy?.row.label ?? winner?.label ?? "";
    form.entry.value = "";
    suggestLabel = false;
  }
  const faint = candidates.filter((each) => each.faint);
  const rules = [told.rule, told.span?.near_miss].filter(Boolean);
  fill(
    $("explanation"),
    question.text && el("p.example", "In the example ", el("bdi.quote", question.text)),
    rules.map(trace),
    candidates.filter((each) => !each.faint).map(candidate),
    faint.length > 0 && el("details", el("summary", `Faint guesses: ${faint.length}`), faint.map(candidate)),
  );
}

function answer({ text, is_entity, reason: why, remedy }) {
  const inside = remedy?.inside && `, as a part of \`${remedy.inside.text}\``;
  return [
    el("h2", sign(is_entity ? "won" : "lost"), el("bdi.name", text)),
    el("p", reason(why), remedy && prose(` A lexicon row would make it ${remedy.row.label}${inside || ""}.`)),
  ];
}

function candidate({ text, label, outcome, reason: why, score, sources, weights }) {
  const scored = score === null ? outcome : `${outcome} · ${score.toFixed(2)}`;
  return el(
    "section.candidate",
    el("h3", sign(outcome), el("bdi.label", label), el("bdi.name", text), el("span.quiet", scored)),
    outcome !== "won" && el("p", reason(why)),
    el("ul.sources", sources.map(source)),
    weights.length > 0 && el("table.weights", weights.map(weight)),
  );
}

function source({ origin, chance, doubt }) {
  return el(
    "li",
    el("bdi", origin.name.replace(/^lexicon:.*/, "lexicon").replace(":", " ")),
    chance && ` ${chance.toFixed(2)}`,
    origin.path && [" ", link(origin.path, origin.line)],
    doubt && `, though ${doubt}`,
  );
}

function weight({ evidence, weight, features }) {
  const bar = el(weight > 0 ? "i.for" : "i.against");
  bar.style.width = `${Math.min(Math.abs(weight) / HEAVY, 1) * 50}%`;
  const signed = `${weight > 0 ? "+" : "−"}${Math.abs(weight).toFixed(1)}`;
  return el("tr", { title: features.join(", ") }, el("td", prose(evidence)), el("td.scale", bar), el("td.number", signed));
}

function trace({ rule, path, line, matches, attempts, notice }) {
  const step = (each) =>
    el(`tr.${each.state}`, el("td", sign(each.state)), el("td", link(path, each.line, `line ${each.line}`)),
      el("td", el("code", each.step)), el("td", el("bdi.name", each.text)));
  return el(
    "section.trace",
    el("h3", "Rule", link(path, line, rule), matches.length ? "matches" : "does not match"),
    notice && el("p", notice),
    matches.map((each) => el("p", sign(each.outcome), el("bdi.quote", each.span.text), " ", reason(each.reason))),
    attempts.map((each) => [el("p", reason(each.reason)), el("table", each.steps.map(step))]),
  );
}

const refresh = latest(render, 30);

on("ask", ({ rule, ...given }) => {
  question = given;
  suggestLabel = true;
  if (rule) $("traced").value = rule;
  showTab("why");
});
on("shown", refresh);
on("text", () => {
  question = {};
  refresh();
});

on("choices", (choices) => {
  offer(choices);
  refresh();
});

let offered;
function offer({ labels, rules }) {
  if (offered === (offered = JSON.stringify([labels, rules]))) return;
  const traced = $("traced").value;
  const group = (label, own) =>
    el("optgroup", { label }, rules.filter((each) => each.own === own).map(({ name }) => new Option(name)));
  fill($("traced"), new Option("none", ""), group("Yours", true), group("Built in", false));
  $("traced").value = rules.some(({ name }) => name === traced) ? traced : "";
  fill($("labels"), labels.map((label) => new Option(label)));
}

$("traced").onchange = () => {
  if (question.text) question = {};
  refresh();
};

form.onsubmit = guarded(async (event) => {
  event.preventDefault();
  const block = event.submitter === form.block;
  const marking = { ...asked(), rule: null, label: form.label.value, id: form.entry.value, block };
  const { path, added } = await api("POST entry", marking);
  toast([added.length ? `${block ? "Blocked in" : "Added to"} ` : "It is already in ", link(path)]);
  await loadPack();
});
