// What the panels share: the state, the API, and building elements without parsing markup.

// `picked` is the span in question. Offsets count code points from the start of the whole text.
export const state = { pack: null, draft: null, book: null, page: 0, picked: null, query: "" };
export const $ = (id) => document.getElementById(id);

// What changed: "pack", "draft", "text", "turned" (a page), "drawn" (its view), "told" (an
// explanation) and "shown" (a tab). What is wanted of another panel: "ask" for an explanation,
// "open" a file at a line, "go" to a span, "search" for words.
const bus = new EventTarget();
export const emit = (name, detail) => bus.dispatchEvent(new CustomEvent(name, { detail }));
export const on = (name, listener) => bus.addEventListener(name, guarded((e) => listener(e.detail)));

export const reading = () => ({ text: $("text").value, book: state.book, page: state.page, draft: state.draft });

export async function api(route, body) {
  const [method, path] = route.split(" ");
  const isFile = body instanceof Blob;
  const response = await fetch(`/api/${path}`, {
    method,
    headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
    body: isFile ? body : JSON.stringify(body),
  }).catch(() => {
    throw new Error("The workbench does not answer. Is `rulener serve` still running?");
  });
  if (response.headers.get("Content-Type") === "application/octet-stream") return response.blob();
  const answer = await response.json().catch(() => ({ error: { message: response.statusText } }));
  if (response.ok) return answer;
  throw Object.assign(new Error(), answer.error, { status: response.status });
}

export const upload = (route, file) => api(`${route}?name=${encodeURIComponent(file.name)}`, file);

// One run at a time, and one more if asked meanwhile: typing never builds up a queue.
export function latest(work, delay = 0) {
  let timer, running = false, again = false;
  const run = async () => {
    again = running;
    if (running) return;
    running = true;
    await guarded(work)();
    running = false;
    if (again) run();
  };
  return () => {
    clearTimeout(timer);
    timer = setTimeout(run, delay);
  };
}

export function guarded(work) {
  return async (...args) => {
    try {
      await work(...args);
    } catch (error) {
      toast(problem(error), true);
    }
  };
}

// For what changes something: a second press is ignored while the first is at work.
export function action(work) {
  let busy = false;
  return async (event) => {
    event?.preventDefault();
    if (busy) return;
    busy = true;
    await guarded(work)(event);
    busy = false;
  };
}

// By the letter, or else by the key's place, so that they work with an Arabic or a Persian layout.
export function shortcuts(event, keys) {
  const run = keys[`Key${event.key.toUpperCase()}`] ?? keys[event.code];
  if (!run || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, textarea, select")) return;
  event.preventDefault();
  run();
}

// el("p.quiet", {title: "…"}, children…). Strings become text nodes, never markup.
export function el(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  if (children[0]?.constructor === Object) Object.assign(node, children.shift());
  return fill(node, children);
}

export function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return fill(node, children);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

// Messages quote words in backticks. Each is isolated, so right-to-left ones stay in place.
export const prose = (message) =>
  message.split(/`([^`]*)`/).map((piece, at) => (at % 2 ? el("bdi.quote", piece) : piece));

export function link(path, line, text = [path.split(/[\\/]/).pop(), line].filter(Boolean).join(":")) {
  const onclick = () => emit("open", { path, line });
  return el("button.link", { type: "button", title: path, onclick }, el("bdi", text));
}

export const problem = ({ message, path, line }) => [path && [link(path, line), " "], prose(message)];

let fading;
export function toast(content, isError = false) {
  const node = fill($("toast"), content);
  node.classList.toggle("error", isError);
  node.hidden = false;
  clearTimeout(fading);
  fading = setTimeout(() => (node.hidden = true), isError ? 12000 : 5000);
}

export function showTab(id) {
  const chosen = document.querySelector(`[aria-controls="${id}"]`);
  for (const tab of chosen.parentNode.children) {
    tab.setAttribute("aria-selected", tab === chosen);
    $(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
  emit("shown");
}

export async function loadPack() {
  state.pack = await api("GET pack");
  emit("pack");
}

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
