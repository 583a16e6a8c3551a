// The table, timeline, diagram and account of one assault. The replay file and the live table are both this.

import { Board } from "./board.js";
import { dice } from "./dice.js";
import { build, button, fragment, h, put } from "./dom.js";
import { header } from "./header.js";
import { Plot } from "./plot.js";
import { SIGNS, Timeline } from "./timeline.js";
import { t } from "./words.js";

const markName = (kind) => ({ breach: t("Breach"), ruling: t("Ruling"), close: t("Close call") })[kind];

export class Viewer {
  board = new Board();
  /** Called after each frame is shown. */
  onshow = null;
  /** Further controls for a branch. */
  branchTools = null;
  /** Pieces to draw over those of the frame. */
  extra = new Map();
  /** Millimetres of further room round the teams. */
  room = 0;
  #timeline = new Timeline((index) => this.#show(index));
  #plot;
  #reel = null;
  #frames = [];
  #index = 0;
  #tip = null;
  #links = [];
  #title = h("h1");
  #standing = h("p", { class: "faint standing" });
  #now = h("section", { class: "card now", tabindex: 0, "aria-live": "polite" });
  #diagram = h("div");
  #account = h("ol", { tabindex: -1 });
  #branches = h("div", { class: "stack branches" });
  #facts = h("div", { class: "stack" });

  /** `before` and `after` are a page's own cards, for the top and the bottom of the side column. */
  constructor(onLanguage, { before = [], after = [], home = null, chances = null } = {}) {
    this.#plot = chances && new Plot(chances, (index) => this.#timeline.seek(index));
    const card = (title, body, open) => h("details", { class: "card", open }, h("summary", {}, title), body);
    this.branchCard = card(t("Branches"), this.#branches, true);
    this.element = h(
      "div",
      { class: "screen blank" },
      header(onLanguage, home, this.#title, this.#standing),
      h(
        "main",
        { class: "split" },
        h("div", { class: "stage" }, this.board.element, this.#timeline.element, this.#plot?.element, this.#now),
        h(
          "div",
          { class: "side" },
          before,
          card(t("Phases"), this.#diagram, true),
          h("section", { class: "card account" }, h("h2", {}, t("Account")), this.#account),
          this.branchCard,
          after,
          card(t("Result and receipt"), this.#facts, false),
        ),
      ),
    );
    new ResizeObserver(() => this.#centreAccount()).observe(this.#account);
    const keys = new AbortController();
    const { signal } = keys;
    document.addEventListener("keydown", (event) => this.#timeline.key(event), { signal });
    window.addEventListener("hashchange", () => fragment("seq") && this.goTo(Number(fragment("seq"))), { signal });
    this.close = () => {
      keys.abort();
      this.#timeline.stop();
    };
  }

  get frame() {
    return this.#frames[this.#index];
  }

  /** Whether the newest event is the one on show. */
  get latest() {
    return this.#tip === null && this.#index === this.#frames.length - 1;
  }

  /** Show a reel, or what has been added to it. A viewer that was at the newest event stays there. */
  load(reel, seq) {
    const [film, wanted] = [reel.film, seq ?? (reel !== this.#reel || this.latest ? Infinity : this.frame.seq)];
    if (reel !== this.#reel) this.board.fit();
    this.#reel = reel;
    this.element.classList.remove("blank");
    document.title = film.title;
    put(this.#title, film.title);
    put(this.#standing, film.standing);
    put(this.#diagram, build(film.diagram));
    this.board.setUp(film.layers, film.legend);
    put(
      this.#facts,
      film.losses.map((line) => h("p", {}, line)),
      Object.entries(film.meta).map(([name, value]) => h("p", { class: "faint" }, `${name}: ${value}`)),
      h("p", {}, t("Receipt"), h("br"), h("code", {}, film.head)),
    );
    this.#follow(film.branches.some((one) => one.tip === this.#tip) ? this.#tip : null, wanted);
  }

  goTo(seq) {
    if (this.#tip !== null && !this.#frames.some((frame) => frame.seq === seq)) return this.#follow(null, seq);
    this.#show(Math.max(0, this.#frames.findLastIndex((frame) => frame.seq <= seq)));
  }

  redraw(options) {
    const box = this.frame.box.map((value, index) => value + this.room * (index < 2 ? -1 : 2));
    this.board.show(new Map([...this.frame.pieces, ...this.extra]), box, options);
  }

  #follow(tip, seq) {
    this.#tip = tip;
    this.#frames = this.#reel.along(tip);
    this.#timeline.setFrames(this.#frames);
    this.#plot?.setFrames(this.#frames);
    this.#listFrames();
    this.#listBranches();
    this.#show(Math.max(0, this.#frames.findLastIndex((frame) => frame.seq <= seq)));
  }

  /** Marks of one kind under one rule share a heading. With `whole`, each close call is spelt out. */
  #marks({ marks }, whole) {
    const heading = ({ kind, rule }) =>
      [`${SIGNS[kind]} ${markName(kind)}`, this.#reel.rules.get(rule)?.[0]].filter(Boolean).join(" · ");
    return [...new Set(marks.map(heading))].map((words) => {
      const alike = marks.filter((mark) => heading(mark) === words);
      const style = { class: `mark ${alike[0].kind}` };
      return [
        h("p", style, h("b", {}, words, alike.length > 1 && ` ×${alike.length}`)),
        whole && alike[0].kind === "close" && alike.map((mark) => h("p", style, mark.text)),
      ];
    });
  }

  #listFrames() {
    const current = new Set(this.#reel.film.current);
    this.#links = this.#frames.map((frame) =>
      h(
        "a",
        { href: `#seq=${frame.seq}`, tabindex: -1, onclick: () => this.goTo(frame.seq) },
        h("span", {}, String(frame.seq)),
        h(
          "div",
          { class: this.#tip === null && !frame.aside && !current.has(frame.batch) && "undone" },
          frame.lines.map((line) => h("p", {}, line)),
          this.#marks(frame, false),
        ),
      )
    );
    const opens = (frame, index) => !frame.aside && frame.heading !== this.#frames[index - 1]?.heading;
    put(
      this.#account,
      this.#frames.map((frame, index) => [
        opens(frame, index) && h("li", { class: "heading" }, frame.heading),
        h("li", {}, this.#links[index]),
      ]),
    );
  }

  #listBranches() {
    const { branches } = this.#reel.film;
    const choice = (tip, words) =>
      button(words, () => this.#follow(tip, Infinity), { "aria-pressed": String(tip === this.#tip) });
    const where = (one) => (one.current ? t("The current line") : t("From seq {seq}", { seq: one.fork }));
    this.branchCard.hidden = branches.length < 2;
    put(
      this.#branches,
      choice(null, t("Everything, in the order played")),
      branches.map((one) => [choice(one.tip, `${where(one)}: ${one.standing}`), this.branchTools?.(one)]),
    );
  }

  #show(index) {
    this.#index = index;
    const { frame } = this;
    const [cited, text] = this.#reel.rules.get(frame.marks[0]?.rule || frame.rule) ?? [];
    this.#timeline.setIndex(index);
    this.#plot?.setIndex(index);
    put(
      this.#now,
      h(
        "div",
        { class: "words stack" },
        h("h2", {}, frame.heading),
        frame.lines.map((line) => h("p", {}, line)),
        this.#marks(frame, true),
        cited && h("p", { class: "faint" }, h("b", {}, cited), " ", text),
      ),
      dice(frame.dice),
    );
    this.light(frame.phase);
    this.#account.querySelector("[aria-current]")?.setAttribute("tabindex", -1);
    this.#account.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const link = this.#links[index];
    link.setAttribute("aria-current", "true");
    link.tabIndex = 0;
    if (this.#account.contains(document.activeElement)) link.focus({ preventScroll: true });
    this.#now.scrollTop = 0;
    requestAnimationFrame(() => this.#centreAccount());
    this.onshow?.();
    this.redraw();
  }

  /** scrollIntoView would drag a phone's whole page down to the account. */
  #centreAccount() {
    const link = this.#links[this.#index];
    if (link) this.#account.scrollTo({ top: link.offsetTop + (link.offsetHeight - this.#account.clientHeight) / 2 });
  }

  light(phase) {
    for (const box of this.#diagram.querySelectorAll("[data-phase]")) {
      if (box.dataset.phase === phase) box.setAttribute("aria-current", "step");
      else box.removeAttribute("aria-current");
    }
  }
}
