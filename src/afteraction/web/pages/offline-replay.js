// The replay file: everything that it shows is in the page.

import { fragment, h, present, put } from "../common/dom.js";
import { language, setLanguage, t } from "../common/translate.js";
import { Recording } from "../viewer/recording.js";
import { Viewer } from "../viewer/viewer.js";

/** @import { Film } from "../engine.d.ts" */
/** @import { Chances } from "../viewer/chance-plot.js" */

/** @type {Record<string, { film: Film, verdict: string[], words: Record<string, string>, chances: Chances | null }>} */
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
