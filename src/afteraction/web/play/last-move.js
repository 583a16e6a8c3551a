// Say when an unfinished assault was last played, once that is long enough ago to doubt that it is running.

import { language, t } from "../common/translate.js";

const QUIET_MINUTES = 30;
const HOUR = 60;
const DAY = 24 * HOUR;

/** @param {number | null | undefined} time In seconds since 1970. */
export function lastMove(time) {
  const minutes = time ? (Date.now() / 1000 - time) / 60 : 0;
  if (minutes < QUIET_MINUTES) return "";
  const words = new Intl.RelativeTimeFormat(language());
  let ago = words.format(-Math.floor(minutes), "minute");
  if (minutes >= 2 * HOUR) ago = words.format(-Math.floor(minutes / HOUR), "hour");
  if (minutes >= 2 * DAY) ago = words.format(-Math.floor(minutes / DAY), "day");
  return t("The last move was {ago}.", { ago });
}
