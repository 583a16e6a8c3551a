// Moving between the pages.

import { h, remember } from "./dom.js";
import { call, host } from "./engine.js";

/** @import { Calls } from "./engine.js" */

/**
 * @param {string} kind
 * @param {string} [name]
 */
export const addressOf = (kind, name) => host().address({ kind, name });

/**
 * Create an assault, keep its tokens in this browser, and sit down as the referee, who plays both sides.
 * @param {Calls["create"][0]} creation
 */
export async function startAssault(creation) {
  const { id, tokens } = await call("create", creation);
  remember(`tokens.${id}`, tokens);
  location.assign(`${addressOf("assaults", id)}#token=${tokens.referee}`);
}

/** @param {string} name */
export function switchLanguage(name) {
  const url = new URL(location.href);
  if (remember("language", name)) url.searchParams.delete("lang");
  else url.searchParams.set("lang", name);
  history.replaceState(null, "", url);
  location.reload();
}

export const homeLink = () => h("a", { class: "home", href: addressOf("") }, "afteraction");
