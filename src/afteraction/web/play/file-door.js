// The home page's way in for a log or a scenario: chosen, or dropped anywhere on the page.

import { h } from "../common/dom.js";
import { asProblem } from "../common/engine.js";
import { inBase64, takeDrops } from "../common/files.js";
import { addressOf } from "../common/navigation.js";
import { turnTo } from "../common/page.js";
import { t } from "../common/translate.js";

/** @import { Child } from "../common/dom.js" */

const MOST_BYTES = 5_000_000; // DISPUTE_BYTES in model/limits.py

/**
 * @param {Child} words
 * @param {(problem: { message: string }) => unknown} fail
 */
export function fileDoor(words, fail) {
  /** @param {File[]} files */
  async function take([file, ...others]) {
    if (!file) return;
    const { name } = file;
    if (others.length) return fail({ message: t("Open one file at a time.") });
    if (file.size > MOST_BYTES) return fail({ message: t("{name} is larger than 5 MB, the limit.", { name }) });
    try {
      turnTo(addressOf("verdict"), { handed: { file: await inBase64(file, name), name, number: Date.now() } });
    } catch (problem) {
      fail(asProblem(problem));
    }
  }

  takeDrops(take);
  // No `accept`: a phone would grey out the kinds of file that it does not know.
  /** @type {HTMLInputElement} */
  const input = h("input", {
    type: "file",
    onchange: () => take([...input.files ?? []]).then(() => (input.value = "")),
  });
  return h("label", { class: "card file-door" }, words, input);
}
