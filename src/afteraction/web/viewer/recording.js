// The frames of one assault, as they arrive.

/** @import { Storyboard, Frame, Mark, Shape, Throw } from "../engine.d.ts" */

/** @typedef {Map<string, Shape>} Pieces */
/** @typedef {Omit<Frame, "throws"> & { marks: Mark[], focus: string[], throws: Throw[], pieces: Pieces }} WholeFrame */

export class Recording {
  /** @type {WholeFrame[]} */
  frames = [];
  /** @type {Map<string, Storyboard["rules"][string]>} */
  rules = new Map();
  /**
   * The latest reply, for its title, branches and all else that is not a frame.
   * @type {Storyboard | null}
   */
  summary = null;

  /**
   * Add frames that go on from the last. The first is whole, and each later one holds what changed.
   * @param {Storyboard} reply
   */
  add(reply) {
    this.summary = reply;
    for (const rule of Object.entries(reply.rules)) this.rules.set(...rule);
    /** @type {Pieces} */
    let pieces = new Map();
    for (const frame of reply.frames) {
      pieces = new Map(pieces);
      for (const [key, shape] of Object.entries(frame.changes)) {
        if (shape) pieces.set(key, shape);
        else pieces.delete(key);
      }
      const throws = frame.throws ?? this.frames.at(-1)?.throws ?? [];
      this.frames.push({ marks: [], focus: [], ...frame, throws, pieces });
    }
  }

  /**
   * The frames of the branch that ends at `tip`; with none, all of them in the order logged.
   * @param {number | null} tip
   */
  along(tip) {
    const branch = this.summary?.branches.find((one) => one.tip === tip);
    const batches = new Set(branch?.batches);
    return branch ? this.frames.filter((frame) => batches.has(frame.batch)) : [...this.frames];
  }
}
