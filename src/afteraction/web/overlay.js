// A transparent page for stream software.

import { Board } from "./board.js";
import { dice } from "./dice.js";
import { h, put } from "./dom.js";
import { Feed } from "./feed.js";

const TOLD = 3;

export function open({ kind, name }) {
  document.documentElement.classList.add("overlay");
  const [board, card] = [new Board(), h("div", { class: "card" })];
  const strip = h("main", { class: "broadcast", hidden: true }, board.element, card);
  put(document.body, strip);

  function show() {
    const { film, frames } = feed.reel;
    const last = frames.at(-1);
    const batch = frames.filter((frame) => frame.batch === last.batch);
    board.setUp(film.layers, {});
    board.show(last.pieces, last.box);
    const lines = batch.flatMap((frame) => frame.lines).slice(-TOLD);
    put(
      card,
      h(
        "div",
        { class: "stack" },
        h("h1", {}, film.title),
        h("h2", {}, film.standing),
        lines.map((line) => h("p", {}, line)),
        h("p", { class: "faint" }, film.losses.join(" ")),
      ),
      dice(batch.findLast((frame) => frame.dice)?.dice),
    );
    strip.hidden = false;
  }

  // A broadcast shows no error: it keeps its last picture until the feed is back.
  const feed = new Feed(kind, name, show, () => {});
}
