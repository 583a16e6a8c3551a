// Keep a reel in step with an assault, or with whichever assault is at a named table.

import { api, assaultPath } from "./api.js";
import { Reel } from "./reel.js";

const RETRY_MILLISECONDS = 2000;

export class Feed {
  reel = new Reel();
  /** The last answer: { state, labels, sealed }. */
  now = null;
  #source = null;
  #retry = null;
  #fetching = null;
  #behind = false;

  /** `onchange` is called with news, and `onproblem` with a problem, or with null once it has passed. */
  constructor(kind, name, onchange, onproblem) {
    Object.assign(this, { kind, name, onchange, onproblem, id: kind === "assaults" ? name : null });
    // Browsers allow six connections to a server, so a hidden tab gives its own up.
    document.addEventListener("visibilitychange", () => this.#connect());
    this.#connect();
  }

  async #connect() {
    this.#source?.close();
    clearTimeout(this.#retry);
    if (this.id && (!document.hidden || !this.now)) await this.sync();
    if (document.hidden) return;
    this.#source?.close();
    const after = this.kind === "assaults" ? `?after=${this.reel.film?.seq ?? -1}` : "";
    const source =
      (this.#source = new EventSource(`/api/${this.kind}/${encodeURIComponent(this.name)}/stream${after}`));
    source.onopen = () => this.onproblem(null);
    source.onmessage = ({ lastEventId }) => this.#heard(lastEventId);
    source.onerror = () => {
      if (this.now) this.onproblem({ code: "reconnecting" });
      // The browser retries a lost connection by itself, but not one that was refused.
      if (source.readyState === EventSource.CLOSED) this.#later();
    };
  }

  #later() {
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => this.#connect(), RETRY_MILLISECONDS);
  }

  #heard(eventId) {
    const [seq, assault] = eventId.split(":").reverse();
    if (assault && decodeURIComponent(assault) !== this.id) {
      this.id = decodeURIComponent(assault);
      this.reel = new Reel();
    }
    if (Number(seq) > (this.reel.film?.seq ?? -1)) this.sync();
  }

  /** Fetch what is new. Calls made meanwhile share one further fetch. */
  sync() {
    this.#behind = true;
    return (this.#fetching ??= this.#catchUp().finally(() => (this.#fetching = null)));
  }

  async #catchUp() {
    while (this.#behind) {
      this.#behind = false;
      const [reel, before] = [this.reel, this.reel.film?.seq ?? -1];
      let answer;
      try {
        answer = await api(`${assaultPath(this.id)}/film?after=${before}`);
      } catch (problem) {
        if (problem.code === "stale") this.reel = new Reel();
        this.#later();
        return this.onproblem(problem);
      }
      if (reel === this.reel && answer.film.seq !== before) {
        reel.add(answer.film);
        this.now = answer;
        this.onchange();
      }
    }
  }
}
