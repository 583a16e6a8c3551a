// A finished replay with its verdict, from data alone: it asks nothing of an engine.

import { h, put } from "../common/dom.js";
import { language, setLanguage, t } from "../common/translate.js";
import { Recording } from "./recording.js";
import { Viewer } from "./viewer.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Telling } from "../engine.d.ts" */

/** @param {string[]} verdict */
function verdictCard([headline, ...rest]) {
  return h(
    "details",
    { class: "card" },
    h("summary", {}, headline),
    h("p", { class: "verdict" }, rest.join("\n").trim()),
    h("p", { class: "faint" }, t("Made with afteraction, which is unofficial and no substitute for the rulebook.")),
  );
}

/**
 * Fill the page with a replay. `tellingIn` gives it in a language, and is asked again when the reader switches.
 * `home` makes a link for the top bar, in the language then spoken. With no `seq`, it opens at the first breach.
 * @param {(language: string) => Telling | Promise<Telling>} tellingIn
 * @param {{ seq?: number, home?: () => Child }} [options]
 */
export function showTelling(tellingIn, { seq, home } = {}) {
  /** @type {Viewer | undefined} */
  let viewer;

  /** @param {string} name */
  async function show(name) {
    const { film, verdict, words, chances, opens } = await tellingIn(name);
    const wanted = viewer?.frame.seq ?? seq ?? opens;
    viewer?.close();
    setLanguage(name, words);
    viewer = new Viewer(show, { before: [verdictCard(verdict)], home: home?.(), chances });
    const recording = new Recording();
    recording.add(film);
    put(document.body, viewer.element);
    viewer.load(recording, wanted);
  }

  return show(language());
}
