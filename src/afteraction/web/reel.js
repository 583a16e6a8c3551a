// The frames of one assault, as they arrive.

export class Reel {
  frames = [];
  rules = new Map();
  film = null;

  /** Add a film that goes on from the last. Its first frame is whole, and each later one holds what changed. */
  add(film) {
    this.film = film;
    for (const rule of Object.entries(film.rules)) this.rules.set(...rule);
    let pieces = new Map();
    for (const frame of film.frames) {
      pieces = new Map(pieces);
      for (const [key, shape] of Object.entries(frame.changes)) {
        if (shape) pieces.set(key, shape);
        else pieces.delete(key);
      }
      this.frames.push({ marks: [], ...frame, pieces });
    }
  }

  /** The frames of the branch that ends at `tip`; with none, all of them in the order logged. */
  along(tip) {
    const branch = this.film.branches.find((one) => one.tip === tip);
    const batches = new Set(branch?.batches);
    return branch ? this.frames.filter((frame) => batches.has(frame.batch)) : [...this.frames];
  }
}
