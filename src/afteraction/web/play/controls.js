// The panel of a seat. Its choices, labels and refusals all come from the engine.

import { button, h, present, row, targetOf } from "../common/dom.js";
import { choice, fields } from "../common/fields.js";
import { statuses } from "../common/labels.js";
import { t } from "../common/translate.js";
import { adviceControls } from "./advice.js";
import { countForm, diceForm } from "./table-dice.js";

/** @import { Attributes } from "../common/dom.js" */
/** @import { Option } from "../common/fields.js" */
/** @import { Breach, Choice, PendingView, Proposed, Ruling, SetStatus } from "../engine.d.ts" */
/** @import { Order, Player } from "./player.js" */

const LONG_LETTERS = 90;

/** @param {Choice["command"]} command */
const teamIn = (command) => ("team" in command ? command.team : null);

/** @param {Event} event */
const isOpen = (event) => targetOf(event).hasAttribute("open");

/** @param {Player} player */
function hint(player) {
  if (player.correcting) return t("Drag any team to where it really stands.");
  if (player.reach) return player.reach.words;
  if (player.mine && player.showing.meanwhile) return t("Roll now, or move further teams first and roll all together.");
  /** @type {Record<string, string>} */
  const hints = {
    charge: t("Pick a team, then an enemy or a place. Or drag it."),
    allocate: t("Tap a team for each hit, or pick a legal way."),
    sacrifice: t("Pick the team to Destroy, here or on the table."),
    take: t("Pick a team, then the place to take."),
    withdraw: t("Drag each team away, or accept the default."),
    consolidate: t("Drag teams to consolidate, or leave them."),
  };
  return player.mine && hints[player.mine.kind];
}

/**
 * The text stays if what it says is refused, to be put right.
 * @param {Player} player
 * @param {string} label
 * @param {string} action
 * @param {(text: string) => Order} order
 * @param {{ required?: boolean }} [options]
 */
function textForm(player, label, action, order, { required = true } = {}) {
  const { typed } = player;
  const oninput = () => typed.set(label, field.value);
  /** @type {HTMLInputElement} */
  const field = h("input", {
    "aria-label": label,
    placeholder: label,
    value: typed.get(label),
    oninput,
    required,
    autocapitalize: "off",
    maxlength: 2000,
  });
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (!(await player.send(order(field.value.trim())))) return;
    typed.delete(label);
    player.render();
  };
  return h("form", { class: "line", onsubmit }, field, h("button", {}, action));
}

/** @param {Player} player */
function allocation(player) {
  const placed = player.targets;
  const count = player.state.scorers.length;
  const send = () => player.send({ type: "allocate", targets: placed.map((team) => ({ team })) });
  const clear = () => {
    player.targets = [];
    player.render();
  };
  return row(
    button(t("Place hits: {placed} of {count}", { placed: placed.length, count }), send, {
      disabled: placed.length < count,
    }),
    button(t("Clear"), clear, { disabled: !placed.length }),
  );
}

/**
 * @param {Player} player
 * @param {PendingView} mine
 */
function shooters(player, mine) {
  const { command } = mine.default;
  const usual = (command.type === "fire" && command.shooters) || [];
  const arms = player.showing.shooters;
  player.shooters ??= usual.map(({ team, weapon }) => ({ team, weapon: weapon ?? arms[team][0] }));
  const chosen = player.shooters;
  /**
   * @param {string} team
   * @returns {Option[]}
   */
  function weapons(team) {
    /** @type {Option[]} */
    const own = arms[team].map((name) => [name, name]);
    return [...own, [undefined, t("Does not fire")]];
  }
  const send = () => {
    const firing = chosen.filter((one) => one.weapon);
    // With nobody named, `fire` would mean everybody.
    player.send(firing.length ? { type: "fire", shooters: firing } : { type: "done" });
  };
  return h(
    "details",
    { open: player.shootersOpen, ontoggle: (event) => (player.shootersOpen = isOpen(event)) },
    h("summary", {}, t("Choose who fires")),
    h(
      "div",
      { class: "stack" },
      fields(chosen.map((one) => choice(player.showing.names[one.team], one, "weapon", weapons(one.team)))),
      button(t("Fire as chosen"), send),
    ),
  );
}

/**
 * @param {Player} player
 * @param {PendingView} mine
 */
function decision(player, mine) {
  const { selected } = player;
  /**
   * @param {Choice} option
   * @param {Attributes} [attributes]
   */
  const offer = ({ command, move }, attributes) =>
    button(player.showing.labels[move], () => player.send(command), attributes);
  // Holding a team back is rare, so it is offered once the team has been picked. Weapons have their own form.
  /** @param {Choice} option */
  const wanted = ({ command }) =>
    selected && teamIn(command) ? teamIn(command) === selected : command.type !== "hold" && command.type !== "fire";
  const choices = [...mine.choices, ...(player.showing.meanwhile?.choices ?? [])];
  const others = choices.filter((one) => one.move !== mine.default.move && wanted(one));
  const stepwise = Boolean(teamIn(mine.default.command)) && mine.kind !== "sacrifice";
  return [
    row(
      offer(mine.default, { class: "main", title: t("The default") }),
      stepwise && button(t("Finish by default"), () => player.send({ type: "auto" })),
    ),
    others.length > 0 && h("div", { class: "row choices" }, others.map((one) => offer(one))),
    mine.kind === "allocate" && allocation(player),
    mine.kind === "fire" && shooters(player, mine),
    mine.kind !== "roll" && adviceControls(player),
    mine.kind === "roll" && (!player.showing.sealed || player.referee) &&
    [diceForm(player, mine), countForm(player, mine)],
  ];
}

/** @param {Player} player */
function refusal(player) {
  const { code, message, breaches, rulable, instead, order, seq } = present(player.refusal);
  /**
   * @param {string} reason
   * @returns {Order}
   */
  function rule(reason) {
    if (typeof order === "string") return `! ${order.split("#")[0]} # ${reason}`;
    return { type: "ruling", command: /** @type {Ruling["command"]} */ (order), reason };
  }
  const basis = {
    book: t("rulebook"),
    secondary: t("secondary source"),
    reading: t("our reading"),
    unconfirmed: t("unconfirmed"),
    house: t("house rule"),
  };
  /** @param {Breach} one */
  const breach = (one) =>
    h(
      "p",
      {},
      h("b", { class: "breach" }, "✖ "),
      one.message,
      " ",
      h("span", { class: "faint" }, `${one.rule} (${basis[one.basis]})`),
    );
  return h(
    "div",
    { class: "alert stack", role: "alert" },
    breaches?.map(breach) ?? h("p", {}, message),
    instead &&
      button(
        t("Play instead: {move}", { move: player.showing.labels[instead] ?? instead }),
        () => player.send(present(breaches?.[0].alternative)),
      ),
    rulable && player.referee &&
      textForm(player, t("Reason for the ruling"), t("Let it stand"), rule, { required: false }),
    rulable && !player.referee && h("p", { class: "faint" }, t("The referee can let it stand.")),
    code === "consent-needed" &&
      button(t("Ask them"), () => player.send({ type: "propose", to: present(seq), side: player.seat })),
  );
}

/**
 * @param {Player} player
 * @param {Proposed} proposed
 */
function proposal(player, { side, to }) {
  if (side === player.seat) return h("p", { class: "alert ask" }, t("Waiting for the other side to agree."));
  return h(
    "div",
    { class: "alert ask stack", role: "alert" },
    h("p", {}, t("{side} asks to go to seq {seq}.", { side, seq: to })),
    row(
      button(t("Agree"), () => player.send({ type: "switch", to }), { class: "main" }),
      button(t("Decline"), () => player.send({ type: "note", text: t("Declined.") })),
      button(t("Look"), () => player.viewer.goTo(to)),
    ),
  );
}

/** @param {Proposed} proposed */
function lapsed({ side, to }) {
  const words = t("The request by {side} to go to seq {to} has lapsed.", { side, to });
  return h("p", { class: "alert ask", role: "status" }, words);
}

/** @param {Player} player */
function tools(player) {
  const { referee, seat, selected, state, connection } = player;
  const correct = () => {
    player.correcting = !player.correcting;
    player.select(null);
  };
  /** @param {SetStatus["status"]} status */
  const setStatus = (status) =>
    player.send({ type: "ruling", command: { type: "set", team: present(selected), status } });
  /** @param {string} side */
  const phrase = (side) =>
    textForm(
      player,
      t("A phrase for the dice, from {side}", { side }),
      t("Add"),
      (text) => ({ type: "phrase", side, text }),
    );
  const rolled = connection.recording.frames.some((frame) => frame.dice);
  return h(
    "details",
    { open: player.toolsOpen, ontoggle: (event) => (player.toolsOpen = isOpen(event)) },
    h("summary", {}, t("More")),
    h(
      "div",
      { class: "stack" },
      textForm(player, t("Any move, such as: charge r1 g1"), t("Play"), (line) => line),
      textForm(player, t("A note for the log"), t("Add"), (text) => ({ type: "note", text })),
      player.showing.sealed && !rolled && (referee ? player.summary.sides : [seat]).map(phrase),
      player.showing.sealed && referee && state.pending &&
        button(
          t("Abandon, and reveal the dice"),
          () => confirm(t("Nothing can be played after this.")) && player.send({ type: "reveal" }),
        ),
      referee && button(t("Correct the table"), correct, { "aria-pressed": String(player.correcting) }),
      player.correcting && selected &&
        choice(
          player.showing.names[selected],
          { status: state.teams[selected].status },
          "status",
          statuses().filter(([status]) => !player.showing.not_played.includes(String(status))),
          setStatus,
        ),
    ),
  );
}

/** @param {Player} player */
function heading({ referee, mine, seat }) {
  if (referee) return t("Referee, for both sides");
  return mine ? t("{side}: your turn", { side: seat }) : t("{side}: waiting", { side: seat });
}

/** @param {Player} player */
export function controls(player) {
  const { state, mine } = player;
  const words = hint(player);
  const task = state.pending?.task ?? state.standing;
  return [
    h("h2", {}, heading(player)),
    h("p", { class: task.length > LONG_LETTERS ? "task long" : "task" }, task),
    words && h("p", { class: "faint" }, words),
    player.refusal && refusal(player),
    state.lapsed && lapsed(state.lapsed),
    state.proposal && proposal(player, state.proposal),
    mine && decision(player, mine),
    !state.pending && player.summary.losses.map((line) => h("p", {}, line)),
    !state.pending && player.showing.sealed &&
    button(t("Reveal the dice"), () => player.send({ type: "reveal" }), { class: "main" }),
    row(
      button(`↶ ${t("Undo")}`, () => player.send({ type: "undo" }), { disabled: state.undo === null }),
      button(`↷ ${t("Redo")}`, () => player.send({ type: "redo" }), { disabled: state.redo === null }),
    ),
    tools(player),
  ];
}
