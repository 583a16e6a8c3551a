// The replay file: everything that it shows is in the page.

import { fragment, present } from "../common/dom.js";
import { showTelling } from "../viewer/telling.js";

/** @import { Telling } from "../engine.d.ts" */

/** @type {Record<string, Telling>} */
const data = JSON.parse(present(document.getElementById("data")).textContent);

showTelling((language) => data[language], { seq: Number(fragment("seq") ?? document.documentElement.dataset.seq) });
