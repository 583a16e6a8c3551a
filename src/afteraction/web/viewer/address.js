// Keep `#seq=` in the address true to what is on show.

// Safari refuses more than 100 changes of the address in 30 seconds, which dragging the timeline would pass.
const PAUSE_MILLISECONDS = 350;

export class SeqInAddress {
  /** @type {number | null} */
  #seq = null;
  /** @type {number | undefined} */
  #pause = undefined;

  /** @param {number | null} seq Null takes it out. */
  set(seq) {
    this.#seq = seq;
    if (!this.#pause) this.#write();
  }

  close() {
    clearTimeout(this.#pause);
  }

  #write() {
    this.#pause = undefined;
    const parts = location.hash.slice(1).split("&").filter((part) => part && !part.startsWith("seq="));
    if (this.#seq !== null) parts.push(`seq=${this.#seq}`);
    const hash = parts.length ? `#${parts.join("&")}` : "";
    if (hash === location.hash) return;
    history.replaceState(history.state, "", location.href.split("#")[0] + hash);
    this.#pause = setTimeout(() => this.#write(), PAUSE_MILLISECONDS);
  }
}
