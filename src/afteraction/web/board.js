// The table. It draws the pieces that the engine sends, and reports what is pointed at, in millimetres.

import { build, h, iconButton, put, s } from "./dom.js";
import { t } from "./words.js";

const PLUS = "M7 2h2v5h5v2H9v5H7V9H2V7h5Z";
const MINUS = "M2 7h12v2H2Z";
const FIT = "M1 1h5v2H3v3H1Zm9 0h5v5h-2V3h-3ZM1 10h2v3h3v2H1Zm12 0h2v5h-5v-2h3Z";
const TAP_PIXELS = 6;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STEP_MILLIMETRES = 2.54;

const placeOf = (element) => element.getAttribute("transform").match(/-?[\d.]+(e-?\d+)?/g).map(Number);

export class Board {
  /** Set by a page that lets people play or edit: tap(key, at), canDrag(key), drag(key, at), drop(key, at). */
  hands = null;
  /** Whether the arrows carry the selected team, for Enter to drop. */
  carrying = false;
  #layers = new Map();
  #shown = new Map();
  #pointers = new Map();
  #home = [0, 0, 100, 100];
  #view = null;
  #gesture = null;
  #carried = null;
  #legend = h("div", { class: "legend" });

  constructor() {
    this.under = s("g");
    this.over = s("g");
    this.svg = s("svg", {
      class: "table",
      role: "group",
      "aria-label": t("The table"),
      onpointerdown: (event) => this.#down(event),
      onpointermove: (event) => this.#move(event),
      onpointerup: (event) => this.#up(event, true),
      onpointercancel: (event) => this.#up(event, false),
      onkeydown: (event) => this.#key(event),
      onfocusout: () => this.#putBack(),
    });
    this.svg.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    const zoom = h(
      "div",
      { class: "zoom" },
      iconButton(PLUS, t("Zoom in"), () => this.zoom(1 / 1.4)),
      iconButton(MINUS, t("Zoom out"), () => this.zoom(1.4)),
      iconButton(FIT, t("Show the whole table"), () => this.fit()),
    );
    this.element = h("div", { class: "board" }, this.svg, zoom, this.#legend);
  }

  setUp(layers, legend) {
    if (!this.#layers.size) {
      for (const name of layers) this.#layers.set(name, s("g", { "data-layer": name }));
      put(this.svg, this.under, [...this.#layers.values()], this.over);
    }
    const swatch = (style) =>
      s(
        "svg",
        { viewBox: "0 0 14 9" },
        s("rect", { class: `swatch key-${style}`, x: 0.5, y: 0.5, width: 13, height: 8 }),
      );
    put(this.#legend, Object.entries(legend).map(([style, words]) => h("span", {}, swatch(style), words)));
  }

  /** `pieces` maps "LAYER/NAME" to a shape. Only those that changed are built again. */
  show(pieces, box, { glide = true } = {}) {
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
    this.#look(this.#view);
  }

  #draw(key, shape, old, glide) {
    const element = build(shape);
    element.dataset.key = key;
    if (this.hands && element.classList.contains("team")) {
      element.setAttribute("role", "button");
      element.setAttribute("tabindex", "0");
    }
    if (this.#carried?.key === key) this.#putBack();
    const focused = old?.element === document.activeElement;
    if (old) old.element.replaceWith(element);
    else this.#layers.get(key.slice(0, key.indexOf("/"))).append(element);
    if (focused) element.focus({ preventScroll: true });
    this.#shown.set(key, { shape, element });
    if (glide && old && /^(team|badge)\//.test(key) && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
      const [from, to] = [old.element, element].map((one) => `translate(${placeOf(one).join("px,")}px)`);
      if (from !== to) element.animate({ transform: [from, to] }, { duration: 260, easing: "ease-out" });
    }
  }

  select(chosen) {
    for (const [key, { element }] of this.#shown) {
      if (element.matches("[role=button]")) element.setAttribute("aria-pressed", String(key === chosen));
    }
  }

  /** Put a dragged piece back where the engine last drew it. */
  restore(key) {
    const piece = this.#shown.get(key);
    if (piece) this.#place(key, piece.shape[1].transform);
  }

  /** A team's badges lie in a layer of their own, and go where it goes. */
  #place(key, transform) {
    for (const part of [key, key.replace(/^team\//, "badge/")]) {
      this.#shown.get(part)?.element.setAttribute("transform", transform);
    }
  }

  get view() {
    return this.#view ?? this.#home;
  }

  fit(box = this.#home) {
    this.#home = box;
    this.#look(null);
  }

  /** Stop following the boxes that come with the pieces. */
  hold() {
    this.#look(this.view);
  }

  zoom(factor, about) {
    const [x, y, width, height] = this.view;
    const [cx, cy] = about ?? [x + width / 2, y + height / 2];
    const by = Math.min(Math.max(factor, 40 / width), 10000 / width);
    this.#look([cx + (x - cx) * by, cy + (y - cy) * by, width * by, height * by]);
  }

  #look(view) {
    this.#view = view;
    this.svg.setAttribute("viewBox", this.view.join(" "));
  }

  #at({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    return [x, y];
  }

  #wheel(event) {
    event.preventDefault();
    this.zoom(event.deltaY > 0 ? 1.12 : 1 / 1.12, this.#at(event));
  }

  #key(event) {
    const { target } = event;
    const [key, arrow, carried] = [target.dataset.key, ARROWS[event.key], this.#carried];
    if (!key) return;
    if (event.key === "Escape") return this.#putBack();
    if (event.key === "Enter" || event.key === " ") {
      this.#carried = null;
      if (carried) this.hands.drop(key, carried.to);
      else this.hands?.tap(key, null);
    } else if (arrow && this.carrying && target.matches("[aria-pressed=true]") && this.hands.canDrag(key)) {
      const step = STEP_MILLIMETRES * (event.shiftKey ? 10 : 1);
      this.#carried = { key, to: placeOf(target).map((value, axis) => value + arrow[axis] * step) };
      this.#place(key, `translate(${this.#carried.to.join(" ")})`);
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }

  #putBack() {
    this.restore(this.#carried?.key);
    this.#carried = null;
  }

  #down(event) {
    if (event.button) return;
    this.svg.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, event);
    if (this.#pointers.size > 1) {
      if (this.#gesture?.grip) this.restore(this.#gesture.key);
      this.#gesture = { moved: true, pinch: true };
      return;
    }
    this.#putBack();
    const element = event.target.closest("[data-key]");
    const [key, at] = [element?.dataset.key, this.#at(event)];
    const centre = key && this.hands?.canDrag(key) ? placeOf(element) : null;
    this.#gesture = { key, at, first: event, grip: centre && [centre[0] - at[0], centre[1] - at[1]], moved: false };
  }

  #move(event) {
    const [gesture, last] = [this.#gesture, this.#pointers.get(event.pointerId)];
    if (!gesture || !last) return;
    this.#pointers.set(event.pointerId, event);
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    if (gesture.pinch) {
      const other = [...this.#pointers.values()].find((one) => one !== event);
      if (other) this.zoom(apart(last, other) / (apart(event, other) || 1), this.#at(other));
      return;
    }
    gesture.moved ||= apart(event, gesture.first) > TAP_PIXELS;
    if (!gesture.moved) return;
    const at = this.#at(event);
    if (gesture.grip) {
      gesture.to = [at[0] + gesture.grip[0], at[1] + gesture.grip[1]];
      this.#place(gesture.key, `translate(${gesture.to.join(" ")})`);
      this.hands.drag?.(gesture.key, gesture.to);
    } else {
      const [x, y, width, height] = this.view;
      this.#look([x + gesture.at[0] - at[0], y + gesture.at[1] - at[1], width, height]);
    }
  }

  #up(event, meant) {
    const gesture = this.#gesture;
    this.#pointers.delete(event.pointerId);
    if (!gesture || this.#pointers.size) return;
    this.#gesture = null;
    if (gesture.to && meant) this.hands.drop(gesture.key, gesture.to);
    else if (gesture.to) this.restore(gesture.key);
    else if (meant && !gesture.moved) this.hands?.tap(gesture.key, gesture.at);
  }
}
