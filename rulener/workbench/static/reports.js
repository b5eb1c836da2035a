// The whole text as an index with its map, and as a network. Each is made when its tab is shown.

import { $, action, api, counted, el, emit, fill, latest, on, problem, reading, showTab, svg } from "./common.js";

const ROW = 30;
const asked = (more) => ({ ...reading(), ...more });

function view(tab, draw) {
  const status = $(tab).querySelector(".status");
  const refresh = latest(async () => {
    if ($(tab).hidden) return;
    fill(status, "Reading the whole text…");
    try {
      fill(status, await draw());
    } catch (error) {
      fill(status, el("span.failed", problem(error)));
    }
  });
  for (const name of ["shown", "pack"]) on(name, refresh);
  for (const button of $(tab).querySelectorAll("[data-format]")) {
    const { format } = button.dataset;
    button.onclick = action(async () => {
      const file = await api("POST export", asked({ format, links: tab === "network" ? $("links").value : "" }));
      const href = URL.createObjectURL(file);
      el("a", { href, download: `${tab}.${format}` }).click();
      URL.revokeObjectURL(href);
    });
  }
  return refresh;
}

view("index", async () => {
  const { url } = await api("POST index", asked());
  if ($("index-page").getAttribute("src") !== url) $("index-page").src = url;
});

let centre = "";
const redraw = view("network", async () => {
  const network = await api("POST network", asked({ links: $("links").value, node: centre }));
  fill($("nodes"), network.names.map((name) => new Option(name)));
  $("centre").value = centre = network.centre ?? "";
  fill($("graph"), centre ? graph(network) : el("p.empty", "No names of this text are linked in this way."));
  return centre && `${counted(network.count, "link")}; the heaviest are drawn. Click a name to put it in the middle, or a count to see the passages.`;
});

function moveTo(name) {
  centre = name;
  redraw();
}

function graph({ sides, directed }) {
  const height = ROW * Math.max(...sides.map((side) => side.length));
  const heaviest = Math.max(...sides.flat().map((link) => link.weight));
  const [left, right] = sides.map((side, at) => {
    const middle = (row) => height / 2 + ROW * (row - (side.length - 1) / 2);
    const curve = ({ weight }, row) =>
      svg("path", { d: `M${at * 100} ${middle(row)}C50 ${middle(row)} 50 ${height / 2} ${100 - at * 100} ${height / 2}`, "stroke-width": 1 + (7 * weight) / heaviest });
    return [el("div.side", side.map(neighbour)), svg("svg", { viewBox: `0 0 100 ${height}`, height, preserveAspectRatio: "none" }, side.map(curve))];
  });
  return [directed && el("p.quiet", "Teachers are on the left, and pupils on the right."), el("div.graph", left, el("bdi.name", centre), right.reverse())];
}

function neighbour({ name, weight, places }) {
  let next = 0;
  const show = () => {
    showTab("read");
    emit("go", places[next++ % places.length]);
  };
  return el("div", el("button.link", { title: name, onclick: () => moveTo(name) }, el("bdi.name", name)), el("button.link.quiet", { onclick: show }, `${weight}×`));
}

$("links").onchange = redraw;
$("centre").onchange = ({ target }) => moveTo(target.value);
