// Choose the language and the page.

import { fragment, recall, remember } from "./dom.js";
import { speak } from "./words.js";

// Keys and tokens come in the fragment, which no server sees, and leave the address bar before anyone else can.
const [, kind, name, overlay] = location.pathname.split("/").map(decodeURIComponent);
if (fragment("key")) remember("key", fragment("key"));
const kept = !fragment("token") || remember(`token.${name}`, fragment("token"), "sessionStorage");
const token = fragment("token") ?? recall(`token.${name}`, "sessionStorage");
if (kept && (fragment("key") || fragment("token"))) history.replaceState(null, "", location.pathname + location.search);
window.addEventListener("hashchange", () => (fragment("token") || fragment("key")) && location.reload());

const asked = new URLSearchParams(location.search).get("lang") ?? recall("language") ?? navigator.language;
if (asked.startsWith("ru")) speak("ru", await (await fetch("/static/words.ru.json")).json());

const page = overlay ? "overlay" : { assaults: "live", tables: "live", editor: "editor", ask: "ask" }[kind];
(await import(`./${page ?? "home"}.js`)).open({ kind, name, token });
