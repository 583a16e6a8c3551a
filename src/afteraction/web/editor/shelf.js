// Where drafts are kept in the browser. Each tab holds its own, and none writes over work that it has not seen.

import { forget, recall, remember, storedKeys } from "../common/dom.js";
import { untilLeft } from "../common/page.js";

/** @typedef {{ key: string, text: string, when: number }} Shelved `text` is a draft's, and `when` its last change. */

const STEM = "editor.draft.";
const OWN = "editor.own";

const newKey = () => STEM + crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @param {string} key */
const read = (key) => /** @type {Shelved | null} */ (/** @type {unknown} */ (recall(key)));

/** @param {Shelved} draft */
const write = (draft) => remember(/** @type {`editor.${string}`} */ (draft.key), draft);

const newestFirst = () => storedKeys(STEM).flatMap((key) => read(key) ?? []).sort((a, b) => b.when - a.when);

/** The first release kept one scenario for all tabs. */
function takeInOlderDraft() {
  const scenario = recall("draft");
  if (scenario && write({ key: newKey(), text: JSON.stringify({ scenario }), when: Date.now() })) forget("draft");
}

export class Shelf {
  /** Whether the browser refused the last change. */
  refused = false;
  /** @type {Shelved | undefined} */
  #own;

  /** @param {() => unknown} changed Told when another tab has changed what is here. */
  constructor(changed) {
    takeInOlderDraft();
    this.#own = /** @type {Shelved | null} */ (recall(OWN, "sessionStorage")) ?? newestFirst()[0];
    const catchUp = () => {
      if (this.#own) this.#hold(this.#apart(this.#own));
    };
    catchUp();
    // A page in the back-forward cache hears nothing of storage.
    for (const name of ["storage", "pageshow"]) {
      addEventListener(name, () => {
        catchUp();
        changed();
      }, { signal: untilLeft() });
    }
  }

  /** This tab's draft. A new tab goes on from the one that was changed last. */
  get text() {
    return this.#own?.text;
  }

  get others() {
    return newestFirst().filter(({ text }) => text !== this.text);
  }

  /** @param {string} text */
  keep(text) {
    const key = this.#own ? this.#apart(this.#own).key : newKey();
    const draft = { key, text, when: Date.now() };
    this.refused = !write(draft);
    this.#hold(draft);
  }

  /** Leave this draft among the others. The next change begins another. */
  setAside() {
    if (this.#own) write(this.#apart(this.#own));
    this.#own = undefined;
  }

  /**
   * Work on another draft, and leave this one among the others.
   * @param {Shelved} other
   */
  take(other) {
    this.setAside();
    this.#hold(other);
  }

  /** @param {Shelved} other */
  discard(other) {
    forget(other.key);
  }

  /** @param {Shelved} draft */
  #hold(draft) {
    this.#own = draft;
    remember(OWN, draft, "sessionStorage");
  }

  /**
   * If another tab has gone on from a draft, the two part, and this one is kept under a key of its own.
   * @param {Shelved} draft
   */
  #apart(draft) {
    const stored = read(draft.key);
    if (!stored || stored.text === draft.text) return draft;
    const parted = newestFirst().find(({ text }) => text === draft.text) ?? { ...draft, key: newKey() };
    write(parted);
    return parted;
  }
}
