// The replay file: everything that it shows is in the page.

import { fragment, h, present, put } from "../common/dom.js";
import { language, setLanguage, t } from "../common/translate.js";
import { Recording } from "../viewer/recording.js";
import { Viewer } from "../viewer/viewer.js";

/** @import { Telling } from "../engine.d.ts" */

/** @type {Record<string, Telling>} */
const data = JSON.parse(present(document.getElementById("data")).textContent);

/**
 * @param {string} name
 * @param {number} seq
 */
function open(name, seq) {
  const { film, verdict, words, chances } = data[name];
  setLanguage(name, words);
  const [headline, ...rest] = verdict;
  const card = h(
    "details",
    { class: "card" },
    h("summary", {}, headline),
    h("p", { class: "verdict" }, rest.join("\n").trim()),
  );
  const notice = h(
    "p",
    { class: "faint" },
    t("Made with afteraction, which is unofficial and no substitute for the rulebook."),
  );
  card.append(notice);
  const viewer = new Viewer(
    (other) => {
      viewer.close();
      open(other, viewer.frame.seq);
    },
    { before: [card], chances },
  );
  const recording = new Recording();
  recording.add(film);
  put(document.body, viewer.element);
  viewer.load(recording, seq);
}

open(language(), Number(fragment("seq") ?? document.documentElement.dataset.seq));
