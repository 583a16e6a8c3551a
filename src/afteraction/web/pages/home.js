// The front page: where to begin, and the list of assaults.

import { button, h, put, recall } from "../common/dom.js";
import { header } from "../common/header.js";
import { api, assaultPath, startAssault, switchLanguage } from "../common/server.js";
import { t } from "../common/translate.js";

/** @import { Card, Listing, Problem } from "../engine.d.ts" */

/**
 * @param {string} title
 * @param {string} words
 */
const menuItem = (title, words) => [h("b", {}, title), h("span", { class: "faint" }, words)];

/**
 * The list is data, and has not been made printable as the engine's sentences have.
 * @param {string} text
 */
const plain = (text) => text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, "\ufffd");

/** @param {Card} card */
function listed({ id, title, meta }) {
  const tokens = recall(`tokens.${id}`);
  const about = [id, ...Object.entries(meta).map(([name, value]) => `${name}: ${value}`)].join(" · ");
  return h(
    "div",
    { class: "listed" },
    h("div", {}, h("a", { href: assaultPath(id) }, plain(title || id)), h("p", { class: "faint" }, plain(about))),
    tokens && h("a", { class: "button", href: `${assaultPath(id)}#token=${tokens.referee}` }, t("Play")),
  );
}

export function open() {
  const alert = h("p", { class: "alert", role: "alert" });
  /** @param {Problem} problem */
  const fail = (problem) => put(alert, problem.message);
  const list = h("section", { class: "card stack" }, h("h2", {}, t("Assaults")));

  /** @param {number | null} [before] */
  async function page(before) {
    /** @type {Listing} */
    const { assaults, next } = await api(`/assaults?limit=25${before ? `&before=${before}` : ""}`);
    list.append(...assaults.map(listed));
    if (!before && !assaults.length) list.append(h("p", { class: "faint" }, t("None yet.")));
    const more = button(t("Show more"), () => page(next).then(() => more.remove(), fail));
    if (next) list.append(more);
  }

  const example = async () => startAssault({ scenario: await api("/editor/example") });
  put(
    document.body,
    header(
      switchLanguage,
      h("h1", {}, "afteraction"),
      h("p", { class: "faint" }, t("Flames of War assaults, played and replayed")),
    ),
    h(
      "main",
      { class: "sheet stack" },
      h(
        "nav",
        { class: "doors" },
        h(
          "a",
          { class: "card", href: "/editor" },
          menuItem(t("Set up a table"), t("Place the teams, or trace them from a photo.")),
        ),
        h(
          "a",
          { class: "card", href: "/ask" },
          menuItem(t("Get a ruling"), t("One minute, a tape and no coordinates.")),
        ),
        h(
          "a",
          { class: "card", href: "/odds" },
          menuItem(t("Quick odds"), t("Type the two forces, and see who is likely to win.")),
        ),
        button(
          menuItem(t("Try an example"), t("Rifles against a gun line, ready to play.")),
          () => example().catch(fail),
        ),
      ),
      alert,
      list,
      h("p", { class: "faint" }, t("Made with afteraction, which is unofficial and no substitute for the rulebook.")),
    ),
  );
  page().catch(fail);
}
