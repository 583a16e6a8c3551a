// Set up a table. The engine draws it, measures it and snaps bases to contact.

import { api, homeLink, switchLanguage } from "./api.js";
import { Board } from "./board.js";
import { h, put, s } from "./dom.js";
import { Draft, round } from "./draft.js";
import { cards } from "./editor-cards.js";
import { keepingFocus, whenIdle } from "./fields.js";
import { header } from "./header.js";
import { Odds } from "./odds.js";
import { t } from "./words.js";

const PREVIEW_MILLISECONDS = 40;

class Editor {
  draft = new Draft();
  board = new Board();
  selected = null;
  /** Terrain that is being drawn: { kind, points }; for an opening, with its `building`. */
  sketch = null;
  /** Where a photo lies on the board. */
  photo = null;
  profiles = {};
  /** The rule sets, groups of rules and special rules that the engine has. */
  terms = { rule_sets: [], groups: {}, specials: [] };
  odds = new Odds();
  /** Choices on the page that are no part of the scenario. */
  settings = { snap: true, count: 3, profile: "rifle-mg", platoon: 0, dice: "table", open: {} };
  status = h("p", { class: "faint hint", "aria-live": "polite" });
  alert = h("p", { class: "alert ask", role: "status" });
  side = h("div", { class: "side" });
  #wanted = [];
  #previewing = null;

  constructor() {
    const named = (key) => (/^(team|past)\//.test(key ?? "") ? key.slice(key.indexOf("/") + 1) : null);
    this.board.hands = {
      tap: (key, at) => (this.sketch && at ? this.#trace(at) : key !== "turn" && this.select(named(key))),
      canDrag: (key) => !this.sketch && (key === "turn" || Boolean(named(key))),
      drag: (key, at) => this.#drag(key === "turn" ? null : named(key), at),
      drop: (key, at) => this.#drag(key === "turn" ? null : named(key), at, true),
    };
    this.board.svg.addEventListener("keydown", (event) => this.#key(event));
  }

  get team() {
    return this.draft.team(this.selected);
  }

  select(id) {
    this.selected = id;
    this.changed();
  }

  /** After any edit. With `fit`, the view takes in the whole table. */
  changed({ snap = false, fit = false } = {}) {
    this.draft.save();
    this.#drawCards();
    return this.#preview({ snap, fit, settled: true });
  }

  async loadProfiles() {
    const { rules = "v3-core", units } = this.draft.scenario;
    [this.profiles, this.terms] = await Promise.all([
      api(`/profiles?rules=${rules}&units=${units}`),
      api("/editor/terms"),
    ]);
    this.#drawCards();
  }

  async replace(scenario) {
    Object.assign(this, { selected: null, sketch: null });
    this.draft.scenario = scenario;
    await Promise.all([this.changed({ fit: true }), this.loadProfiles()]);
  }

  async setRules(rules) {
    const { draft } = this;
    draft.setRules(rules, await api(`/profiles?rules=${rules}&units=${draft.scenario.units}`), this.terms.groups);
    await this.replace(draft.scenario);
  }

  fail(problem) {
    put(this.alert, problem.message);
    this.alert.scrollIntoView({ block: "nearest" });
  }

  #drawCards() {
    whenIdle(() => keepingFocus(this.side, () => put(this.side, cards(this))));
  }

  #trace(at) {
    this.sketch.points.push(this.draft.place(at));
    this.changed();
  }

  /** Move the team named, or with none turn the selected one to face `at`. */
  #drag(id, at, dropped) {
    this.selected = id ?? this.selected;
    const { team, draft } = this;
    const [x, y] = draft.spot(team.at);
    if (id) team.at = draft.place(at);
    else team.facing = (Math.round((Math.atan2(at[0] - x, y - at[1]) * 180) / Math.PI / 5) * 5 + 360) % 360;
    const snap = Boolean(id) && this.settings.snap;
    if (dropped) this.#preview({ snap, settled: true }).then(() => this.board.restore(`team/${this.selected}`));
    else this.#preview({ snap });
  }

  #key(event) {
    const team = this.draft.team(event.target.dataset.key?.replace(/^\w+\//, ""));
    const step = ((event.shiftKey ? 10 : 1) * 2.54) / this.draft.unit;
    const [dx, dy, turn] = {
      ArrowLeft: [-step, 0, 0],
      ArrowRight: [step, 0, 0],
      ArrowUp: [0, step, 0],
      ArrowDown: [0, -step, 0],
      KeyQ: [0, 0, -15],
      KeyE: [0, 0, 15],
    }[event.code] ?? [];
    if (!team || turn === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (turn) team.facing = ((team.facing ?? 0) + turn + 360) % 360;
    else team.at = [round(team.at[0] + dx), round(team.at[1] + dy)];
    this.select(team.id);
  }

  /** One request at a time, and only the newest of those that wait; but a team that was dropped is always snapped. */
  #preview(wish) {
    const fit = wish.fit || this.#wanted.some((earlier) => earlier.fit);
    const drops = this.#wanted.filter((earlier) => earlier.settled && earlier.snap);
    this.#wanted = [...drops, { ...wish, fit, team: this.selected }];
    return (this.#previewing ??= this.#work().finally(() => (this.#previewing = null)));
  }

  async #work() {
    while (this.#wanted.length) {
      const wish = this.#wanted.shift();
      const team = this.draft.team(wish.team);
      const at = team?.at;
      try {
        const preview = await api("/editor/preview", {
          body: { scenario: this.draft.scenario, team: team?.id, snap: Boolean(wish.snap) },
        });
        if (wish.settled && wish.snap && team?.at === at && preview.at) team.at = preview.at;
        this.#show(preview, wish);
      } catch (problem) {
        put(this.alert, problem.message);
      }
      if (!wish.settled) await new Promise((done) => setTimeout(done, PREVIEW_MILLISECONDS));
      else {
        this.draft.save();
        if (wish.snap || !this.#wanted.length) this.#drawCards();
      }
    }
  }

  #show({ layers, legend, pieces, box, distances, fault, handle }, { fit }) {
    const { board, draft, team, sketch } = this;
    board.setUp(layers, legend);
    board.show(new Map(Object.entries(pieces)), this.photo ?? box, { glide: false });
    if (fit) board.fit();
    board.hold();
    board.select(`team/${this.selected}`);
    const manned = draft.scenario.platoons.every((platoon) => platoon.teams.length);
    put(this.alert, manned ? fault : t("Add some teams to each platoon."));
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

export function open() {
  const editor = new Editor();
  document.title = t("Set up a table");
  put(
    document.body,
    h(
      "div",
      { class: "screen" },
      header(switchLanguage, homeLink(), h("h1", {}, document.title)),
      h("main", { class: "split" }, h("div", { class: "stage" }, editor.board.element, editor.status), editor.side),
    ),
  );
  editor.replace(editor.draft.scenario).catch((problem) => editor.fail(problem));
}
