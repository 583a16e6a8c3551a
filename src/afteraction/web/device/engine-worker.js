// The worker that holds the engine. It answers one call at a time, and stores a move before it says a word of it.

import * as logs from "./logs.js";
import { startPython } from "./python.js";

/** @import { Shell } from "./python.js" */

/** @typedef {{ number: number, name: string, argument: unknown, assault?: string, language: string }} Asked */
/** @typedef {{ code: string, message?: string }} Cause */
/**
 * What the worker sends: how its start goes, or the answer to a call, or its refusal.
 * @typedef {object} Said
 * @property {number} [downloaded]
 * @property {true} [ready]
 * @property {Cause} [broken] It is of no further use.
 * @property {number} [number]
 * @property {unknown} [answer]
 * @property {Cause} [error]
 */

/** @param {Said} said */
const say = (said) => self.postMessage(said);

/**
 * A problem is a plain object. An Error is a fault, after which Python cannot be trusted.
 * @param {unknown} caught
 */
const asCause = (caught) =>
  caught instanceof Error ? { code: "engine-failed", message: caught.message } : /** @type {Cause} */ (caught);

/**
 * @param {Shell} python
 * @param {Asked} asked
 */
async function answer(python, { name, argument, assault, language }) {
  const news = assault ? await logs.linesFrom(assault, python.nextSeq(assault)) : [];
  const [json, added] = python.answer(name, JSON.stringify(argument), language, news);
  const found = JSON.parse(new TextDecoder().decode(json));
  if (found.error) throw found.error;
  if (!added.length) return found;
  if (!assault) return { id: await logs.create(added, found.seq) };
  try {
    await logs.append(assault, added, { first: found.first, last: found.seq });
  } catch (problem) {
    python.forget();
    throw problem;
  }
  return found;
}

const starting = startPython((downloaded) => say({ downloaded }));
let turn = starting.then(() => say({ ready: true }), (caught) => say({ broken: asCause(caught) }));

/** @param {MessageEvent<Asked>} event */
self.onmessage = ({ data: asked }) => {
  const { number } = asked;
  turn = turn.then(async () => {
    try {
      say({ number, answer: await answer(await starting, asked) });
    } catch (caught) {
      say(caught instanceof Error ? { broken: asCause(caught) } : { number, error: asCause(caught) });
    }
  });
};
