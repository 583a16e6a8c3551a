// A seat at the table: what pointing means, sending commands, and what to do when one is refused.

import { api, assaultPath } from "./api.js";
import { controls } from "./controls.js";
import { button, put, s } from "./dom.js";
import { keepingFocus } from "./fields.js";
import { t } from "./words.js";

const MOVING = ["charge", "withdraw", "consolidate", "take"];
const ROOM_TO_WITHDRAW = 90; // millimetres
const nameOf = (key) => (/^(team|past)\//.test(key ?? "") ? key.slice(key.indexOf("/") + 1) : null);
const newKey = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export class Player {
  /** The referee is dragging teams to correct the table, and not to play. */
  correcting = false;
  toolsOpen = false;
  shootersOpen = false;
  /** What stands in each text field, by its label: the other side's move must not wipe it. */
  typed = new Map();
  #busy = false;

  constructor({ feed, viewer, seat, token, panel }) {
    Object.assign(this, { feed, viewer, seat, token, panel, referee: seat === "referee" });
    this.reset();
    viewer.board.hands = {
      tap: (key, at) => this.#tap(nameOf(key), at),
      canDrag: (key) => key.startsWith("team/") && this.#mayMove(nameOf(key)),
      drag: (key) => this.selected !== nameOf(key) && this.select(nameOf(key)),
      drop: (key, at) => this.#moveTo(nameOf(key), at).finally(() => viewer.board.restore(key)),
    };
    viewer.branchTools = (branch) =>
      !branch.current && button(t("Play on from there"), () => this.send({ type: "switch", to: branch.tip }));
    viewer.board.carrying = true;
    panel.tabIndex = -1;
    for (const part of [panel, viewer.board.svg]) {
      part.addEventListener("keydown", (event) => event.key === "Escape" && this.select(null));
    }
  }

  get state() {
    return this.feed.now.state;
  }

  /** The open decision, if it is this seat's. */
  get mine() {
    const { pending } = this.state;
    return pending && (this.referee || pending.side === this.seat) ? pending : null;
  }

  /** Forget what was half done: the table has changed. */
  reset() {
    Object.assign(this, { selected: null, reach: null, targets: [], faces: [], shooters: null, refusal: null });
  }

  render() {
    if (!this.viewer.latest) return;
    const { board } = this.viewer;
    this.viewer.extra = new Map(Object.entries(this.reach?.pieces ?? {}));
    this.viewer.room = this.mine?.kind === "withdraw" ? ROOM_TO_WITHDRAW : 0;
    this.viewer.redraw();
    board.select(`team/${this.selected}`);
    put(board.over, [...new Set(this.targets)].map((name) => this.#tally(name)));
    keepingFocus(
      this.panel,
      () => put(this.panel, controls(this)),
      () => this.panel.querySelector(".main") ?? this.panel,
    );
  }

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

  async select(name) {
    Object.assign(this, { selected: name, reach: null, refusal: null });
    this.render();
    if (!name || this.correcting || this.mine?.kind !== "charge") return;
    const { seq } = this.state;
    const reach = await api(`${assaultPath(this.feed.id)}/reach?team=${encodeURIComponent(name)}`).catch(() => null);
    if (this.selected === name && this.state.seq === seq) {
      this.reach = reach;
      this.render();
    }
  }

  #mayMove(name) {
    if (!this.viewer.latest) return false;
    return this.correcting || (MOVING.includes(this.mine?.kind) && this.state.teams[name].side === this.mine.side);
  }

  #tap(name, at) {
    if (!this.viewer.latest) return;
    const team = name && Object.hasOwn(this.state.teams, name) ? this.state.teams[name] : null;
    const { mine, selected } = this;
    if (team && this.#mayMove(name) && (this.correcting || team.status !== "removed")) {
      return this.select(name === selected ? null : name);
    }
    if (team && mine?.kind === "allocate") {
      this.targets = [...this.targets, name].slice(-this.state.scorers.length);
      return this.render();
    }
    if (team && mine?.kind === "sacrifice" && team.side === mine.side) {
      return this.select(name === selected ? null : name);
    }
    if (!selected || mine?.kind === "sacrifice" && !this.correcting) return;
    if (team && mine?.kind === "charge") return this.send({ type: "charge", team: selected, enemy: name });
    if (team && mine?.kind === "take") return this.send({ type: "take", team: selected, enemy: name });
    if (at) this.#moveTo(selected, at);
  }

  async #moveTo(team, [x, y]) {
    const body = { team, at: [Math.round(x * 1000), Math.round(-y * 1000)], correct: this.correcting };
    try {
      const { command } = await api(`${assaultPath(this.feed.id)}/drop`, { body });
      await this.send(this.correcting ? { type: "ruling", command } : command);
    } catch (problem) {
      this.refuse(problem);
    }
  }

  refuse(problem, order) {
    this.refusal = { ...problem, order };
    this.render();
    this.panel.querySelector(".alert")?.scrollIntoView({ block: "nearest" });
  }

  /** Resolves to true if `order`, a command or notation, was played. A lost answer is asked for once more. */
  async send(order) {
    if (this.#busy) return;
    this.#busy = true;
    this.panel.setAttribute("aria-busy", "true");
    const body = { [typeof order === "string" ? "move" : "command"]: order, expect: this.state.seq, key: newKey() };
    const post = () => api(`${assaultPath(this.feed.id)}/commands?state=false`, { body, token: this.token });
    try {
      await post().catch((problem) => (problem.code === "offline" ? post() : Promise.reject(problem)));
      await this.feed.sync();
      this.viewer.goTo(Infinity);
      return true;
    } catch (problem) {
      if (problem.code === "stale") await this.feed.sync();
      this.viewer.goTo(Infinity);
      this.refuse(problem.code === "stale" ? { message: t("Someone else played first. Look again.") } : problem, order);
    } finally {
      this.#busy = false;
      this.panel.removeAttribute("aria-busy");
    }
  }
}
