// The life of the page on show. One may give way to another with no reload, and must then stop all that it began.

let life = new AbortController();
let show = () => {};

/** Aborts when the page that is on show now is left. */
export const untilLeft = () => life.signal;

/** @param {() => void} work */
export const whenLeft = (work) => life.signal.addEventListener("abort", work);

/** @param {() => void} given Draws the page that the address bar names. */
export const setPageShower = (given) => void (show = given);

export function showPageAgain() {
  life.abort();
  life = new AbortController();
  show();
}

/**
 * Go to another page with no reload. `state` goes into the browser's history, and so outlasts one.
 * @param {string} address
 * @param {object} [state]
 */
export function turnTo(address, state) {
  // As with a link, to ask for the page on show makes no further step for the Back button.
  if (state || new URL(address, location.href).href !== location.href) history.pushState(state, "", address);
  showPageAgain();
  scrollTo(0, 0);
}
