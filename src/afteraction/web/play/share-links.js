// Links to the seats, the spectators' page and the files of an assault.

import { button, h, put, recall } from "../common/dom.js";
import { assaultPath, download } from "../common/server.js";
import { language, t } from "../common/translate.js";

/**
 * @param {string} label
 * @param {string} path
 */
function link(label, path) {
  /** @type {HTMLInputElement} */
  const field = h("input", {
    readonly: true,
    value: location.origin + path,
    "aria-label": label,
    onfocus: () => field.select(),
  });
  const copy = button(t("Copy"), async () => {
    field.select();
    // The clipboard's own interface is missing on plain HTTP, which is how a club's phones connect.
    if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
    else document.execCommand("copy");
    put(copy, t("Copied"));
  });
  return h("div", {}, h("p", { class: "faint" }, label), h("div", { class: "line" }, field, copy));
}

/**
 * Seats' links show only to the referee, in the browser that created the assault.
 * @param {string} id
 * @param {Record<string, string>} meta
 * @param {string | null | undefined} seat
 */
export function shareLinks(id, meta, seat) {
  const path = assaultPath(id);
  const tokens = seat === "referee" && recall(`tokens.${id}`);
  const fixed = meta.table ? `/tables/${encodeURIComponent(meta.table)}` : path;
  const alert = h("p", { class: "alert", role: "alert" });
  const replay = `/api${path}/replay?lang=${language()}`;
  /** @param {Event} event */
  const saveReplay = (event) => {
    event.preventDefault();
    put(alert);
    download(replay, `${id}.html`).catch((problem) => put(alert, problem.message));
  };
  return [
    tokens &&
    Object.entries(tokens.sides).map(([side, token]) => link(t("Seat: {side}", { side }), `${path}#token=${token}`)),
    tokens && link(t("Referee"), `${path}#token=${tokens.referee}`),
    link(t("Spectators"), fixed),
    link(t("Overlay for stream software"), `${fixed}/overlay`),
    h(
      "div",
      { class: "row" },
      h("a", { class: "button", href: replay, download: true, onclick: saveReplay }, t("Save the replay")),
      h("a", { class: "button", href: `/api${path}/log`, download: true }, t("Save the log")),
    ),
    alert,
  ];
}
