// Requests to the server, and moving between its pages.

import { h, recall, remember } from "./dom.js";
import { language, t } from "./translate.js";

/** @import { Creation, Problem, ScenarioForm, Seated } from "../engine.d.ts" */

/**
 * Resolves to the answer, or rejects with the server's problem: { code, message, ... }.
 * @template T
 * @param {string} path
 * @param {{ body?: object, token?: string | null }} [options]
 * @returns {Promise<T>}
 */
export async function api(path, { body, token } = {}) {
  const headers = {
    ...(token && { Authorization: `Bearer ${token}` }),
    ...(body && { "Content-Type": "application/json" }),
  };
  const url = `/api${path}${path.includes("?") ? "&" : "?"}lang=${language()}`;
  let answer;
  try {
    const request = { method: body ? "POST" : "GET", headers, body: body && JSON.stringify(body) };
    const response = await fetch(url, request);
    answer = await response.json();
  } catch {
    throw { code: "offline", message: t("The server cannot be reached.") };
  }
  if (answer.error) throw answer.error;
  return answer;
}

/**
 * What was caught from `api`, or from a check that words its refusal in the same way.
 * @param {unknown} caught
 */
export const asProblem = (caught) => /** @type {Problem} */ (caught);

/** @param {string} id */
export const assaultPath = (id) => `/assaults/${encodeURIComponent(id)}`;

/**
 * Create an assault, keep its tokens in this browser, and sit down as the referee, who plays both sides.
 * @param {{ scenario: ScenarioForm, dice?: Creation["dice"] }} body
 */
export async function startAssault(body) {
  /** @type {Seated} */
  const { id, tokens } = await api("/assaults", { body, token: recall("key") });
  remember(`tokens.${id}`, tokens);
  location.assign(`${assaultPath(id)}#token=${tokens.referee}`);
}

/** @param {string} name */
export function switchLanguage(name) {
  const url = new URL(location.href);
  if (remember("language", name)) url.searchParams.delete("lang");
  else url.searchParams.set("lang", name);
  history.replaceState(null, "", url);
  location.reload();
}

export const homeLink = () => h("a", { class: "home", href: "/" }, "afteraction");
