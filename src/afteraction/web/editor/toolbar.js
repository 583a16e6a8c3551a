// The top of the editor's column: Start, undo and redo, files, and whatever is wrong.

import { button, h, put, row, saveFile, targetOf } from "../common/dom.js";
import { call } from "../common/engine.js";
import { keepingFocus, picker } from "../common/fields.js";
import { startAssault } from "../common/navigation.js";
import { untilLeft } from "../common/page.js";
import { t } from "../common/translate.js";
import { blank } from "./draft.js";
import { recordNotice } from "./record.js";
import { takesText } from "./typing.js";

/** @import { Editor } from "./editor.js" */
/** @import { ScenarioForm } from "../engine.d.ts" */

/**
 * @param {Editor} editor
 * @param {File} file
 */
async function load(editor, file) {
  const decode = async () => new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
  const scenario = await decode().catch(() =>
    Promise.reject({ message: t("This is not UTF-8 text. Save the file as UTF-8.") })
  );
  const read = await call("convert", { scenario });
  await editor.replace(/** @type {ScenarioForm} */ (/** @type {unknown} */ (read.scenario)));
}

/** @param {Editor} editor */
async function save(editor) {
  const draft = await editor.settled();
  const { text } = await call("convert", { scenario: draft.whole() });
  saveFile(new Blob([text], { type: "application/toml" }), `${draft.scenario.title ?? "assault"}.toml`);
}

/** @param {Editor} editor */
async function start(editor) {
  const draft = await editor.settled();
  const seed = draft.dice === "seeded" ? draft.seed : undefined;
  if (draft.dice === "seeded" && !seed) throw { message: t("Give the seed, or choose other dice.") };
  return startAssault({ scenario: draft.whole(), dice: draft.dice, seed });
}

/**
 * A narrow screen shows only its sign.
 * @param {string} sign
 * @param {string} word
 * @param {() => unknown} onclick
 */
const arrow = (sign, word, onclick) =>
  button([sign, h("span", {}, word)], onclick, { class: "arrow", "aria-label": `${sign} ${word}` });

export class Toolbar {
  #editor;
  #undo;
  #redo;
  #record = h("div", { class: "stack record" });
  #unkept = h("p", { class: "alert" });
  alert = h("p", { class: "alert ask", role: "status" });

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    /** @param {(editor: Editor) => unknown} work */
    const does = (work) => () => editor.attempt(() => work(editor));
    this.#undo = arrow("↶", t("Undo"), does(() => editor.travel("undo")));
    this.#redo = arrow("↷", t("Redo"), does(() => editor.travel("redo")));
    this.element = h(
      "section",
      { class: "card stack decision", tabindex: -1 },
      row(button(t("Start the assault"), does(start), { class: "main" }), this.#undo, this.#redo),
      this.alert,
      this.#unkept,
      this.#record,
      row(
        picker(t("Load"), ".toml,.json", (file) => editor.edit(() => load(editor, file))),
        button(t("Save"), does(save)),
        button(t("Example"), () => editor.edit(async () => editor.replace(await call("example", {})))),
        button(t("Clear"), does(() => editor.replace(blank()))),
      ),
    );
    document.addEventListener("keydown", (event) => this.#key(event), { signal: untilLeft() });
  }

  draw() {
    const { history, shelf } = this.#editor;
    this.#undo.disabled = !history.canUndo;
    this.#redo.disabled = !history.canRedo;
    put(this.#unkept, shelf.refused && t("This browser will not keep the draft. Save it before you leave the page."));
    keepingFocus(this.#record, () => put(this.#record, recordNotice(this.#editor)), () => this.element);
  }

  /**
   * A field of text has an undo of its own.
   * @param {KeyboardEvent} event
   */
  #key(event) {
    const target = targetOf(event);
    if (!(event.ctrlKey || event.metaKey) || event.altKey || takesText(target) || target.closest("dialog")) return;
    // A keyboard with no Latin letters, as in Russian, goes by the key's place.
    const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.replace("Key", "");
    if (letter !== "Z") return;
    event.preventDefault();
    this.#editor.attempt(() => this.#editor.travel(event.shiftKey ? "redo" : "undo"));
  }
}
