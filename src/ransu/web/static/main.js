// Moves between pages without reloading, which would start the static site's Python afresh.

import * as server from "./hosts/server.js";
import * as inBrowser from "./hosts/static.js";
import { remember } from "./keep.js";
import { QuestionPage } from "./question.js";

const root = new URL("..", import.meta.url).href;
const host = document.documentElement.dataset.host === "static" ? inBrowser : server;
let page = null;
let shownPath = null;

function mount() {
  page?.leave();
  shownPath = location.pathname;
  remember("lang", document.documentElement.lang);
  const main = document.querySelector("main.question");
  page = main && new QuestionPage(main, host);
}

/** Makes the page match its URL. */
async function arrive() {
  const path = location.pathname;
  if (path === shownPath) return page?.restore();
  const response = await fetch(path).catch(() => null);
  if (!response?.ok) return location.reload();
  const next = new DOMParser().parseFromString(await response.text(), "text/html");
  if (path !== location.pathname) return;
  document.title = next.title;
  document.documentElement.lang = next.documentElement.lang;
  next.querySelector("noscript")?.remove();
  document.body = next.body;
  mount();
  document.querySelector("main").focus({ preventScroll: true });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  const plain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (!link?.href.startsWith(root) || !plain) return;
  event.preventDefault();
  history.pushState(null, "", link.href);
  arrive().then(() => scrollTo(0, 0));
});
document.addEventListener("change", ({ target }) => {
  if (target.matches(".tabs select")) document.querySelectorAll(".tabs a")[target.selectedIndex].click();
});
addEventListener("popstate", arrive);
mount();
