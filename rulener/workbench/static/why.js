// Why a span is what it is: a sentence first, the numbers folded away. Also rules and chains.

import { $, api, el, emit, fill, latest, link, on, problem, prose, reading, showTab, state } from "./common.js";

const MARKS = { won: "✓", matched: "✓", part: "⊂", blocks: "⊘", skipped: "–", untried: "·" };
const HEAVY = 4; // The log odds that fill a bar.
const HINT = "Click a name to see why it is one, or select any words. Then you can fix them.";

// A `span` of the text, a `chain`, or a rule's example as `text`.
let question = {};

const sign = (outcome) => el(`span.sign.${outcome}`, { title: outcome }, MARKS[outcome] ?? "✗");
const sentence = (text) => text[0].toUpperCase() + text.slice(1) + (text.endsWith(".") ? "" : ".");

// A reason names a place as (path:line), which becomes a link.
const reason = (text) =>
  sentence(text).split(/ \(([^()`]+):(\d+)\)/).map((piece, at, all) =>
    [prose(piece), [" (", at % 3 === 1 && link(piece, +all[at + 1]), ")"], null][at % 3]);

async function render() {
  if ($("why").hidden) return;
  const asked = question, { chain, ...given } = asked, rule = $("traced").value || null;
  let told = {};
  if (!chain && (given.span || rule)) {
    told = await api("POST why", { ...reading(), rule, ...given }).catch((fault) => ({ fault }));
  }
  if (asked !== question) return;
  emit("told", told);
  const { span, fault, candidates = [] } = told, faint = candidates.filter((each) => each.faint);
  fill($("answer"), fault ? el("p.failed", problem(fault)) : chain ? links(chain) : span ? answer(told) : !rule && el("p.empty", HINT));
  fill(
    $("explanation"),
    asked.text && el("p.example", "In the example ", el("bdi.quote", asked.text)),
    [told.rule, span?.near_miss].filter(Boolean).map(trace),
  );
  $("numbers").hidden = !candidates.length;
  fill(
    $("candidates"),
    candidates.filter((each) => !each.faint).map(candidate),
    faint.length > 0 && el("details", el("summary", `Faint guesses: ${faint.length}`), faint.map(candidate)),
  );
}

const answer = ({ span, words, identity }) => [
  el("h2", sign(span.is_entity ? "won" : "lost"), el("bdi.name", span.text)),
  el("p", reason(words)),
  identity && el("p", prose(identity)),
];

function links(chain) {
  const why = ({ antecedent, reason: grounds, score }) =>
    antecedent === null ? " is the first mention." : prose(` refers to \`${chain[antecedent].text}\`: ${grounds} (${score.toFixed(2)}).`);
  const mention = (each) => el("li", el("button.link", { onclick: () => emit("go", each.span) }, el("bdi.name", each.text)), why(each));
  return [el("h2", el("bdi.name", chain[0].text)), el("ol", chain.map(mention))];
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

const refresh = latest(render);

on("ask", ({ rule, ...given }) => {
  question = given;
  if (rule) $("traced").value = rule;
  showTab("why");
});
on("shown", refresh);
for (const name of ["text", "turned"]) on(name, () => state.picked || question.text || (question = {}));
on("drawn", (view) => {
  offer(view);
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
