// The list of assaults, a page at a time. The engine words each one.

import { button, h, put, recall } from "../common/dom.js";
import { asProblem, call } from "../common/engine.js";
import { addressOf } from "../common/navigation.js";
import { t } from "../common/translate.js";
import { lastMove } from "./last-move.js";

/** @import { Listed } from "../engine.d.ts" */

const PAGE = 25;

/** @param {Listed} assault */
function entry({ id, title, name, sides, table, standing, open, last_move }) {
  const tokens = recall(`tokens.${id}`);
  const address = addressOf("assaults", id);
  // One with no title is named after its sides.
  const about = [title && sides.join(" – "), table && t("Table: {name}", { name: table })];
  const lines = [about.filter(Boolean).join(" · "), [standing, open && lastMove(last_move)].filter(Boolean).join(" ")];
  return h(
    "div",
    { class: "listed" },
    h("div", {}, h("a", { href: address }, name), lines.map((line) => line && h("p", { class: "faint" }, line))),
    tokens && h("a", { class: "button", href: `${address}#token=${tokens.referee}` }, open ? t("Play") : t("Open")),
  );
}

/** A card that fills itself. */
export function assaultList() {
  const foot = h("div", { class: "stack" });
  const list = h("section", { class: "card stack" }, h("h2", {}, t("Assaults")), foot);

  /** @param {number | null} before */
  async function load(before) {
    put(foot);
    try {
      const { assaults, next } = await call("list", { limit: PAGE, before });
      foot.before(...assaults.map(entry));
      if (next !== null) put(foot, button(t("Show more"), () => load(next)));
      else if (before === null && !assaults.length) put(foot, h("p", { class: "faint" }, t("None yet.")));
    } catch (problem) {
      const alert = h("p", { class: "alert", role: "alert" }, asProblem(problem).message);
      put(foot, alert, button(t("Try again"), () => load(before)));
    }
  }

  load(null);
  return list;
}
