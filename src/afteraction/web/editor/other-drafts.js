// The editor's card for the drafts that other tabs have made.

import { button, h, row } from "../common/dom.js";
import { language, t } from "../common/translate.js";
import { Draft } from "./draft.js";

/** @import { Editor } from "./editor.js" */
/** @import { Shelved } from "./shelf.js" */

/**
 * @param {Editor} editor
 * @param {Shelved} other
 */
function listed(editor, other) {
  const { scenario, teams } = new Draft(other.text);
  const title = scenario.title || [...new Set(scenario.platoons.map(({ side }) => side))].join(" – ");
  const when = new Date(other.when).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
  const discard = () => {
    if (confirm(t("Discard the draft “{title}” for good?", { title }))) editor.shelf.discard(other);
    editor.draw();
  };
  return h(
    "div",
    { class: "stack", role: "group", "aria-label": title },
    h("p", {}, h("b", {}, title), " ", t("Teams: {count}. Changed {when}", { count: teams.length, when })),
    row(button(t("Open it here"), () => editor.attempt(() => editor.open(other))), button(t("Discard"), discard)),
  );
}

/** @param {Editor} editor */
export function otherDrafts(editor) {
  const { others } = editor.shelf;
  const about = t("Each tab keeps a draft of its own. If you open another here, this one joins the list.");
  return others.length > 0 && [h("p", { class: "faint" }, about), others.map((other) => listed(editor, other))];
}
