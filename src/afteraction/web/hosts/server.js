// The pages' host when a server sent them: each call is a request to one of its routes.

import { recall } from "../common/dom.js";
import { asProblem } from "../common/engine.js";
import { t } from "../common/translate.js";
import { isUnanswered, sendPatiently, untilUp } from "./server-outage.js";
import { send, USUAL_SECONDS } from "./server-request.js";

export { follow } from "./server-news.js";

/** @import { Calls, Context, Effort, Place } from "../common/engine.js" */

/** @typedef {Exclude<keyof Calls, "adopt" | "remove">} Routed */
/**
 * @typedef {object} Route
 * @property {string} path Below /api, or below the assault that the call is about.
 * @property {object} [query]
 * @property {object} [body]
 * @property {boolean} [keyed] It needs the server's key.
 * @property {number} [seconds] How long the server may take, if that is unusually long.
 * @property {string} [once] It must not be sent again later, and this is said if it gets no answer.
 * @property {string} [doubt] What is said while it has failed and is being sent again.
 */

// These three are limits of the server's.
const JOB_SECONDS = 120;
const ODDS_SECONDS = 60;
const ODDS_WAITING = 4;

const LONG = JOB_SECONDS + USUAL_SECONDS;

/**
 * Others' odds may be ahead in the line.
 * @param {Effort} effort
 */
const timeFor = ({ seconds = ODDS_SECONDS }) => ODDS_WAITING * seconds + USUAL_SECONDS;

/** @type {{ [Name in Routed]: (argument: Calls[Name][0]) => Route }} */
const ROUTES = {
  ask: ({ kind, facts }) => ({ path: `/ask/${kind}`, body: facts }),
  questions: () => ({ path: "/questions" }),
  quick_odds: (body) => ({ path: "/quick-odds", body, keyed: true, seconds: timeFor(body) }),
  terms: () => ({ path: "/editor/terms" }),
  example: () => ({ path: "/editor/example" }),
  profiles: (query) => ({ path: "/profiles", query }),
  army_units: (body) => ({ path: "/editor/army", body, seconds: LONG }),
  preview: (body) => ({ path: "/editor/preview", body }),
  convert: (body) => ({ path: "/editor/file", body }),
  scenario_odds: (body) => ({ path: "/odds", body, keyed: true, seconds: timeFor(body) }),
  create: (body) => ({
    path: "/assaults",
    body,
    keyed: true,
    seconds: 4 * USUAL_SECONDS,
    once: t("No answer came, so the assault may or may not have been started. Start it again."),
  }),
  dispute: (body) => ({ path: "/dispute", body, seconds: LONG }),
  share: (body) => ({ path: "/share", body, seconds: LONG }),
  list: (query) => ({ path: "/assaults", query }),
  seat: () => ({ path: "/seat" }),
  picture: (query) => ({ path: "/film", query }),
  reach: (team) => ({ path: "/reach", query: { team } }),
  drop: (body) => ({ path: "/drop", body, once: t("No answer came, so the team was not moved.") }),
  rehearse: (body) => ({ path: "/rehearse", body }),
  // Its key makes it safe to repeat: the server plays it once.
  play: (body) => ({
    path: "/commands",
    query: { state: false },
    body,
    doubt: t("Your move may or may not have been stored."),
  }),
  odds: (query) => ({ path: "/odds", query, seconds: timeFor(query) }),
  advise: (query) => ({ path: "/advice", query, seconds: timeFor(query) }),
  next_assault: (query) => ({ path: "/next", query }),
  log: () => ({ path: "/log" }),
  replay: () => ({ path: "/replay", seconds: LONG }),
};

/**
 * @param {keyof Calls} name
 * @param {unknown} argument
 * @param {Context} context
 */
export async function call(name, argument, { assault, token, signal }) {
  const { path, query, body, seconds, keyed, once, doubt } = ROUTES[/** @type {Routed} */ (name)](
    /** @type {never} */ (argument),
  );
  const root = assault === undefined ? "" : `/assaults/${encodeURIComponent(assault)}`;
  const request = { path: root + path, query, body, seconds, signal, bearer: keyed ? recall("key") : token };
  try {
    return await (once ? send(request) : sendPatiently(request, doubt));
  } catch (caught) {
    if (!isUnanswered(caught)) throw caught;
    untilUp();
    const problem = asProblem(caught);
    // The notice of an outage goes with it, but this may stay on the page, and so must stay true.
    if (once && problem.code === "offline") throw { ...problem, message: once };
    throw { ...problem, message: [doubt, problem.message].filter(Boolean).join(" ") };
  }
}

/**
 * A browser drops `.` and `..` from a path, however they are encoded, so `-` stands for such a name in the query.
 * @param {Place} place
 */
export function address({ kind, name = "", overlay }) {
  const dots = name === "." || name === "..";
  const path = [kind, dots ? "-" : encodeURIComponent(name), overlay && "overlay"].filter(Boolean).join("/");
  return dots ? `/${path}?name=${name}` : `/${path}`;
}

/**
 * Unlike `decodeURIComponent`, this takes a % that was typed as it is, as the server does.
 * @param {string} text
 */
const decoded = (text) => new URLSearchParams(`text=${text.replace(/[+&]/g, encodeURIComponent)}`).get("text") ?? "";

/** @returns {Place} */
export function place() {
  const [, kind = "", written = "", overlay] = location.pathname.match(/^\/([^/]*)(?:\/(.+?)(\/overlay)?)?\/?$/) ?? [];
  const inQuery = written === "-" && new URLSearchParams(location.search).get("name");
  return { kind, name: inQuery || decoded(written), overlay: Boolean(overlay) };
}
