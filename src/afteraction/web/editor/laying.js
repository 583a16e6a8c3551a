// Lay a whole platoon along a line that is dragged on the table. The engine spaces the teams and turns them.

import { s } from "../common/dom.js";
import { call } from "../common/engine.js";

/** @import { Editor } from "./editor.js" */
/** @import { PlatoonForm } from "../engine.d.ts" */
/** @import { Point } from "../viewer/board.js" */

const SHORTEST_PIXELS = 12;
const EVERYWHERE = { x: -1e5, y: -1e5, width: 2e5, height: 2e5 };

export class Laying {
  #editor;
  /** @type {{ id: string, fill: (platoon: PlatoonForm) => void } | null} */
  #waiting = null;
  /** @type {PointerEvent | null} */
  #first = null;
  /**
   * The last platoon that had no enemy to face, as it was laid.
   * @type {{ id: string, ends: Point[], teams: string } | null}
   */
  #unopposed = null;
  #line = s("polyline", { class: "sketch" });
  /** It lies over the whole table, so that the drag neither pans nor moves a team. */
  element = s(
    "g",
    {
      class: "laying",
      onpointerdown: (event) => this.#down(event),
      onpointermove: (event) => this.#move(event),
      onpointerup: (event) => this.#up(event),
      onpointercancel: () => this.#letGo(),
    },
    s("rect", EVERYWHERE),
    this.#line,
  );

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
  }

  /** The one that waits for its line. */
  get platoon() {
    return this.#platoon(this.#waiting?.id);
  }

  /**
   * @param {PlatoonForm} platoon
   * @param {(platoon: PlatoonForm) => void} fill Gives it teams, if it has none when the line is drawn.
   */
  begin(platoon, fill) {
    this.#waiting = platoon === this.platoon ? null : { id: platoon.id, fill };
    this.#editor.draft.finishSketch();
    this.#editor.select(null);
    this.#editor.showBoard();
  }

  stop() {
    this.#waiting = null;
    this.#letGo();
  }

  /** @param {string | undefined} id */
  #platoon(id) {
    return this.#editor.draft.scenario.platoons.find((platoon) => platoon.id === id);
  }

  #letGo() {
    this.#first = null;
    this.#line.removeAttribute("points");
  }

  /** @param {PointerEvent} event */
  #down(event) {
    event.stopPropagation();
    if (event.button || !event.isPrimary) return this.#letGo();
    this.element.setPointerCapture(event.pointerId);
    this.#first = event;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const { camera } = this.#editor.board;
    if (this.#first) this.#line.setAttribute("points", `${camera.at(this.#first)} ${camera.at(event)}`);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const first = this.#first;
    const { platoon } = this;
    this.#letGo();
    if (!first || !platoon) return;
    if (Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < SHORTEST_PIXELS) return;
    if (!platoon.teams.length) this.#waiting?.fill(platoon);
    this.stop();
    const { camera } = this.#editor.board;
    const ends = [camera.at(first), camera.at(event)];
    this.#editor.edit(() => this.#lay(platoon, ends).finally(() => this.#editor.changed()));
  }

  /**
   * A platoon that was laid before it had an enemy is turned to face this one, unless it has been changed since.
   * @param {PlatoonForm} platoon
   * @param {Point[]} ends
   */
  async #lay(platoon, ends) {
    const earlier = this.#unopposed;
    const other = this.#platoon(earlier?.id);
    await this.#place(platoon, ends);
    if (other && other !== platoon && JSON.stringify(other.teams) === earlier?.teams) {
      await this.#place(other, earlier.ends);
    }
    const opposed = this.#editor.draft.scenario.platoons.some(({ side, teams }) =>
      side !== platoon.side && teams.length
    );
    this.#unopposed = opposed ? null : { id: platoon.id, ends, teams: JSON.stringify(platoon.teams) };
  }

  /**
   * @param {PlatoonForm} platoon
   * @param {Point[]} ends
   */
  async #place(platoon, ends) {
    const { draft } = this.#editor;
    const [start, end] = ends.map((spot) => draft.place(spot));
    const line = { platoon: platoon.id, start, end };
    const { laid = [] } = await call("preview", { scenario: draft.plain(), snap: false, line });
    for (const { id, at, facing } of laid) Object.assign(draft.team(id) ?? {}, { at, facing });
  }
}
