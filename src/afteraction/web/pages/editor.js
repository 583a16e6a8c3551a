// The page on which a table is set up.

import { fragment, h, put } from "../common/dom.js";
import { call } from "../common/engine.js";
import { takeDrops } from "../common/files.js";
import { header } from "../common/header.js";
import { homeLink, switchLanguage } from "../common/navigation.js";
import { t } from "../common/translate.js";
import { Editor } from "../editor/editor.js";

/** @import { ScenarioForm } from "../engine.d.ts" */

export function open() {
  const editor = new Editor();
  takeDrops((files) => editor.army.takeDropped(files));
  document.title = t("Set up a table");
  put(
    document.body,
    h(
      "div",
      { class: "screen" },
      header(switchLanguage, homeLink(), h("h1", {}, document.title)),
      h(
        "main",
        { class: "split" },
        h("div", { class: "stage" }, editor.board.element, editor.hint.element),
        editor.side,
      ),
    ),
  );
  editor.attempt(() => editor.refresh({ fit: true }).then(() => takeUp(editor)));
}

/**
 * A scenario that was handed over, or the table that an assault left.
 * The draft that was here joins the other drafts.
 * @param {Editor} editor
 */
async function takeUp(editor) {
  const id = fragment("after");
  const handed = history.state?.scenario;
  if (!id && !handed) return;
  const { scenario } = id
    ? await call("next_assault", JSON.parse(fragment("next") ?? "{}"), { assault: id })
    : await call("convert", { scenario: handed });
  // A reload must not wipe the edits that follow.
  history.replaceState(null, "", location.pathname + location.search);
  if (editor.draft.teams.length || editor.draft.scenario.terrain?.length) editor.shelf.setAside();
  await editor.replace(/** @type {ScenarioForm} */ (/** @type {unknown} */ (scenario)));
}
