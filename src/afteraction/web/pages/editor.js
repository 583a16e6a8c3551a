// The page on which a table is set up.

import { h, put } from "../common/dom.js";
import { header } from "../common/header.js";
import { homeLink, switchLanguage } from "../common/server.js";
import { t } from "../common/translate.js";
import { Editor } from "../editor/editor.js";

export function open() {
  const editor = new Editor();
  document.title = t("Set up a table");
  put(
    document.body,
    h(
      "div",
      { class: "screen" },
      header(switchLanguage, homeLink(), h("h1", {}, document.title)),
      h("main", { class: "split" }, h("div", { class: "stage" }, editor.board.element, editor.status), editor.side),
    ),
  );
  editor.replace(editor.draft.scenario).catch((problem) => editor.fail(problem));
}
