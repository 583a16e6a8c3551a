// A seat at the table: what pointing means, sending commands, and what to do when one is refused.

import { button, present, put, s } from "../common/dom.js";
import { asProblem, call } from "../common/engine.js";
import { keepingFocus } from "../common/fields.js";
import { t } from "../common/translate.js";
import { teamOf } from "../viewer/board.js";
import { controls } from "./controls.js";

/** @import { AdviceReport, Die, Problem, Reachable, Submission } from "../engine.d.ts" */
/** @import { Connection } from "./connection.js" */
/** @import { Point } from "../viewer/board.js" */
/** @import { Viewer } from "../viewer/viewer.js" */

/** @typedef {NonNullable<Submission["command"]> | string} Order A command, or a move in notation. */

const MOVING = ["charge", "withdraw", "consolidate", "take"];
const ROOM_TO_WITHDRAW = 90; // millimetres
const newKey = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export class Player {
  /** The referee is dragging teams to correct the table, and not to play. */
  correcting = false;
  toolsOpen = false;
  shootersOpen = false;
  countOpen = false;
  /**
   * What stands in each text field, by its label: the other side's move must not wipe it.
   * @type {Map<string, string>}
   */
  typed = new Map();
  /** @type {string | null} */
  selected = null;
  /** @type {Reachable | null} */
  reach = null;
  /**
   * The team that takes each hit placed so far.
   * @type {string[]}
   */
  targets = [];
  /** @type {number[]} */
  faces = [];
  /**
   * What is remembered of dice whose faces are forgotten: how many succeeded, or else the result of each.
   * @type {{ count?: number, results: { face: Die["face"] }[] | null }}
   */
  remembered = { results: null };
  /** @type {{ team: string, weapon?: string }[] | null} */
  shooters = null;
  /** @type {(Partial<Problem> & { order?: Order }) | null} */
  refusal = null;
  /**
   * Set once advice is asked for, and with its `report` once that has come.
   * @type {{ report?: AdviceReport } | null}
   */
  advice = null;
  #busy = false;

  /**
   * @param {object} parts
   * @param {Connection} parts.connection
   * @param {Viewer} parts.viewer
   * @param {string} parts.seat
   * @param {string | null} parts.token
   * @param {HTMLElement} parts.panel
   */
  constructor({ connection, viewer, seat, token, panel }) {
    this.connection = connection;
    this.viewer = viewer;
    this.seat = seat;
    this.token = token;
    this.panel = panel;
    this.referee = seat === "referee";
    viewer.board.handlers = {
      tap: (key, at) => this.#tap(teamOf(key), at),
      canDrag: (key) => key.startsWith("team/") && this.#mayMove(present(teamOf(key))),
      drag: (key) => this.selected !== teamOf(key) && this.select(teamOf(key)),
      drop: (key, at) => this.#moveTo(present(teamOf(key)), at).finally(() => viewer.board.restore(key)),
    };
    viewer.branchTools = (branch) =>
      !branch.current && button(t("Play on from there"), () => this.send({ type: "switch", to: branch.tip }));
    viewer.board.carrying = true;
    panel.tabIndex = -1;
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => event.key === "Escape" && this.select(null);
    panel.addEventListener("keydown", onkeydown);
    viewer.board.svg.addEventListener("keydown", onkeydown);
  }

  get showing() {
    return present(this.connection.latest);
  }

  get summary() {
    return this.showing.film;
  }

  get state() {
    return this.showing.state;
  }

  /** The open decision, if it is this seat's. */
  get mine() {
    const { pending } = this.state;
    return pending && (this.referee || pending.side === this.seat) ? pending : null;
  }

  /** The kind of decision that pointing at the table answers. Further teams may move while a bogging die is due. */
  get pointing() {
    return this.mine && (this.showing.meanwhile ?? this.mine).kind;
  }

  /** Forget what was half done: the table has changed. */
  reset() {
    this.selected = null;
    this.reach = null;
    this.targets = [];
    this.faces = [];
    this.remembered = { results: null };
    this.shooters = null;
    this.advice = null;
    this.refusal = null;
  }

  render() {
    if (!this.viewer.latest) return;
    const { board } = this.viewer;
    this.viewer.extra = new Map(Object.entries(this.reach?.pieces ?? {}));
    this.viewer.room = this.pointing === "withdraw" ? ROOM_TO_WITHDRAW : 0;
    this.viewer.redraw();
    board.select(`team/${this.selected}`);
    put(board.over, [...new Set(this.targets)].map((name) => this.#tally(name)));
    keepingFocus(
      this.panel,
      () => put(this.panel, controls(this)),
      () => this.panel.querySelector(".main") ?? this.panel,
    );
  }

  /** @param {string} name */
  #tally(name) {
    const [x, y] = this.state.teams[name].at;
    const count = this.targets.filter((other) => other === name).length;
    return s(
      "g",
      { class: "pill hits", transform: `translate(${x / 1000} ${-y / 1000 - 12})`, "pointer-events": "none" },
      s("rect", { x: -11, y: -7, width: 22, height: 14, rx: 7 }),
      s("text", { y: 3.5, "font-size": 10 }, `✸${count}`),
    );
  }

  /** @param {string | null} name */
  async select(name) {
    this.selected = name;
    this.reach = null;
    this.refusal = null;
    this.render();
    if (!name || this.correcting || !(this.pointing === "charge" || this.pointing === "withdraw")) return;
    const { seq } = this.state;
    const reach = await call("reach", name, { assault: this.connection.id }).catch(() => null);
    if (this.selected === name && this.state.seq === seq) {
      this.reach = reach;
      this.render();
    }
  }

  /** @param {string} name */
  #mayMove(name) {
    if (!this.viewer.latest) return false;
    if (this.correcting) return true;
    return MOVING.includes(this.pointing ?? "") && this.state.teams[name].side === this.mine?.side;
  }

  /**
   * @param {string | null} name
   * @param {Point | null} at
   */
  #tap(name, at) {
    if (!this.viewer.latest) return;
    const team = name && Object.hasOwn(this.state.teams, name) ? this.state.teams[name] : null;
    const { mine, selected } = this;
    if (name && team && this.#mayMove(name) && (this.correcting || team.status !== "removed")) {
      return this.select(name === selected ? null : name);
    }
    if (name && team && mine?.kind === "allocate") {
      this.targets = [...this.targets, name].slice(-this.state.scorers.length);
      return this.render();
    }
    if (name && team && mine?.kind === "sacrifice" && team.side === mine.side) {
      return this.select(name === selected ? null : name);
    }
    if (!selected || mine?.kind === "sacrifice" && !this.correcting) return;
    if (name && team && this.pointing === "charge") return this.send({ type: "charge", team: selected, enemy: name });
    if (name && team && this.pointing === "take") return this.send({ type: "take", team: selected, enemy: name });
    if (at) this.#moveTo(selected, at);
  }

  /**
   * @param {string} team
   * @param {Point} at
   */
  async #moveTo(team, [x, y]) {
    const body = { team, at: [Math.round(x * 1000), Math.round(-y * 1000)], correct: this.correcting };
    try {
      const { command } = await call("drop", body, { assault: this.connection.id });
      await this.send(this.correcting ? { type: "ruling", command } : command);
    } catch (problem) {
      this.refuse(asProblem(problem));
    }
  }

  /**
   * @param {Partial<Problem>} problem
   * @param {Order} [order]
   */
  refuse(problem, order) {
    this.refusal = { ...problem, order };
    this.render();
    this.panel.querySelector(".alert")?.scrollIntoView({ block: "nearest" });
  }

  /**
   * Resolves to the new seq if `order`, a command or notation, was played.
   * @param {Order} order
   * @param {number} [expect] The seq that it was meant for.
   */
  async send(order, expect = this.state.seq) {
    if (this.#busy) return;
    this.#busy = true;
    this.panel.setAttribute("aria-busy", "true");
    const body = { [typeof order === "string" ? "move" : "command"]: order, expect, key: newKey() };
    const post = () => call("play", body, { assault: this.connection.id, token: this.token });
    try {
      const { seq } = await post();
      await this.connection.sync();
      this.viewer.goTo(Infinity);
      return seq;
    } catch (caught) {
      const problem = asProblem(caught);
      if (problem.code === "stale") await this.connection.sync();
      this.viewer.goTo(Infinity);
      this.refuse(problem.code === "stale" ? { message: t("Someone else played first. Look again.") } : problem, order);
    } finally {
      this.#busy = false;
      this.panel.removeAttribute("aria-busy");
    }
  }
}
