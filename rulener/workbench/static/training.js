// Training with progress, then the scores by label and precision against recall.

import { $, action, api, el, fill, guarded, loadPack, prose, svg, toast, upload } from "./common.js";

const POLL_MS = 300;
const QUESTION = "Use this model in your pack? Undo brings the earlier one back.";
const WORSE = "It is worse than the present model on your own held-out text.";
const PLOT = { size: 300, left: 46, top: 14 };

let status;

async function follow() {
  status = await api("GET training");
  const { state } = status;
  $("stop").hidden = state !== "running";
  $("keep").hidden = state !== "done";
  $("undo-model").hidden = state !== "kept";
  $("corpus").disabled = $("learn").disabled = state === "running";
  const views = {
    idle: () => el("p.empty", "Training goes on from the pack's model, with your corrections and any corpus. Your pack gets the new model only if you keep it, after you have seen its scores."),
    stopped: () => el("p.empty", "Training was stopped. Nothing was changed."),
    failed: () => el("p.failed", prose(status.message)),
    running: () => el("label.progress", `${status.step}…`, el("progress", { value: status.share })),
  };
  fill($("training"), (views[state] ?? results)(status));
  if (state === "running") setTimeout(guarded(follow), POLL_MS);
}

function results({ state, summary, worse, comparisons, curve, threshold }) {
  const row = ([name, count, before, after]) => {
    const change = after - before;
    return el("tr", el("th", el("bdi", name)), [count, before.toFixed(1), after.toFixed(1)].map((each) => el("td.number", each)),
      el(change < 0 ? "td.number.failed" : "td.number.passed", `${change < 0 ? "−" : "+"}${Math.abs(change).toFixed(1)}`));
  };
  const heads = () => ["Count", "Before", "After", "Change"].map((name) => el("th.number", name));
  const table = ({ title, rows }) => el("div", el("h2", title), el("table", el("tr", el("th", "Label"), heads()), rows.map(row)));
  return [
    el("p", prose(summary)),
    worse && el("p.failed", WORSE),
    state === "kept" && el("p.passed", "Your pack now uses this model."),
    el("div.results", comparisons.map(table),
      curve.length > 0 && el("div", el("h2", "Precision against recall"), plot(curve, threshold),
        el("p.quiet", prose("Each point is one `min_score`. The large one is the pack's.")))),
  ];
}

function plot(curve, threshold) {
  const { size, left, top } = PLOT;
  const points = curve.filter((point) => point.found);
  const least = Math.min(90, ...points.flatMap((point) => [point.precision, point.recall]));
  const low = Math.floor(least / 10) * 10;
  const x = (rate) => left + ((rate - low) / (100 - low)) * size;
  const y = (rate) => top + size - (x(rate) - left);
  const ticks = [];
  for (let rate = low; rate <= 100; rate += low >= 80 ? 5 : 10) ticks.push(rate);
  const dot = ({ threshold: at, recall, precision }) =>
    svg("circle", { cx: x(recall), cy: y(precision), r: at === threshold ? 6 : 3 },
      svg("title", {}, `min_score ${at}: precision ${precision.toFixed(1)}, recall ${recall.toFixed(1)}`));
  return svg(
    "svg",
    { viewBox: `0 0 ${size + left + 20} ${size + top + 40}`, role: "img", "aria-label": "Precision against recall" },
    ticks.map((rate) => [
      svg("path", { class: "grid", d: `M${x(rate)} ${top}v${size}M${left} ${y(rate)}h${size}` }),
      svg("text", { x: x(rate), y: top + size + 15 }, rate),
      svg("text", { x: left - 14, y: y(rate) + 4 }, rate),
    ]),
    svg("text", { x: left + size / 2, y: top + size + 34 }, "Recall"),
    svg("text", { transform: `translate(11 ${top + size / 2}) rotate(-90)` }, "Precision"),
    svg("polyline", { points: points.map((point) => `${x(point.recall)},${y(point.precision)}`).join(" ") }),
    points.map(dot),
  );
}

$("corpus").onchange = guarded(async ({ target }) => {
  const [file] = target.files;
  target.value = "";
  await upload("POST training", file);
  await follow();
});
$("learn").onclick = action(async () => {
  await api("POST corrections", {});
  await follow();
});
$("stop").onclick = guarded(() => api("DELETE training"));
async function swap(route, message) {
  await api(route);
  toast(message);
  await Promise.all([follow(), loadPack()]);
}

$("keep").onclick = action(() => confirm(status.worse ? `${WORSE} ${QUESTION}` : QUESTION) && swap("PUT training", "The model is saved in your pack."));
$("undo-model").onclick = action(() => swap("PATCH training", "Your pack has its earlier model again."));
guarded(follow)();
