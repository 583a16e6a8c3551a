// The replay file: everything that it shows is in the page.

import { fragment, h, put } from "./dom.js";
import { Reel } from "./reel.js";
import { Viewer } from "./viewer.js";
import { language, speak, t } from "./words.js";

const data = JSON.parse(document.getElementById("data").textContent);

function open(name, seq) {
  const { film, verdict, words, chances } = data[name];
  speak(name, words);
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
  const reel = new Reel();
  reel.add(film);
  put(document.body, viewer.element);
  viewer.load(reel, seq);
}

open(language(), Number(fragment("seq") ?? document.documentElement.dataset.seq));
