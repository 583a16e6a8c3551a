// A finished replay with its verdict, from data alone: it asks nothing of an engine.

import { h, put } from "../common/dom.js";
import { language, setLanguage, t } from "../common/translate.js";
import { Recording } from "./recording.js";
import { Viewer } from "./viewer.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Telling } from "../engine.d.ts" */

/**
 * A line that wraps keeps its indent.
 * @param {string} text
 */
export function verdictText(text) {
  const paragraphs = text.trim().split("\n").map((line) => {
    const paragraph = h("p", {}, line.trimStart());
    paragraph.style.paddingLeft = `${(line.length - line.trimStart().length) / 3}em`;
    return paragraph;
  });
  return h("div", { class: "verdict" }, paragraphs);
}

/** @param {string[]} verdict */
function verdictCard([headline, ...rest]) {
  return h(
    "details",
    { class: "card" },
    h("summary", {}, headline),
    verdictText(rest.join("\n")),
    h("p", { class: "faint" }, t("Made with afteraction, which is unofficial and no substitute for the rulebook.")),
  );
}

/**
 * Fill the page with a replay. With no `seq`, it opens at the first breach.
 * @param {Telling} telling
 * @param {(language: string) => void} onLanguage
 * @param {{ before: Child, home?: Child, seq?: number }} options
 */
export function replayOf({ film, chances, opens }, onLanguage, { before, home, seq }) {
  const viewer = new Viewer(onLanguage, { before, home, chances });
  const recording = new Recording();
  recording.add(film);
  put(document.body, viewer.element);
  viewer.load(recording, seq ?? opens);
  return viewer;
}

/**
 * `tellingIn` gives the replay in a language, and is asked again when the reader switches.
 * @param {(language: string) => Telling} tellingIn
 * @param {{ seq?: number }} [options]
 */
export function showTelling(tellingIn, { seq } = {}) {
  /** @type {Viewer | undefined} */
  let viewer;

  /** @param {string} name */
  function show(name) {
    const telling = tellingIn(name);
    viewer?.close();
    setLanguage(name, telling.words);
    viewer = replayOf(telling, show, { before: verdictCard(telling.verdict), seq: viewer?.frame.seq ?? seq });
  }

  show(language());
}
