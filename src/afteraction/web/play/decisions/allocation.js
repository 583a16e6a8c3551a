// Placing hits: a row for each, with its scorer and its target, filled by tapping teams or from its own list.

import { button, h, present, s } from "../../common/dom.js";
import { t } from "../../common/translate.js";
import { Slot } from "../slot.js";
import { Decision } from "./decision.js";

/** @import { Choice, HitToPlace } from "../../engine.d.ts" */
/** @import { Player } from "../player.js" */
/** @import { Answer } from "./decision.js" */

/** @param {Choice} choice */
const targetsOf = ({ command }) => (command.type === "allocate" ? command.targets.map(({ team }) => team) : []);

export class Allocation extends Decision {
  /**
   * The team that takes each hit placed so far, by the hit's number, the latest placed last.
   * @type {Map<number, string>}
   */
  #placed = new Map();
  /**
   * The hits that were placed by a tap, which did not say whose hit it was.
   * @type {Set<number>}
   */
  #tapped = new Set();
  #rows = new Slot();
  #clear = button(t("Clear"), () => this.#placeAll([]));

  /** @param {Player} player */
  constructor(player) {
    super(player);
    this.actions.append(this.#clear);
    this.actions.classList.add("fixed");
    this.form.append(this.#rows.element);
  }

  get #hits() {
    return present(this.player.showing.panel.hits);
  }

  /** What the rows show: the default, until the player places a hit. */
  get #shown() {
    return this.#placed.size ? this.#placed : new Map(targetsOf(this.pending.default).entries());
  }

  /**
   * @override
   * @returns {Answer | null}
   */
  get entered() {
    const { each } = this.#hits;
    const placed = this.#placed;
    if (!placed.size) return null;
    const label = t("Place hits: {placed} of {count}", { placed: placed.size, count: each.length });
    if (placed.size < each.length) return { label };
    const targets = each.map(({ scorer }, hit) => ({ scorer, team: present(placed.get(hit)) }));
    return { label, order: { type: "allocate", targets } };
  }

  /**
   * The default has no button here, so that the rows do not move down when the first hit is placed.
   * @override
   */
  get choices() {
    return this.pending.choices.filter(({ move }) => move !== this.pending.default.move);
  }

  /** @override */
  get hint() {
    return t("Tap a team for each hit, or pick a legal way.");
  }

  /** @override */
  get overlay() {
    const targets = [...this.#placed.values()];
    return [...new Set(targets)].map((name) => {
      const [x, y] = this.player.state.teams[name].at;
      return s(
        "g",
        { class: "pill hits", transform: `translate(${x / 1000} ${-y / 1000 - 12})`, "pointer-events": "none" },
        s("rect", { x: -11, y: -7, width: 22, height: 14, rx: 7 }),
        s("text", { y: 3.5, "font-size": 10 }, `✸${targets.filter((other) => other === name).length}`),
      );
    });
  }

  /**
   * A legal way only fills the rows, so that whose hit goes where is seen before it is played.
   * @override
   * @param {Choice} choice
   */
  choose(choice) {
    this.#placeAll(targetsOf(choice));
  }

  /**
   * @override
   * @param {string | null} name
   */
  tap(name) {
    if (!name || !Object.hasOwn(this.#hits.targets, name)) return;
    const { each } = this.#hits;
    const placed = this.#placed;
    if (placed.size === each.length) {
      const elsewhere = [...placed.keys()].filter((hit) => placed.get(hit) !== name);
      if (!elsewhere.length) return;
      placed.delete(elsewhere.find((hit) => each[hit].reach.includes(name)) ?? elsewhere[0]);
    }
    if (!this.#fit(name, new Set())) this.#put(each.findIndex((_, hit) => !placed.has(hit)), name);
    this.changed();
  }

  /**
   * Give a team a hit that can reach it, if need be by finding another for a team that was tapped earlier.
   * @param {string} name
   * @param {Set<number>} tried
   * @returns {boolean}
   */
  #fit(name, tried) {
    const { each } = this.#hits;
    const able = [...each.keys()].filter((hit) => each[hit].reach.includes(name));
    /** @param {number} hit */
    const canBeSpared = (hit) =>
      this.#tapped.has(hit) && !tried.has(hit) && this.#fit(present(this.#placed.get(hit)), tried.add(hit));
    const found = able.find((hit) => !this.#placed.has(hit)) ?? able.find(canBeSpared);
    if (found !== undefined) this.#put(found, name);
    return found !== undefined;
  }

  /**
   * @param {number} hit
   * @param {string} name
   */
  #put(hit, name) {
    this.#placed.delete(hit);
    this.#placed.set(hit, name);
    this.#tapped.add(hit);
  }

  /** @param {string[]} targets */
  #placeAll(targets) {
    this.#placed = new Map(targets.entries());
    this.#tapped.clear();
    this.changed();
  }

  /**
   * @param {HitToPlace} hit
   * @param {number} number
   */
  #row({ words, reach }, number) {
    const onchange = () => {
      this.#placed = this.#shown;
      this.#placed.delete(number);
      this.#tapped.delete(number);
      if (list.value) this.#placed.set(number, list.value);
      this.changed();
    };
    const { targets } = this.#hits;
    /** @param {string} name */
    const option = (name) => h("option", { value: name }, targets[name]);
    const beyond = Object.keys(targets).filter((name) => !reach.includes(name));
    const list = h(
      "select",
      { onchange, "aria-label": t("Hit {number}, by {scorer}", { number: number + 1, scorer: words }) },
      h("option", { value: "" }, "–"),
      reach.map(option),
      beyond.length > 0 && h("optgroup", { label: t("Out of this hit's reach") }, beyond.map(option)),
    );
    return h("label", { class: "hit" }, h("span", {}, words), h("span", { "aria-hidden": "true" }, "→"), list);
  }

  /** @override */
  render() {
    const hits = this.#hits;
    // A correction of the table may have removed a target.
    for (const [hit, name] of this.#placed) if (!Object.hasOwn(hits.targets, name)) this.#placed.delete(hit);
    this.#rows.show(hits, ({ each }) => h("div", { class: "stack tray" }, each.map((one, at) => this.#row(one, at))));
    const shown = this.#shown;
    for (const [hit, list] of this.#rows.element.querySelectorAll("select").entries()) {
      const name = shown.get(hit) ?? "";
      if (list.value !== name) list.value = name;
      list.setAttribute("aria-invalid", String(name !== "" && !hits.each[hit].reach.includes(name)));
    }
    this.#clear.disabled = !this.#placed.size;
    super.render();
  }
}
