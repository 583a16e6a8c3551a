// A transparent page for stream software.

import { h, present, put } from "../common/dom.js";
import { Connection } from "../play/connection.js";
import { Board } from "../viewer/board.js";
import { dice } from "../viewer/dice.js";

/** @import { Address } from "../main.js" */

const LINES_SHOWN = 3;

/** @param {Address} address */
export function open({ kind, name }) {
  document.documentElement.classList.add("overlay");
  const board = new Board();
  const quiet = h("p", { class: "faint quiet" });
  const card = h("div", { class: "card" });
  const strip = h("main", { class: "broadcast", hidden: true }, board.element, card);
  put(document.body, strip);

  function show() {
    const { frames } = connection.recording;
    const summary = present(connection.recording.summary);
    const last = present(frames.at(-1));
    const batch = frames.filter((frame) => frame.batch === last.batch);
    board.setUp(summary.layers, {});
    board.show(last.pieces, last.box);
    const lines = batch.flatMap((frame) => frame.lines).slice(-LINES_SHOWN);
    put(
      card,
      h(
        "div",
        { class: "stack" },
        h("h1", {}, summary.title),
        h("h2", {}, summary.standing),
        put(quiet, connection.quiet),
        lines.map((line) => h("p", {}, line)),
        h("p", { class: "faint" }, summary.losses.join(" ")),
      ),
      dice(batch.findLast((frame) => frame.dice)?.dice),
    );
    strip.hidden = false;
  }

  // A broadcast shows no error: it keeps its last picture until the connection is back.
  const connection = new Connection(kind, name, show, () => {});
  connection.onheard = () => put(quiet, connection.quiet);
}
