// Links to the seats, the spectators' page and the files of an assault.

import { button, h, put, recall, saveFile } from "../common/dom.js";
import { call, host } from "../common/engine.js";
import { addressOf } from "../common/navigation.js";
import { t } from "../common/translate.js";

/**
 * @param {string} label
 * @param {string} path
 */
function link(label, path) {
  /** @type {HTMLInputElement} */
  const field = h("input", {
    readonly: true,
    value: new URL(path, location.href).href,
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
 * @param {string | null} table
 * @param {string | null | undefined} seat
 */
export function shareLinks(id, table, seat) {
  const path = addressOf("assaults", id);
  const tokens = seat === "referee" && recall(`tokens.${id}`);
  const fixed = table ? { kind: "tables", name: table } : { kind: "assaults", name: id };
  const alert = h("p", { class: "alert", role: "alert" });
  /**
   * @param {"log" | "replay"} what
   * @param {string} name
   */
  function save(what, name) {
    put(alert);
    call(what, {}, { assault: id }).then((file) => saveFile(file, name), (problem) => put(alert, problem.message));
  }
  return [
    tokens &&
    Object.entries(tokens.sides).map(([side, token]) => link(t("Seat: {side}", { side }), `${path}#token=${token}`)),
    tokens && link(t("Referee"), `${path}#token=${tokens.referee}`),
    link(t("Spectators"), host().address(fixed)),
    link(t("Overlay for stream software"), host().address({ ...fixed, overlay: true })),
    h(
      "div",
      { class: "row" },
      button(t("Save the replay"), () => save("replay", `${id}.html`)),
      button(t("Save the log"), () => save("log", `${id}.jsonl`)),
    ),
    alert,
  ];
}
