import { h, recall, remember } from "./dom.js";
import { language, t } from "./words.js";

/** Resolves to the answer, or rejects with the server's problem: { code, message, ... }. */
export async function api(path, { body, token } = {}) {
  const headers = {
    ...(token && { Authorization: `Bearer ${token}` }),
    ...(body && { "Content-Type": "application/json" }),
  };
  const url = `/api${path}${path.includes("?") ? "&" : "?"}lang=${language()}`;
  let answer;
  try {
    answer = await (await fetch(url, { method: body ? "POST" : "GET", headers, body: body && JSON.stringify(body) }))
      .json();
  } catch {
    throw { code: "offline", message: t("The server cannot be reached.") };
  }
  if (answer.error) throw answer.error;
  return answer;
}

export const assaultPath = (id) => `/assaults/${encodeURIComponent(id)}`;

/** Create an assault, keep its tokens in this browser, and sit down as the referee, who plays both sides. */
export async function startAssault(body) {
  const { id, tokens } = await api("/assaults", { body, token: recall("key") });
  remember(`tokens.${id}`, tokens);
  location.assign(`${assaultPath(id)}#token=${tokens.referee}`);
}

export function switchLanguage(name) {
  const url = new URL(location);
  if (remember("language", name)) url.searchParams.delete("lang");
  else url.searchParams.set("lang", name);
  history.replaceState(null, "", url);
  location.reload();
}

export const homeLink = () => h("a", { class: "home", href: "/" }, "afteraction");
