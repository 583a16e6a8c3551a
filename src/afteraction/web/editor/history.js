// The steps of an edit, as text, to go back and forth along.

const KEPT_STEPS = 100;

export class History {
  /** @type {string[]} */
  #past = [];
  /** @type {string[]} */
  #undone = [];

  /** @param {string} now */
  constructor(now) {
    this.now = now;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  /** @param {string} text */
  add(text) {
    if (text === this.now) return;
    this.#past = [...this.#past, this.now].slice(-KEPT_STEPS);
    this.#undone = [];
    this.now = text;
  }

  undo() {
    this.#step(this.#past, this.#undone);
  }

  redo() {
    this.#step(this.#undone, this.#past);
  }

  /**
   * @param {string[]} from
   * @param {string[]} to
   */
  #step(from, to) {
    const next = from.pop();
    if (next === undefined) return;
    to.push(this.now);
    this.now = next;
  }
}
