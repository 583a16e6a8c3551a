// Choose the language and the page.

import { fragment, h, put, recall, remember } from "./common/dom.js";
import { host, setHost } from "./common/engine.js";
import { setLanguage, t } from "./common/translate.js";
import * as server from "./hosts/server.js";

/** @typedef {{ kind: string, name: string, token: string | null }} Address */

const RETRY_MILLISECONDS = 2000;

setHost(server);
const { kind, name = "", overlay } = host().place();

// Keys and tokens come in the fragment, which no server sees, and leave the address bar before anyone else can.
const key = fragment("key");
if (key) remember("key", key);
const given = fragment("token");
const kept = !given || remember(`token.${name}`, given, "sessionStorage");
const token = given ?? recall(`token.${name}`, "sessionStorage");
if (kept && (key || given)) history.replaceState(null, "", location.pathname + location.search);
window.addEventListener("hashchange", () => (fragment("token") || fragment("key")) && location.reload());

const asked = new URLSearchParams(location.search).get("lang") ?? recall("language") ?? navigator.language;

async function loadLanguage() {
  if (!asked.startsWith("ru")) return;
  const response = await fetch(new URL("translations/ru.json", import.meta.url));
  setLanguage("ru", await response.json());
}

/** @returns {Promise<{ open: (address: Address) => unknown }>} */
function loadPage() {
  if (overlay) return import("./pages/overlay.js");
  if (kind === "assaults" || kind === "tables") return import("./pages/live.js");
  if (kind === "editor") return import("./pages/editor.js");
  if (kind === "ask") return import("./pages/ask.js");
  if (kind === "odds") return import("./pages/quick-odds.js");
  return import("./pages/home.js");
}

/**
 * A browser never asks twice for a module that failed to come, so the whole page is loaded again, once it can be.
 * @param {unknown} error
 */
function reloadWhenPossible(error) {
  console.warn(error);
  document.documentElement.classList.toggle("overlay", Boolean(overlay));
  put(document.body, !overlay && h("p", { class: "alert", role: "alert" }, t("The page did not load. Trying again…")));
  setInterval(() => fetch(location.href).then(({ ok }) => ok && location.reload(), () => {}), RETRY_MILLISECONDS);
}

const page = await loadLanguage().then(loadPage).catch(reloadWhenPossible);
page?.open({ kind, name, token });
