// Find whose seat a token holds.

import { asProblem, call } from "../common/engine.js";

/** @import { Trouble } from "../common/engine.js" */

const RETRY_MILLISECONDS = 2000;

/**
 * Only a token that is refused makes a spectator. After any other failure, the question is put again.
 * @param {string} assault
 * @param {string} token
 * @param {(problem: Trouble | null) => void} onproblem
 * @returns {Promise<{ seat?: string, refusal?: string }>}
 */
export async function findSeat(assault, token, onproblem) {
  try {
    while (true) {
      try {
        return await call("seat", {}, { assault, token });
      } catch (caught) {
        const problem = asProblem(caught);
        if (problem.code === "unauthorized") return { refusal: problem.message };
        onproblem(problem);
      }
      await new Promise((done) => setTimeout(done, RETRY_MILLISECONDS));
    }
  } finally {
    onproblem(null);
  }
}
