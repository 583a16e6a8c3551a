// A transparent page for stream software.

import { h, present, put } from "../common/dom.js";
import { Connection } from "../play/connection.js";
import { Board, swatch } from "../viewer/board.js";
import { DiceTray } from "../viewer/dice.js";

/** @import { Address } from "../main.js" */

/** @param {Address} address */
export function open({ kind, name }) {
  document.documentElement.classList.add("overlay");
  const board = new Board();
  const quiet = h("p", { class: "faint quiet" });
  const words = h("div", { class: "words" });
  const tray = new DiceTray();
  const strip = h(
    "main",
    { class: "broadcast", hidden: true },
    board.element,
    h("div", { class: "card" }, words, tray.element),
  );
  put(document.body, strip);

  function show() {
    const { frames } = connection.recording;
    const summary = present(connection.recording.summary);
    const last = present(frames.at(-1));
    const batch = frames.filter((frame) => frame.batch === last.batch);
    // The dice and the open decision have places of their own.
    const lines = batch.flatMap((frame) => (frame.dice ? [] : frame.lines));
    const told = lines.filter((line) => !summary.standing.includes(line));
    put(
      words,
      h("h1", {}, summary.title),
      summary.losses.map((line, side) => h("p", { class: "sides" }, swatch(summary.styles[side]), line)),
      h("h2", {}, summary.standing),
      put(quiet, connection.quiet),
      h("p", { class: "told" }, told.slice(-2).join(" ")),
    );
    tray.show(last.throws);
    strip.hidden = false;
    board.setUp(summary.layers, {});
    const teams = [...batch.flatMap((frame) => frame.focus), ...present(connection.latest).focus];
    board.show(last.pieces, last.box, { focus: { teams } });
  }

  // A broadcast shows no error: it keeps its last picture until the connection is back.
  const connection = new Connection(kind, name, show, () => {});
  connection.onheard = () => put(quiet, connection.quiet);
}
