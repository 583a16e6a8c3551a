// The table. It draws the pieces that the engine sends, and reports what is pointed at, in millimetres.

import { build, h, iconButton, present, put, s, targetOf } from "../common/dom.js";
import { t } from "../common/translate.js";
import { following, grown, holds } from "./following.js";

/** @import { Shape } from "../engine.d.ts" */
/** @import { Pieces } from "./recording.js" */

/** @typedef {[x: number, y: number]} Point */
/** @typedef {[x: number, y: number, width: number, height: number]} Box */
/**
 * @typedef {object} Handlers
 * @property {(key: string | undefined, at: Point | null) => unknown} tap
 * @property {(key: string) => boolean} canDrag
 * @property {(key: string, at: Point) => unknown} drag
 * @property {(key: string, at: Point) => unknown} drop
 */
/**
 * @typedef {object} Focus What to keep in sight, on a table too large to be read whole.
 * @property {string[]} teams The most important first.
 * @property {string[]} [pieces] The keys of any that must be seen, whatever it takes.
 * @property {number} [room] Millimetres round the first team.
 */
/**
 * @typedef {object} Gesture
 * @property {PointerEvent} first
 * @property {Point} at Where it began.
 * @property {boolean} moved
 * @property {boolean} [pinch]
 * @property {string} [key] The piece under it.
 * @property {{ key: string, offset: Point, to?: Point }} [grip] The piece that it drags.
 */

const PLUS = "M7 2h2v5h5v2H9v5H7V9H2V7h5Z";
const MINUS = "M2 7h12v2H2Z";
const FIT = "M1 1h5v2H3v3H1Zm9 0h5v5h-2V3h-3ZM1 10h2v3h3v2H1Zm12 0h2v5h-5v-2h3Z";
const FOLLOW = "M7 0h2v4H7Zm0 12h2v4H7ZM0 7h4v2H0Zm12 0h4v2h-4ZM8 5.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5Z";
const ZOOM_STEP = 1.4;
const PAN_STEP = 0.15; // of the view
const TAP_PIXELS = 6;
/** In play a team has one move, so a drag that ends this near its start is taken for a slip of the finger. */
const SLIP_PIXELS = 14;
/** @type {Record<string, Point | undefined>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STEP_MILLIMETRES = 2.54;

/**
 * @param {Element} element
 * @returns {Point}
 */
function placeOf(element) {
  const [x, y] = present(element.getAttribute("transform")?.match(/-?[\d.]+(e-?\d+)?/g)).map(Number);
  return [x, y];
}

/**
 * @param {PointerEvent} a
 * @param {PointerEvent} b
 */
const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/**
 * The team that a piece stands for, if any.
 * @param {string | undefined} key
 */
export const teamOf = (key) => (key && /^(team|past)\//.test(key) ? key.slice(key.indexOf("/") + 1) : null);

/**
 * A patch of one of the table's styles, as the key shows it.
 * @param {string} style
 */
export const swatch = (style) =>
  s(
    "svg",
    { class: "patch", viewBox: "0 0 14 9", "aria-hidden": "true" },
    s("rect", { class: `swatch key-${style}`, x: 0.5, y: 0.5, width: 13, height: 8 }),
  );

export class Board {
  /**
   * Set by a page that lets people play or edit.
   * @type {Handlers | null}
   */
  handlers = null;
  /** Whether the arrows carry the selected team, for Enter to drop. */
  carrying = false;
  /** @type {Map<string, SVGGElement>} */
  #layers = new Map();
  /** @type {Map<string, { shape: Shape, element: SVGElement }>} */
  #shown = new Map();
  /** @type {Map<number, PointerEvent>} */
  #pointers = new Map();
  /** @type {Box} */
  #home = [0, 0, 100, 100];
  /** @type {Box | null} */
  #view = null;
  /** @type {Focus | null} */
  #focus = null;
  #chosen = "";
  #follows = true;
  /**
   * The part of the table that following has led to.
   * @type {Box | null}
   */
  #followed = null;
  #followButton = iconButton(FOLLOW, t("Follow the action"), () => this.follow());
  /** After a click on the ground, the arrows stay the timeline's. */
  #tabbedTo = false;
  /** @type {Gesture | null} */
  #gesture = null;
  /** @type {{ key: string, to: Point } | null} */
  #carried = null;
  #legend = h("div", { class: "legend" });

  constructor() {
    this.under = s("g");
    this.over = s("g");
    this.svg = s("svg", {
      class: "table",
      role: "group",
      tabindex: 0,
      "aria-description": t("Arrows pan, + and − zoom, 0 shows the whole table and F follows the action."),
      "aria-label": t("The table"),
      onpointerdown: (event) => this.#down(event),
      onpointermove: (event) => this.#move(event),
      onpointerup: (event) => this.#up(event, true),
      onpointercancel: (event) => this.#up(event, false),
      onkeydown: (event) => this.#key(event),
      onfocusin: (event) => this.#focused(targetOf(event)),
      onfocusout: () => this.#putBack(),
    });
    this.svg.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    const zoom = h(
      "div",
      { class: "zoom" },
      iconButton(PLUS, t("Zoom in"), () => this.zoom(1 / ZOOM_STEP)),
      iconButton(MINUS, t("Zoom out"), () => this.zoom(ZOOM_STEP)),
      iconButton(FIT, t("Show the whole table"), () => this.fit()),
      this.#followButton,
    );
    this.#followButton.hidden = true;
    this.element = h("div", { class: "board" }, this.svg, zoom, this.#legend);
    new ResizeObserver(() => {
      this.#followed = null;
      this.#aim();
    }).observe(this.element);
  }

  /**
   * @param {string[]} layers
   * @param {Record<string, string>} legend
   */
  setUp(layers, legend) {
    if (!this.#layers.size) {
      for (const name of layers) this.#layers.set(name, s("g", { "data-layer": name }));
      put(this.svg, this.under, [...this.#layers.values()], this.over);
    }
    put(
      this.#legend,
      Object.entries(legend).map(([style, words]) => h("span", { "data-style": style }, swatch(style), words)),
    );
  }

  /**
   * `pieces` maps "LAYER/NAME" to a shape. Only those that changed are built again.
   * @param {Pieces} pieces
   * @param {Box} box
   * @param {{ glide?: boolean, focus?: Focus }} [options]
   */
  show(pieces, box, { glide = true, focus } = {}) {
    for (const [key, { element }] of this.#shown) {
      if (!pieces.has(key)) {
        element.remove();
        this.#shown.delete(key);
      }
    }
    for (const [key, shape] of pieces) {
      const old = this.#shown.get(key);
      if (old?.shape !== shape && !(old && JSON.stringify(old.shape) === JSON.stringify(shape))) {
        this.#draw(key, shape, old, glide);
      }
    }
    if (box) this.#home = box;
    this.#focus = focus ?? null;
    this.#followButton.hidden = !focus;
    this.#aim();
  }

  /**
   * @param {string} key
   * @param {Shape} shape
   * @param {{ element: SVGElement } | undefined} old
   * @param {boolean} glide
   */
  #draw(key, shape, old, glide) {
    const element = build(shape);
    element.dataset.key = key;
    if (this.handlers && element.classList.contains("team")) {
      element.setAttribute("role", "button");
      element.setAttribute("tabindex", "0");
    }
    if (this.#carried?.key === key) this.#putBack();
    const focused = old?.element === document.activeElement;
    if (old) old.element.replaceWith(element);
    else present(this.#layers.get(key.slice(0, key.indexOf("/")))).append(element);
    if (focused) element.focus({ preventScroll: true });
    this.#shown.set(key, { shape, element });
    if (glide && old && /^(team|badge)\//.test(key) && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
      const [from, to] = [old.element, element].map((one) => `translate(${placeOf(one).join("px,")}px)`);
      if (from !== to) element.animate({ transform: [from, to] }, { duration: 260, easing: "ease-out" });
    }
  }

  /** @param {string} chosen */
  select(chosen) {
    for (const [key, { element }] of this.#shown) {
      if (element.matches("[role=button]")) element.setAttribute("aria-pressed", String(key === chosen));
    }
    this.#chosen = chosen;
    this.#aim();
  }

  /**
   * Put a dragged piece back where the engine last drew it.
   * @param {string} key
   */
  restore(key) {
    const piece = this.#shown.get(key);
    if (piece) this.#place(key, String(piece.shape[1].transform));
  }

  /**
   * A team's badges lie in a layer of their own, and go where it goes.
   * @param {string} key
   * @param {string} transform
   */
  #place(key, transform) {
    for (const part of [key, key.replace(/^team\//, "badge/")]) {
      this.#shown.get(part)?.element.setAttribute("transform", transform);
    }
  }

  get view() {
    return this.#view ?? this.#followed ?? this.#home;
  }

  /** @param {Box} [box] */
  fit(box = this.#home) {
    this.#home = box;
    this.#look(null);
  }

  /** Keep the action in sight, until the person next pans or zooms. */
  follow() {
    this.#follows = true;
    this.#view = null;
    this.#followed = null;
    this.#aim();
  }

  /** Stop following the boxes that come with the pieces. */
  hold() {
    this.#look(this.view);
  }

  /**
   * @param {number} factor
   * @param {Point} [about]
   */
  zoom(factor, about) {
    const [x, y, width, height] = this.view;
    const [cx, cy] = about ?? [x + width / 2, y + height / 2];
    const by = Math.min(Math.max(factor, 40 / width), 10000 / width);
    this.#look([cx + (x - cx) * by, cy + (y - cy) * by, width * by, height * by]);
  }

  /** @param {Box | null} view */
  #look(view) {
    this.#follows = false;
    this.#view = view;
    this.#followed = null;
    this.#aim();
  }

  /** The table never follows the action from under a finger. */
  #aim() {
    if (this.#follows && this.#focus && !this.#gesture) this.#followed = this.#action(this.#focus);
    this.#followButton.setAttribute("aria-pressed", String(this.#follows));
    this.svg.setAttribute("viewBox", this.view.join(" "));
  }

  /**
   * A team that the person has picked comes before any other.
   * @param {Focus} focus
   */
  #action({ teams, pieces = [], room = 0 }) {
    const picked = this.#boxesOf([this.#chosen]);
    const wanted = picked.length
      ? picked
      : this.#boxesOf(teams.flatMap((id) => [`team/${id}`, `past/${id}`, `past/from ${id}`]));
    const needed = [...wanted.slice(0, 1).map((box) => grown(box, room)), ...this.#boxesOf(pieces)];
    const screen = this.svg.getBoundingClientRect();
    const others = () => this.#boxesOf([...this.#shown.keys()].filter(teamOf));
    return following({ screen, whole: this.#home, needed, wanted, others, before: this.#followed });
  }

  /**
   * Of those pieces that are drawn. One that glides counts where it will stop.
   * @param {string[]} keys
   * @returns {Box[]}
   */
  #boxesOf(keys) {
    return keys.flatMap((key) => {
      const element = /** @type {SVGGraphicsElement | undefined} */ (this.#shown.get(key)?.element);
      if (!element || !this.svg.isConnected) return [];
      if (element.classList.contains("team")) {
        const [x, y] = placeOf(element);
        const own = element.getBBox();
        return [[x + own.x, y + own.y, own.width, own.height]];
      }
      return [this.#boxUnder(element)];
    });
  }

  /**
   * @param {Element} element
   * @returns {Box}
   */
  #boxUnder(element) {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const [x, y] = this.#at({ clientX: left, clientY: top });
    const [farX, farY] = this.#at({ clientX: right, clientY: bottom });
    return [x, y, farX - x, farY - y];
  }

  /** @param {HTMLElement | SVGElement} target */
  #focused(target) {
    this.#tabbedTo = target.matches(":focus-visible");
    if (this.#tabbedTo && target.dataset.key) this.#reveal(target.dataset.key);
  }

  /**
   * Bring a piece into sight, as the keyboard can reach one that is not.
   * @param {string} key
   */
  #reveal(key) {
    const [box] = this.#boxesOf([key]);
    if (!box || holds(this.#boxUnder(this.svg), box)) return;
    const [, , width, height] = this.view;
    const centred = grown(box, (width - box[2]) / 2, (height - box[3]) / 2);
    if (this.#followed) this.#followed = centred;
    else this.#view = centred;
    this.svg.setAttribute("viewBox", centred.join(" "));
  }

  /**
   * Whether the key was one that moves the view.
   * @param {KeyboardEvent} event
   */
  #steer(event) {
    const arrow = event.target === this.svg && this.#tabbedTo && ARROWS[event.key];
    const [x, y, width, height] = this.view;
    if (event.altKey || event.ctrlKey || event.metaKey) return false;
    if (arrow) this.#look([x + arrow[0] * width * PAN_STEP, y + arrow[1] * height * PAN_STEP, width, height]);
    else if (event.key === "+" || event.key === "=") this.zoom(1 / ZOOM_STEP);
    else if (event.key === "-") this.zoom(ZOOM_STEP);
    else if (event.key === "0") this.fit();
    else if (event.code === "KeyF" && this.#focus) this.follow();
    else return false;
    return true;
  }

  /**
   * @param {{ clientX: number, clientY: number }} event
   * @returns {Point}
   */
  #at({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(present(this.svg.getScreenCTM()).inverse());
    return [x, y];
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    this.zoom(event.deltaY > 0 ? 1.12 : 1 / 1.12, this.#at(event));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const target = targetOf(event);
    const { key } = target.dataset;
    const arrow = ARROWS[event.key];
    const carried = this.#carried;
    if (this.#steer(event)) {
      event.preventDefault();
      return event.stopPropagation();
    }
    if (!key) return;
    if (event.key === "Escape") return this.#putBack();
    if (event.key === "Enter" || event.key === " ") {
      this.#carried = null;
      if (carried) this.handlers?.drop(key, carried.to);
      else this.handlers?.tap(key, null);
    } else if (arrow && this.carrying && target.matches("[aria-pressed=true]") && this.handlers?.canDrag(key)) {
      const step = STEP_MILLIMETRES * (event.shiftKey ? 10 : 1);
      const [x, y] = placeOf(target);
      this.#carried = { key, to: [x + arrow[0] * step, y + arrow[1] * step] };
      this.#place(key, `translate(${this.#carried.to.join(" ")})`);
      this.#reveal(key);
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }

  #putBack() {
    if (this.#carried) this.restore(this.#carried.key);
    this.#carried = null;
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button) return;
    this.svg.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, event);
    if (this.#pointers.size > 1) {
      if (this.#gesture?.grip) this.restore(this.#gesture.grip.key);
      this.#gesture = { first: event, at: this.#at(event), moved: true, pinch: true };
      return;
    }
    this.#putBack();
    const element = /** @type {SVGElement | null} */ (targetOf(event).closest("[data-key]"));
    const key = element?.dataset.key;
    const at = this.#at(event);
    this.#gesture = { key, at, first: event, moved: false };
    if (key && this.handlers?.canDrag(key)) {
      const [x, y] = placeOf(element);
      this.#gesture.grip = { key, offset: [x - at[0], y - at[1]] };
    }
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const gesture = this.#gesture;
    const last = this.#pointers.get(event.pointerId);
    if (!gesture || !last) return;
    this.#pointers.set(event.pointerId, event);
    if (gesture.pinch) {
      const other = [...this.#pointers.values()].find((one) => one !== event);
      if (other) this.zoom(apart(last, other) / (apart(event, other) || 1), this.#at(other));
      return;
    }
    gesture.moved ||= apart(event, gesture.first) > (this.carrying ? SLIP_PIXELS : TAP_PIXELS);
    if (!gesture.moved) return;
    const at = this.#at(event);
    const { grip } = gesture;
    if (grip) {
      grip.to = [at[0] + grip.offset[0], at[1] + grip.offset[1]];
      this.#place(grip.key, `translate(${grip.to.join(" ")})`);
      this.handlers?.drag(grip.key, grip.to);
    } else {
      const [x, y, width, height] = this.view;
      this.#look([x + gesture.at[0] - at[0], y + gesture.at[1] - at[1], width, height]);
    }
  }

  /**
   * @param {PointerEvent} event
   * @param {boolean} meant
   */
  #up(event, meant) {
    const gesture = this.#gesture;
    this.#pointers.delete(event.pointerId);
    if (!gesture || this.#pointers.size) return;
    this.#gesture = null;
    const { grip } = gesture;
    const slipped = this.carrying && apart(event, gesture.first) <= SLIP_PIXELS;
    if (grip?.to && meant && !slipped) this.handlers?.drop(grip.key, grip.to);
    else if (grip?.to) this.restore(grip.key);
    else if (meant && !gesture.moved) this.handlers?.tap(gesture.key, gesture.at);
  }
}
