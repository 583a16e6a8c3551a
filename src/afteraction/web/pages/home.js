// The front page: where to begin, and the list of assaults.

import { button, h, put, recall } from "../common/dom.js";
import { call } from "../common/engine.js";
import { header } from "../common/header.js";
import { addressOf, startAssault, switchLanguage } from "../common/navigation.js";
import { t } from "../common/translate.js";

/** @import { Card, Problem } from "../engine.d.ts" */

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
    h(
      "div",
      {},
      h("a", { href: addressOf("assaults", id) }, plain(title || id)),
      h("p", { class: "faint" }, plain(about)),
    ),
    tokens && h("a", { class: "button", href: `${addressOf("assaults", id)}#token=${tokens.referee}` }, t("Play")),
  );
}

export function open() {
  const alert = h("p", { class: "alert", role: "alert" });
  /** @param {Problem} problem */
  const fail = (problem) => put(alert, problem.message);
  const list = h("section", { class: "card stack" }, h("h2", {}, t("Assaults")));

  /** @param {number | null} [before] */
  async function page(before) {
    const { assaults, next } = await call("list", { limit: 25, before });
    list.append(...assaults.map(listed));
    if (!before && !assaults.length) list.append(h("p", { class: "faint" }, t("None yet.")));
    const more = button(t("Show more"), () => page(next).then(() => more.remove(), fail));
    if (next) list.append(more);
  }

  const example = async () => startAssault({ scenario: await call("example", {}) });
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
          { class: "card", href: addressOf("editor") },
          menuItem(t("Set up a table"), t("Place the teams, or trace them from a photo.")),
        ),
        h(
          "a",
          { class: "card", href: addressOf("ask") },
          menuItem(t("Get a ruling"), t("One minute, a tape and no coordinates.")),
        ),
        h(
          "a",
          { class: "card", href: addressOf("odds") },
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
