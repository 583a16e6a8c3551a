// Keep a recording in step with an assault, or with whichever assault is at a named table.

import { asProblem, call } from "../common/engine.js";
import { Recording } from "../viewer/recording.js";

/** @import { Showing } from "../engine.d.ts" */

const RETRY_MILLISECONDS = 2000;

export class Connection {
  recording = new Recording();
  /**
   * The last answer.
   * @type {Showing | null}
   */
  latest = null;
  /** @type {EventSource | null} */
  #source = null;
  /** @type {number | undefined} */
  #retry = undefined;
  /** @type {Promise<void> | null} */
  #fetching = null;
  #behind = false;

  /**
   * `onchange` is called with news, and `onproblem` with a problem, or with null once it has passed.
   * @param {string} kind
   * @param {string} name
   * @param {() => void} onchange
   * @param {(problem: { code: string, message?: string } | null) => void} onproblem
   */
  constructor(kind, name, onchange, onproblem) {
    this.kind = kind;
    this.name = name;
    this.onchange = onchange;
    this.onproblem = onproblem;
    /** Empty while a table waits for its first assault. */
    this.id = kind === "assaults" ? name : "";
    // Browsers allow six connections to a server, so a hidden tab gives its own up.
    document.addEventListener("visibilitychange", () => this.#connect());
    this.#connect();
  }

  async #connect() {
    this.#source?.close();
    clearTimeout(this.#retry);
    if (this.id && (!document.hidden || !this.latest)) await this.sync();
    if (document.hidden) return;
    this.#source?.close();
    const after = this.kind === "assaults" ? `?after=${this.recording.summary?.seq ?? -1}` : "";
    const source = new EventSource(`/api/${this.kind}/${encodeURIComponent(this.name)}/stream${after}`);
    this.#source = source;
    source.onopen = () => this.onproblem(null);
    source.onmessage = ({ lastEventId }) => this.#heard(lastEventId);
    source.onerror = () => {
      if (this.latest) this.onproblem({ code: "reconnecting" });
      // The browser retries a lost connection by itself, but not one that was refused.
      if (source.readyState === EventSource.CLOSED) this.#retryLater();
    };
  }

  #retryLater() {
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => this.#connect(), RETRY_MILLISECONDS);
  }

  /** @param {string} eventId */
  #heard(eventId) {
    const [seq, assault] = eventId.split(":").reverse();
    if (assault && decodeURIComponent(assault) !== this.id) {
      this.id = decodeURIComponent(assault);
      this.recording = new Recording();
    }
    if (Number(seq) > (this.recording.summary?.seq ?? -1)) this.sync();
  }

  /** Fetch what is new. Calls made meanwhile share one further fetch. */
  sync() {
    this.#behind = true;
    return (this.#fetching ??= this.#catchUp().finally(() => (this.#fetching = null)));
  }

  async #catchUp() {
    while (this.#behind) {
      this.#behind = false;
      const { recording } = this;
      const before = recording.summary?.seq ?? -1;
      /** @type {Showing} */
      let answer;
      try {
        answer = await call("picture", { after: before }, { assault: this.id });
      } catch (caught) {
        const problem = asProblem(caught);
        if (problem.code === "stale") this.recording = new Recording();
        this.#retryLater();
        return this.onproblem(problem);
      }
      if (recording === this.recording && answer.film.seq !== before) {
        recording.add(answer.film);
        this.latest = answer;
        this.onchange();
      }
    }
  }
}
