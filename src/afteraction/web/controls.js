// The panel of a seat. Its choices, labels and refusals all come from the engine.

import { pips } from "./dice.js";
import { button, h } from "./dom.js";
import { choice, fields } from "./fields.js";
import { statuses } from "./names.js";
import { t } from "./words.js";

const LONG_LETTERS = 90;

const row = (...children) => h("div", { class: "row" }, children);

function hint(player) {
  if (player.correcting) return t("Drag any team to where it really stands.");
  if (player.reach) return player.reach.words;
  return {
    charge: t("Pick a team, then an enemy or a place. Or drag it."),
    allocate: t("Tap a team for each hit, or pick a legal way."),
    sacrifice: t("Pick the team to Destroy, here or on the table."),
    take: t("Pick a team, then the place to take."),
    withdraw: t("Drag each team away, or accept the default."),
    consolidate: t("Drag teams to consolidate, or leave them."),
  }[player.mine?.kind];
}

/** The text stays if what it says is refused, to be put right. */
function textForm(player, label, action, order, { required = true } = {}) {
  const { typed } = player;
  const oninput = () => typed.set(label, field.value);
  const field = h("input", {
    "aria-label": label,
    placeholder: label,
    value: typed.get(label),
    oninput,
    required,
    autocapitalize: "off",
    maxlength: 2000,
  });
  const onsubmit = async (event) => {
    event.preventDefault();
    if (!(await player.send(order(field.value.trim())))) return;
    typed.delete(label);
    player.render();
  };
  return h("form", { class: "line", onsubmit }, field, h("button", {}, action));
}

function diceForm(player) {
  const due = player.mine.dice;
  const written = () => player.faces.filter(Boolean).join(" ");
  const oninput = () => {
    player.faces = (field.value.match(/\d/g) ?? []).map(Number);
    for (const radio of form.querySelectorAll("[type=radio]")) {
      radio.checked = player.faces[radio.dataset.die] === Number(radio.value);
    }
  };
  const label = t("The table's dice, in order");
  const pattern = `[ ,]*([1-6][ ,]*){${due.length}}`;
  const field = h("input", {
    "aria-label": label,
    placeholder: label,
    inputmode: "numeric",
    autocomplete: "off",
    pattern,
    title: t("One number from 1 to 6 for each die"),
    value: written(),
    oninput,
  });
  const face = (index, value) => {
    const onchange = () => {
      player.faces[index] = value;
      field.value = written();
    };
    const checked = player.faces[index] === value;
    return h(
      "label",
      {},
      h("input", { type: "radio", name: `die${index}`, "data-die": index, value, required: true, checked, onchange }),
      pips(value),
    );
  };
  const die = ({ name, needs, weapon }, index) =>
    h(
      "div",
      { class: "faces", role: "radiogroup", "aria-label": name },
      h("span", {}, name, " ", h("span", { class: "faint" }, needs <= 6 && `${Math.max(1, needs)}+ `, weapon)),
      [1, 2, 3, 4, 5, 6].map((value) => face(index, value)),
    );
  const onsubmit = (event) => {
    event.preventDefault();
    player.send({ type: "roll", dice: due.map((_, index) => ({ face: player.faces[index] })) });
  };
  const form = h(
    "form",
    { class: "stack", onsubmit },
    field,
    h("div", { class: "stack tray" }, due.map(die)),
    h("button", {}, t("Use the table's dice")),
  );
  return form;
}

function allocation(player) {
  const [placed, count] = [player.targets, player.state.scorers.length];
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

function shooters(player) {
  const usual = player.mine.default.command.shooters ?? [];
  const arms = new Map(Object.entries(player.feed.now.shooters));
  const chosen = (player.shooters ??= usual.map(({ team, weapon }) => ({ team, weapon: weapon ?? arms.get(team)[0] })));
  const weapons = (team) => [...arms.get(team).map((name) => [name, name]), [undefined, t("Does not fire")]];
  const send = () => {
    const firing = chosen.filter((one) => one.weapon);
    // With nobody named, `fire` would mean everybody.
    player.send(firing.length ? { type: "fire", shooters: firing } : { type: "done" });
  };
  return h(
    "details",
    { open: player.shootersOpen, ontoggle: (event) => (player.shootersOpen = event.target.open) },
    h("summary", {}, t("Choose who fires")),
    h(
      "div",
      { class: "stack" },
      fields(chosen.map((one) => choice(one.team, one, "weapon", weapons(one.team)))),
      button(t("Fire as chosen"), send),
    ),
  );
}

function decision(player) {
  const { mine, selected, feed } = player;
  const offer = ({ command, move }, attributes) =>
    button(feed.now.labels[move], () => player.send(command), attributes);
  // Holding a team back is rare, so it is offered once the team has been picked. Weapons have their own form.
  const wanted = ({ command }) =>
    selected && command.team ? command.team === selected : command.type !== "hold" && command.type !== "fire";
  const others = mine.choices.filter((one) => one.move !== mine.default.move && wanted(one));
  const stepwise = Boolean(mine.default.command.team) && mine.kind !== "sacrifice";
  return [
    row(
      offer(mine.default, { class: "main", title: t("The default") }),
      stepwise && button(t("Finish by default"), () => player.send({ type: "auto" })),
    ),
    others.length > 0 && h("div", { class: "row choices" }, others.map((one) => offer(one))),
    mine.kind === "allocate" && allocation(player),
    mine.kind === "fire" && shooters(player),
    mine.kind === "roll" && (!feed.now.sealed || player.referee) && diceForm(player),
  ];
}

function refusal(player) {
  const { code, message, breaches, rulable, instead, order, seq } = player.refusal;
  const rule = (reason) =>
    typeof order === "string" ? `! ${order.split("#")[0]} # ${reason}` : { type: "ruling", command: order, reason };
  const basis = {
    book: t("rulebook"),
    secondary: t("secondary source"),
    reading: t("our reading"),
    unconfirmed: t("unconfirmed"),
  };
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
        t("Play instead: {move}", { move: player.feed.now.labels[instead] ?? instead }),
        () => player.send(breaches[0].alternative),
      ),
    rulable && player.referee &&
      textForm(player, t("Reason for the ruling"), t("Let it stand"), rule, { required: false }),
    rulable && !player.referee && h("p", { class: "faint" }, t("The referee can let it stand.")),
    code === "consent-needed" &&
      button(t("Ask them"), () => player.send({ type: "propose", to: seq, side: player.seat })),
  );
}

function proposal(player) {
  const { side, to } = player.state.proposal;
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

function tools(player) {
  const { referee, seat, selected, state, feed } = player;
  const correct = () => {
    player.correcting = !player.correcting;
    player.select(null);
  };
  const setStatus = (status) => player.send({ type: "ruling", command: { type: "set", team: selected, status } });
  const phrase = (side) =>
    textForm(
      player,
      t("A phrase for the dice, from {side}", { side }),
      t("Add"),
      (text) => ({ type: "phrase", side, text }),
    );
  const rolled = feed.reel.frames.some((frame) => frame.dice);
  return h(
    "details",
    { open: player.toolsOpen, ontoggle: (event) => (player.toolsOpen = event.target.open) },
    h("summary", {}, t("More")),
    h(
      "div",
      { class: "stack" },
      textForm(player, t("Any move, such as: hold r1"), t("Play"), (line) => line),
      textForm(player, t("A note for the log"), t("Add"), (text) => ({ type: "note", text })),
      feed.now.sealed && !rolled && (referee ? feed.reel.film.sides : [seat]).map(phrase),
      feed.now.sealed && referee && state.pending &&
        button(
          t("Abandon, and reveal the dice"),
          () => confirm(t("Nothing can be played after this.")) && player.send({ type: "reveal" }),
        ),
      referee && button(t("Correct the table"), correct, { "aria-pressed": String(player.correcting) }),
      player.correcting && selected &&
        choice(selected, { status: state.teams[selected].status }, "status", statuses(), setStatus),
    ),
  );
}

export function controls(player) {
  const { state, mine, referee, seat, feed } = player;
  const [words, task] = [hint(player), state.pending?.task ?? state.standing];
  return [
    h(
      "h2",
      {},
      referee
        ? t("Referee, for both sides")
        : mine
        ? t("{side}: your turn", { side: seat })
        : t("{side}: waiting", { side: seat }),
    ),
    h("p", { class: task.length > LONG_LETTERS ? "task long" : "task" }, task),
    words && h("p", { class: "faint" }, words),
    player.refusal && refusal(player),
    state.proposal && proposal(player),
    mine && decision(player),
    !state.pending && feed.reel.film.losses.map((line) => h("p", {}, line)),
    !state.pending && feed.now.sealed &&
    button(t("Reveal the dice"), () => player.send({ type: "reveal" }), { class: "main" }),
    row(
      button(`↶ ${t("Undo")}`, () => player.send({ type: "undo" }), { disabled: state.undo === null }),
      button(`↷ ${t("Redo")}`, () => player.send({ type: "redo" }), { disabled: state.redo === null }),
    ),
    tools(player),
  ];
}
