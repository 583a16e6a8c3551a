// Advice on a seat's decision, and good play. The engine ranks and words the moves; pressing one plays it.

import { button, h, row } from "../common/dom.js";
import { asProblem, call } from "../common/engine.js";
import { t } from "../common/translate.js";

/** @import { AdviceReport, AdvisedMove } from "../engine.d.ts" */
/** @import { Player } from "./player.js" */

const SECONDS = 15;

/** @param {Player} player */
async function ask(player) {
  /** @type {{ report?: AdviceReport }} */
  const advice = {};
  player.advice = advice;
  player.render();
  try {
    advice.report = await call("advise", { seq: player.state.seq, seconds: SECONDS }, {
      assault: player.connection.id,
    });
    player.render();
  } catch (problem) {
    if (player.advice !== advice) return; // the table has moved on
    player.advice = null;
    player.refuse(asProblem(problem));
  }
}

/**
 * It stops if anyone else plays meanwhile, as the rest was advised for another table.
 * @param {Player} player
 * @param {AdvisedMove} move
 */
async function follow(player, { commands }) {
  let { seq } = player.state;
  for (const command of commands) {
    const played = await player.send(command, seq);
    if (!played) return;
    seq = played;
  }
}

/**
 * @param {Player} player
 * @param {AdviceReport} report
 */
function ranking(player, { moves, section, why }) {
  if (!section) return null;
  const [heading, rows, note] = section;
  const choices = rows.map(([name, figure, _share, detail], rank) =>
    h(
      "button",
      { type: "button", onclick: () => follow(player, moves[rank]) },
      h("span", {}, name),
      h("b", {}, figure),
      h("span", { class: "faint" }, detail),
    )
  );
  return h(
    "section",
    { class: "stack advice", "aria-label": t("Advice") },
    h("p", { role: "status" }, why),
    h("b", {}, heading),
    choices,
    h("p", { class: "faint" }, `${t("Press a choice to play it.")} ${note}`),
  );
}

/** @param {Player} player */
export function adviceControls(player) {
  const { advice } = player;
  const hide = () => {
    player.advice = null;
    player.render();
  };
  return [
    row(
      button(t("Advise"), advice ? hide : () => ask(player), { "aria-pressed": String(Boolean(advice)) }),
      button(t("Good play"), () => player.send({ type: "auto", play: "good" }), {
        title: t("Let the engine make this decision as well as it can"),
      }),
    ),
    advice && (advice.report ? ranking(player, advice.report) : h("p", { role: "status" }, t("Weighing the choices…"))),
  ];
}
