// The pages' host when a server sent them: each call is a request to one of its routes.

import { recall } from "../common/dom.js";
import { language, t } from "../common/translate.js";

/** @import { Calls, Context, Follower, Place } from "../common/engine.js" */

/**
 * @typedef {object} Route
 * @property {string} path Below /api, or below the assault that the call is about.
 * @property {object} [query]
 * @property {object} [body]
 * @property {boolean} [keyed] It needs the server's key.
 */

const TRIES = 6;
const RETRY_MILLISECONDS = 2000;

/** @type {{ [Name in keyof Calls]: (argument: Calls[Name][0]) => Route }} */
const ROUTES = {
  ask: ({ kind, facts }) => ({ path: `/ask/${kind}`, body: facts }),
  questions: () => ({ path: "/questions" }),
  quick_odds: (body) => ({ path: "/quick-odds", body, keyed: true }),
  terms: () => ({ path: "/editor/terms" }),
  example: () => ({ path: "/editor/example" }),
  profiles: (query) => ({ path: "/profiles", query }),
  army_units: (body) => ({ path: "/editor/army", body }),
  preview: (body) => ({ path: "/editor/preview", body }),
  convert: (body) => ({ path: "/editor/file", body }),
  scenario_odds: (body) => ({ path: "/odds", body, keyed: true }),
  create: (body) => ({ path: "/assaults", body, keyed: true }),
  list: (query) => ({ path: "/assaults", query }),
  seat: () => ({ path: "/seat" }),
  picture: (query) => ({ path: "/film", query }),
  reach: (team) => ({ path: "/reach", query: { team } }),
  drop: (body) => ({ path: "/drop", body }),
  play: (body) => ({ path: "/commands", query: { state: false }, body }),
  odds: (query) => ({ path: "/odds", query }),
  advise: (query) => ({ path: "/advice", query }),
  next_assault: (query) => ({ path: "/next", query }),
  log: () => ({ path: "/log" }),
  replay: () => ({ path: "/replay" }),
};

/**
 * A busy server has done nothing with a request, so it is sent again, at a moment that others will not share.
 * @param {string} url
 * @param {RequestInit} request
 */
async function fetchInTurn(url, request) {
  let response = await fetch(url, request);
  for (let tries = 1; response.status === 429 && tries < TRIES; tries++) {
    const seconds = Number(response.headers.get("Retry-After") ?? 1) * (1 + Math.random());
    await new Promise((done) => setTimeout(done, seconds * 1000));
    response = await fetch(url, request);
  }
  return response;
}

/**
 * @param {Route} route
 * @param {string | undefined} assault
 */
function urlOf({ path, query }, assault) {
  const given = Object.entries({ ...query, lang: language() }).filter(([, value]) => value != null);
  const root = assault === undefined ? "/api" : `/api/assaults/${encodeURIComponent(assault)}`;
  return `${root}${path}?${new URLSearchParams(given)}`;
}

/**
 * @param {keyof Calls} name
 * @param {unknown} argument
 * @param {Context} context
 */
export async function call(name, argument, { assault, token, signal }) {
  const route = ROUTES[name](/** @type {never} */ (argument));
  const bearer = route.keyed ? recall("key") : token;
  const headers = {
    ...(bearer && { Authorization: `Bearer ${bearer}` }),
    ...(route.body && { "Content-Type": "application/json" }),
  };
  const request = { method: route.body ? "POST" : "GET", headers, body: JSON.stringify(route.body), signal };
  let answer;
  try {
    const response = await fetchInTurn(urlOf(route, assault), request);
    answer = await (response.headers.has("Content-Disposition") ? response.blob() : response.json());
  } catch {
    throw { code: "offline", message: t("The server cannot be reached.") };
  }
  if (answer.error) throw answer.error;
  return answer;
}

/**
 * @param {Place} place
 * @param {Follower} follower
 */
export function follow({ kind, name = "" }, { heard, trouble }) {
  /** @type {EventSource | undefined} */
  let source;
  /** @type {number | undefined} */
  let retry;

  function hangUp() {
    source?.close();
    clearTimeout(retry);
  }

  function connect() {
    hangUp();
    // Browsers allow six connections to a server, so a hidden tab gives its own up.
    if (document.hidden) return;
    source = new EventSource(`/api/${kind}/${encodeURIComponent(name)}/stream`);
    source.onopen = () => trouble(null);
    source.onmessage = ({ lastEventId }) => {
      const [seq, assault] = lastEventId.split(":").reverse();
      heard({ assault: assault ? decodeURIComponent(assault) : name, seq: Number(seq) });
    };
    source.onerror = () => {
      trouble({ code: "offline", message: t("The connection is lost. Reconnecting…") });
      // The browser retries a lost connection by itself, but not one that was refused.
      if (source?.readyState === EventSource.CLOSED) retry = setTimeout(connect, RETRY_MILLISECONDS);
    };
  }

  document.addEventListener("visibilitychange", connect);
  connect();
  return () => {
    document.removeEventListener("visibilitychange", connect);
    hangUp();
  };
}

/** @param {Place} place */
export const address = ({ kind, name, overlay }) =>
  `/${[kind, name && encodeURIComponent(name), overlay && "overlay"].filter(Boolean).join("/")}`;

/** @returns {Place} */
export function place() {
  const [, kind, name, overlay] = location.pathname.split("/").map(decodeURIComponent);
  return { kind, name, overlay: Boolean(overlay) };
}
