// Requests to the server, and moving between its pages.

import { h, recall, remember } from "./dom.js";
import { language, t } from "./translate.js";

/** @import { Creation, Problem, ScenarioForm, Seated } from "../engine.d.ts" */

const TRIES = 6;

/**
 * A busy server has done nothing with a request, so it is sent again, at a moment that others will not share.
 * @param {string} url
 * @param {RequestInit} [request]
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

const offline = () => ({ code: "offline", message: t("The server cannot be reached.") });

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
    const response = await fetchInTurn(url, request);
    answer = await response.json();
  } catch {
    throw offline();
  }
  if (answer.error) throw answer.error;
  return answer;
}

/**
 * Save a file from the server, or reject as `api` does. A plain link would give up if the server were busy.
 * @param {string} url
 * @param {string} name
 */
export async function download(url, name) {
  let answer;
  try {
    const response = await fetchInTurn(url);
    answer = await (response.ok ? response.blob() : response.json());
  } catch {
    throw offline();
  }
  if (answer.error) throw answer.error;
  h("a", { href: URL.createObjectURL(answer), download: name }).click();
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
