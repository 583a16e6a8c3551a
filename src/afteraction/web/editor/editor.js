// The editor's state and gestures. The engine draws the table, measures it and snaps bases to contact.

import { h, present, put, s, targetOf } from "../common/dom.js";
import { asProblem, call } from "../common/engine.js";
import { keepingFocus, whenIdle } from "../common/fields.js";
import { Odds } from "../common/odds.js";
import { t } from "../common/translate.js";
import { Board, teamOf } from "../viewer/board.js";
import { ArmyCard } from "./army.js";
import { cards } from "./cards.js";
import { changeRules, hasGroup } from "./change-rules.js";
import { Draft, round } from "./draft.js";

/** @import { Creation, Edition, Preview, ProfileForm, ScenarioForm, Terms, TerrainForm } from "../engine.d.ts" */
/** @import { Box, Point } from "../viewer/board.js" */

/** @typedef {TerrainForm | { kind: "opening", points: Point[], building: TerrainForm }} Sketch */
/** @typedef {{ snap?: boolean, fit?: boolean, settled?: boolean }} PreviewRequest */
/**
 * @typedef {object} Settings
 * @property {boolean} [snap]
 * @property {number} [count]
 * @property {string} profile
 * @property {number} platoon
 * @property {Creation["dice"]} dice
 * @property {Record<string, boolean>} open Whether each card is unfolded.
 * @property {{ x?: number, y?: number }} [point] The corner that is being typed.
 */

const PREVIEW_MILLISECONDS = 40;

export class Editor {
  draft = new Draft();
  board = new Board();
  /** @type {string | null} */
  selected = null;
  /**
   * Terrain that is being drawn.
   * @type {Sketch | null}
   */
  sketch = null;
  /**
   * Where a photo lies on the board.
   * @type {Box | null}
   */
  photo = null;
  /** @type {Record<string, ProfileForm>} */
  profiles = {};
  /**
   * The rule sets, groups of rules and special rules that the engine has.
   * @type {Terms}
   */
  terms = { rule_sets: [], groups: {}, specials: [], editions: [] };
  odds = new Odds();
  army = new ArmyCard(this);
  /**
   * Choices on the page that are no part of the scenario.
   * @type {Settings}
   */
  settings = { snap: true, count: 3, profile: "rifle-mg", platoon: 0, dice: "table", open: {} };
  status = h("p", { class: "faint hint", "aria-live": "polite" });
  alert = h("p", { class: "alert ask", role: "status" });
  side = h("div", { class: "side" });
  /** @type {(PreviewRequest & { team: string | null })[]} */
  #wanted = [];
  /** @type {Promise<void> | null} */
  #previewing = null;

  constructor() {
    this.board.handlers = {
      tap: (key, at) => (this.sketch && at ? this.#trace(at) : key !== "turn" && this.select(teamOf(key))),
      canDrag: (key) => !this.sketch && (key === "turn" || Boolean(teamOf(key))),
      drag: (key, at) => this.#drag(teamOf(key), at),
      drop: (key, at) => this.#drag(teamOf(key), at, { dropped: true }),
    };
    this.board.svg.addEventListener("keydown", (event) => this.#key(event));
  }

  get team() {
    return this.draft.team(this.selected);
  }

  /** What the scenario's rule set has in its revision; unknown until the engine has said. */
  get edition() {
    return this.#edition(this.draft.scenario.rules, this.draft.scenario.revision);
  }

  /**
   * Whether these rules have a group, be it turned on or off.
   * @param {string} group
   */
  has(group) {
    return Boolean(this.edition && hasGroup(this.edition, group));
  }

  /**
   * Whether these rules take a key, a kind of ground or a status.
   * @param {unknown} name
   */
  plays(name) {
    return Boolean(this.edition && !this.edition.not_played.includes(String(name)));
  }

  /**
   * By default the first rule set, and its newest revision.
   * @param {string | undefined} rules
   * @param {number | null | undefined} revision
   */
  #edition(rules, revision) {
    const own = this.terms.editions.filter((one) => one.rules === (rules ?? this.terms.rule_sets[0]));
    return own.find((one) => one.revision === revision) ?? own.at(-1);
  }

  /** @param {string | null} id */
  select(id) {
    this.selected = id;
    this.changed();
  }

  /**
   * After any edit. With `fit`, the view takes in the whole table.
   * @param {{ snap?: boolean, fit?: boolean }} [options]
   */
  changed({ snap = false, fit = false } = {}) {
    this.draft.save();
    this.#drawCards();
    return this.#preview({ snap, fit, settled: true });
  }

  async loadProfiles() {
    this.terms = await call("terms", {});
    this.profiles = await this.#profilesOf(present(this.edition));
    this.#drawCards();
  }

  /**
   * @param {Edition} edition
   * @returns {Promise<Record<string, ProfileForm>>}
   */
  #profilesOf({ rules, revision }) {
    return call("profiles", { rules, revision, units: this.draft.scenario.units });
  }

  /** @param {ScenarioForm} scenario */
  async replace(scenario) {
    this.selected = null;
    this.sketch = null;
    this.draft.scenario = scenario;
    await Promise.all([this.changed({ fit: true }), this.loadProfiles()]);
  }

  /**
   * @param {string | undefined} rules
   * @param {number | undefined} revision
   */
  async setRules(rules, revision) {
    const edition = present(this.#edition(rules, revision));
    changeRules(this.draft, edition, this.terms, await this.#profilesOf(edition));
    await this.replace(this.draft.scenario);
  }

  /** @param {{ message: string }} problem */
  fail(problem) {
    put(this.alert, problem.message);
    this.alert.scrollIntoView({ block: "nearest" });
  }

  #drawCards() {
    whenIdle(() => keepingFocus(this.side, () => put(this.side, cards(this))));
  }

  /** @param {Point} at */
  #trace(at) {
    this.sketch?.points.push(this.draft.place(at));
    this.changed();
  }

  /**
   * Move the team named, or with none turn the selected one to face `at`.
   * @param {string | null} id
   * @param {Point} at
   * @param {{ dropped?: boolean }} [options]
   */
  #drag(id, at, { dropped = false } = {}) {
    this.selected = id ?? this.selected;
    const { draft } = this;
    const team = present(this.team);
    const [x, y] = draft.spot(present(team.at));
    if (id) team.at = draft.place(at);
    else {
      const degrees = (Math.atan2(at[0] - x, y - at[1]) * 180) / Math.PI;
      team.facing = (Math.round(degrees / 5) * 5 + 360) % 360;
    }
    const snap = Boolean(id) && this.settings.snap;
    if (dropped) this.#preview({ snap, settled: true }).then(() => this.board.restore(`team/${this.selected}`));
    else this.#preview({ snap });
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const id = teamOf(targetOf(event).dataset.key);
    const step = ((event.shiftKey ? 10 : 1) * 2.54) / this.draft.unit;
    /** @type {Record<string, [dx: number, dy: number, turn: number] | undefined>} */
    const moves = {
      ArrowLeft: [-step, 0, 0],
      ArrowRight: [step, 0, 0],
      ArrowUp: [0, step, 0],
      ArrowDown: [0, -step, 0],
      KeyQ: [0, 0, -15],
      KeyE: [0, 0, 15],
    };
    const move = moves[event.code];
    if (!id || !move || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const team = present(this.draft.team(id));
    const [x, y] = present(team.at);
    const [dx, dy, turn] = move;
    if (turn) team.facing = ((team.facing ?? 0) + turn + 360) % 360;
    else team.at = [round(x + dx), round(y + dy)];
    this.select(team.id);
  }

  /**
   * One request at a time, and only the newest of those that wait; but a team that was dropped is always snapped.
   * @param {PreviewRequest} request
   */
  #preview(request) {
    const fit = request.fit || this.#wanted.some((earlier) => earlier.fit);
    const drops = this.#wanted.filter((earlier) => earlier.settled && earlier.snap);
    this.#wanted = [...drops, { ...request, fit, team: this.selected }];
    return (this.#previewing ??= this.#work().finally(() => (this.#previewing = null)));
  }

  async #work() {
    while (this.#wanted.length) {
      const request = present(this.#wanted.shift());
      const team = this.draft.team(request.team);
      const at = team?.at;
      try {
        const { scenario } = this.draft;
        const preview = await call("preview", { scenario, team: team?.id, snap: Boolean(request.snap) });
        if (request.settled && request.snap && team && team.at === at && preview.at) team.at = preview.at;
        this.#show(preview, request);
      } catch (problem) {
        put(this.alert, asProblem(problem).message);
      }
      if (!request.settled) await new Promise((done) => setTimeout(done, PREVIEW_MILLISECONDS));
      else {
        this.draft.save();
        if (request.snap || !this.#wanted.length) this.#drawCards();
      }
    }
  }

  /**
   * @param {Preview} preview
   * @param {PreviewRequest} request
   */
  #show({ layers, legend, pieces, box, distances, fault, warnings, handle }, { fit }) {
    const { board, draft, team, sketch } = this;
    board.setUp(layers, legend);
    board.show(new Map(Object.entries(pieces)), this.photo ?? box, { glide: false });
    if (fit) board.fit();
    board.hold();
    board.select(`team/${this.selected}`);
    const manned = draft.scenario.platoons.every((platoon) => platoon.teams.length);
    put(this.alert, manned ? fault ?? warnings.join(" ") : t("Add some teams to each platoon."));
    put(
      this.status,
      distances || t("Drag a team to move it, and its handle to turn it. By keyboard: the arrows, Q and E."),
    );
    const spots = sketch?.points.map((point) => draft.spot(point)) ?? [];
    put(
      board.over,
      s("polyline", { class: "sketch", points: spots.join(" ") }),
      spots.map(([cx, cy]) => s("circle", { class: "sketch", cx, cy, r: 2 })),
      team && handle && !sketch && this.#handle(handle),
    );
  }

  /** @param {Point} at */
  #handle(at) {
    return s(
      "g",
      { "data-key": "turn", transform: `translate(${at.join(" ")})` },
      s("title", {}, t("Turn")),
      s("circle", { r: 13, fill: "transparent" }),
      s("circle", { class: "handle", r: 7 }),
      s("path", { class: "handle", d: "M3.5 1a3.6 3.6 0 1 1-1-3.5M3-5v3H0" }),
    );
  }
}
