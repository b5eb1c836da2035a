"use strict";
// The data is users' text, so it reaches the page only as text nodes.
const $ = (id) => document.getElementById(id);
const { columns, rows, contexts, hues, folds, land } = JSON.parse($("data").textContent);
const filter = { query: "", label: null, period: null };
const compared = columns.includes("keyness");
const number = (n) => n.toLocaleString("en");
let found = rows;
let current = null;

function make(tag, attributes, ...children) {
  const drawn = ["circle", "text", "title"].includes(tag);
  const node = drawn ? document.createElementNS($("map").namespaceURI, tag) : document.createElement(tag);
  for (const [key, value] of Object.entries(attributes)) {
    if (key === "onclick") node.onclick = value;
    else node.setAttribute(key, value);
  }
  node.append(...children);
  return node;
}

const fold = (text) =>
  Array.from(text.normalize("NFKC"), (letter) => folds[letter] ?? letter)
    .join("").replace(/[\p{M}\p{Cf}\sـ]/gu, "").toLowerCase();
const tint = (label) => `--hue: ${hues[label]}`;
const badge = (label) => make("bdi", { class: "label", style: tint(label) }, label);

// The list

function search() {
  const { query, label, period } = filter;
  const text = (row) => (row.$text ??= fold([row.name, row.id ?? "", ...row.forms].join("|")));
  const named = rows.filter((row) => !query || text(row).includes(query));
  found = named.filter((row) => (!label || row.label === label) && (!period || period.has(row)));
  const mentions = found.reduce((sum, row) => sum + row.count, 0);
  $("total").textContent = `Names: ${number(found.length)}. Mentions: ${number(mentions)}.`;
  $("names").replaceChildren();
  $("names").scrollTop = 0;
  listMore();
  if (land) drawMap();
}

function listMore() {
  const first = $("names").childElementCount;
  for (const row of found.slice(first, first + 200)) {
    const change = compared ? `${row.keyness < 0 ? "▼" : "▲"} from ${number(row.against)}` : "";
    row.$button = make("button", { onclick: () => choose(row), "aria-current": row === current },
      make("bdi", { class: "name" }, row.name), make("small", {}, change), badge(row.label),
      make("span", { class: "count" }, number(row.count)));
    $("names").append(make("li", {}, row.$button));
  }
}

function listLabels() {
  for (const label of new Set(rows.map((row) => row.label))) {
    const button = make("button", { style: tint(label), "aria-pressed": false }, label);
    button.onclick = () => {
      filter.label = filter.label === label ? null : label;
      press($("labels"), filter.label && button);
      search();
    };
    $("labels").append(button);
  }
}

function press(group, pressed) {
  for (const button of group.children) button.setAttribute("aria-pressed", button === pressed);
}

// One name

function choose(row) {
  current?.$button?.setAttribute("aria-current", false);
  row.$button?.setAttribute("aria-current", true);
  current = row;
  const facts = columns.slice(2).filter((key) => Object.hasOwn(row, key)).flatMap((key) => {
    const values = [row[key] ?? []].flat().map((value) => make("bdi", {}, String(value)));
    if (key === "where" && row.documents > values.length) values.push("…");
    const listed = values.flatMap((value, at) => (at ? [" · ", value] : [value]));
    return values.length ? [make("div", {}, make("dt", {}, key), make("dd", {}, ...listed))] : [];
  });
  const kept = contexts[rows.indexOf(row)];
  const direction = /\p{Script=Arabic}|\p{Script=Hebrew}/u.test(row.name) ? "rtl" : "auto";
  const passages = kept.map(([source, page, before, name, after]) =>
    make("blockquote", {}, make("small", {}, make("bdi", {}, source), page ? `, page ${page}` : ""),
      make("p", { dir: direction }, before, make("mark", { style: tint(row.label) }, name), after)));
  const rest = kept.length < row.count ? `The first ${kept.length} of ${number(row.count)} mentions.` : "";
  $("chosen").replaceChildren(make("h1", {}, make("bdi", {}, row.name), badge(row.label)),
    make("dl", {}, ...facts), ...passages, make("small", {}, rest));
  if (!land) return;
  if ("lat" in row && !inView(...project(row))) Object.assign(view, { lon: row.lon, lat: row.lat });
  drawMap();
}

// The map: equirectangular, true to scale at the latitude of the middle of the places.

const placed = rows.filter((row) => "lat" in row);
const view = { lon: 0, lat: 0, scale: 1, squeeze: 1, width: 0, height: 0 };
const project = ({ lon, lat }) => [
  view.width / 2 + (lon - view.lon) * view.scale * view.squeeze,
  view.height / 2 - (lat - view.lat) * view.scale,
];
const inView = (x, y) => x > 0 && y > 0 && x < view.width && y < view.height;

function startMap() {
  $("map-figure").hidden = false;
  $("land").setAttribute("d", land);
  const places = rows.filter((row) => "lat" in row || row.label === "LOC").length;
  $("placed").textContent = `${number(placed.length)} of ${number(places)} places have coordinates.`;
  // A few far places are left outside, so that the rest can be told apart.
  const [[west, east], [south, north]] = ["lon", "lat"].map((key) => {
    const sorted = placed.map((row) => row[key]).sort((a, b) => a - b);
    const cut = Math.floor(sorted.length * 0.03);
    return [sorted[cut], sorted.at(-1 - cut)];
  });
  const { width, height } = $("map").getBoundingClientRect();
  Object.assign(view, { lon: (west + east) / 2, lat: (south + north) / 2 });
  view.squeeze = Math.max(Math.cos((view.lat * Math.PI) / 180), 0.5);
  view.scale = 0.85 * Math.min(
    (width || 800) / view.squeeze / Math.max(east - west, 12), (height || 400) / Math.max(north - south, 12));

  const move = (x, y) => {
    view.lon -= x / view.scale / view.squeeze;
    view.lat += y / view.scale;
  };
  const zoom = (factor, x = 0, y = 0) => {
    move(-x, -y);
    view.scale = Math.min(Math.max(view.scale * factor, 1.5), 2000);
    move(x, y);
    drawMap();
  };
  $("nearer").onclick = () => zoom(1.6);
  $("farther").onclick = () => zoom(1 / 1.6);
  $("map").onwheel = (event) => {
    event.preventDefault();
    const box = $("map").getBoundingClientRect();
    const [x, y] = [event.clientX - box.x - box.width / 2, event.clientY - box.y - box.height / 2];
    zoom(Math.exp(-event.deltaY / 400), x, y);
  };
  $("map").onpointermove = (event) => {
    if (!event.buttons || Math.abs(event.movementX) + Math.abs(event.movementY) < 2) return;
    $("map").setPointerCapture(event.pointerId);
    move(event.movementX, event.movementY);
    drawMap();
  };
  new ResizeObserver(drawMap).observe($("map-figure"));
}

function drawMap() {
  const { width, height } = $("map").getBoundingClientRect();
  Object.assign(view, { width, height });
  const [x, y] = project({ lon: 0, lat: 0 });
  const unit = view.scale / 50;
  $("land").setAttribute("transform", `translate(${x} ${y}) scale(${unit * view.squeeze} ${unit})`);
  const shown = found.filter((row) => "lat" in row && inView(...project(row)))
    .sort((a, b) => b.count - a.count).slice(0, 2000);
  const most = Math.max(shown[0]?.count ?? 1, 9);
  const [dots, names, taken] = [[], [], []];
  for (const row of new Set([...(current && "lat" in current ? [current] : []), ...shown])) {
    const [cx, cy] = project(row);
    const r = 2.5 + 12 * Math.sqrt(Math.min(row.count / most, 1));
    dots.push(make("circle", { cx, cy, r, class: row === current ? "current" : "", onclick: () => choose(row) },
      make("title", {}, `${row.name} (${number(row.count)})`)));
    const [top, half] = [cy - r - 3, 6 + row.name.length * (/\p{Script=Han}/u.test(row.name) ? 6 : 3)];
    if (taken.every(([a, b, c]) => Math.abs(a - cx) > c + half || Math.abs(b - top) > 16)) {
      taken.push([cx, top, half]);
      names.push(make("text", { x: cx, y: top }, row.name));
    }
  }
  $("places").replaceChildren(...dots, ...names);
}

// The time line: mentions of dates, each counted at its middle.

function startTime() {
  const middle = (row) => (Date.parse(row.earliest) + Date.parse(row.latest)) / 2;
  const dated = rows.filter((row) => row.count && !Number.isNaN(middle(row)));
  if (!dated.length) return;
  dated.sort((a, b) => middle(a) - middle(b));
  const cut = Math.floor(dated.length * 0.02);
  const [first, last] = [dated[cut], dated.at(-1 - cut)].map(middle);
  const days = (last - first) / 864e5;
  const years = [1, 2, 5, 10, 20, 50, 100, 200].find((step) => days / 365 / step < 90) ?? 500;
  const year = (time) => new Date(time).getUTCFullYear();
  const month = (time) => year(time) * 12 + new Date(time).getUTCMonth();
  const [unit, bin, title] =
    days > 2500 || !days ? [years > 1 ? `${years} years` : "year", (t) => Math.floor(year(t) / years), (b) => `${b * years}`]
    : days > 90 ? ["month", month, (b) => `${Math.floor(b / 12)}-${`${(b % 12) + 1}`.padStart(2, "0")}`]
    : ["day", (t) => Math.floor(t / 864e5), (b) => new Date(b * 864e5).toISOString().slice(0, 10)];
  const start = bin(first) - Math.max(0, Math.floor((20 - bin(last) + bin(first)) / 2));
  const bins = Array.from({ length: Math.max(bin(last) - start + 1, 21) }, () => new Set());
  for (const row of dated) bins[bin(middle(row)) - start]?.add(row);
  const counts = bins.map((held) => [...held].reduce((sum, row) => sum + row.count, 0));
  bins.forEach((held, at) => {
    const label = `${title(start + at)}: ${number(counts[at])}`;
    const height = counts[at] && 4 + (96 * counts[at]) / Math.max(...counts);
    const bar = make("button", { style: `--height: ${height}%`, title: label, "aria-label": label });
    bar.disabled = !counts[at];
    bar.onclick = () => {
      filter.period = filter.period === held ? null : held;
      press($("time"), filter.period && bar);
      search();
      if (found.length) choose(found[0]);
    };
    $("time").append(bar);
    const every = Math.ceil(bins.length / 7);
    $("years").append(make("span", {}, at % every || at + every / 2 > bins.length ? "" : title(start + at)));
  });
  const outside = dated.length - bins.reduce((sum, held) => sum + held.size, 0);
  $("dated").textContent = `Mentions of dates in the Gregorian calendar, a bar for each ${unit}.`
    + (outside ? ` Dates that lie outside it: ${outside}.` : "");
  $("time-figure").hidden = false;
}

$("search").oninput = () => {
  filter.query = fold($("search").value);
  search();
};
$("names").onscroll = ({ target }) => {
  if (target.scrollTop + 2 * target.clientHeight > target.scrollHeight) listMore();
};
listLabels();
if (land) startMap();
startTime();
search();
if (rows.length) choose(rows[0]);
