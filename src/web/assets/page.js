// Copies text, and keeps a page current. Everything else works without this script.
"use strict";

const REFRESH_MS = 5000;
const PATIENCE_MS = 60000;
const byId = (id) => document.getElementById(id);

// A page served over plain HTTP from another machine has no navigator.clipboard.
async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill, { once: true });
  if (!document.execCommand("copy")) throw new Error("refused");
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button || button.dataset.said) return;
  const source = button.dataset.copy ? byId(button.dataset.copy) : button.previousElementSibling;
  const said = await copy(source.textContent).then(() => "Copied", () => "Not copied");
  byId("said").textContent = button.dataset.said = said;
  setTimeout(() => delete button.dataset.said, 1500);
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.closest("input, select") || !byId("search")) return;
  event.preventDefault();
  byId("search").focus();
});

// Unlike fetch, this parses the page without any string being treated as markup here.
function load() {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open("GET", location.href);
    Object.assign(request, { responseType: "document", timeout: PATIENCE_MS, onloadend: () => resolve(request) });
    request.send();
  });
}

const keyOf = (node) => node.id || node.firstElementChild?.id || "";

// Changes only what differs, so that focus, selection and open folds stay as the reader left them.
function patch(old, fresh) {
  if (old.nodeName !== fresh.nodeName) return old.replaceWith(fresh);
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || name === "data-said" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  const spare = [...old.childNodes];
  const pairs = [...fresh.childNodes].map((wanted) => {
    const index = spare.findIndex((own) => own.nodeName === wanted.nodeName && keyOf(own) === keyOf(wanted));
    return [index < 0 ? null : spare.splice(index, 1)[0], wanted];
  });
  spare.forEach((gone) => gone.remove());
  pairs.forEach(([own, wanted], index) => {
    if (own) patch(own, wanted);
    if (old.childNodes[index] !== (own ?? wanted)) old.insertBefore(own ?? wanted, old.childNodes[index] ?? null);
  });
}

function update(page) {
  const top = (element) => element.getBoundingClientRect().top;
  const inView = [...document.querySelectorAll(".incidents > li, .part")].filter((it) => scrollY > 0 && top(it) >= 0);
  const marks = inView.slice(0, 5).map((element) => [element, top(element)]);
  const focused = document.activeElement;
  for (const region of document.querySelectorAll("[data-live]")) patch(region, page.getElementById(region.id));
  if (focused.isConnected && focused !== document.activeElement) focused.focus({ preventScroll: true });
  // The middle one of these shifts, since a row that changed its rank must not take the reader with it.
  const shifts = marks.filter(([element]) => element.isConnected).map(([element, was]) => top(element) - was);
  scrollBy(0, shifts.sort((one, other) => one - other)[shifts.length >> 1] ?? 0);
}

async function refresh() {
  const { status, response } = await load();
  if (document.querySelector("[data-retry]")) {
    if (status && status !== 503) location.reload();
    return;
  }
  const isFresh = status === 200 && Boolean(response?.getElementById("as-of"));
  if (isFresh) update(response);
  const why = response?.getElementById("problem")?.textContent ?? "The server does not answer, or you are signed out";
  const warning = isFresh ? "" : `${why}. This page is out of date; reload it for more.`;
  if (byId("stale").textContent !== warning) byId("stale").textContent = warning;
  byId("stale").hidden = isFresh;
}

async function keepCurrent() {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
    if (document.hidden) await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
    await refresh().catch(console.error);
  }
}

if (document.querySelector("[data-live], [data-retry]")) keepCurrent();
