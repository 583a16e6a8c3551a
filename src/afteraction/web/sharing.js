import { assaultPath } from "./api.js";
import { button, h, put, recall } from "./dom.js";
import { language, t } from "./words.js";

function link(label, path) {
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

/** Seats' links show only to the referee, in the browser that created the assault. */
export function sharing(id, film, seat) {
  const path = assaultPath(id);
  const tokens = seat === "referee" && recall(`tokens.${id}`);
  const fixed = film.meta.table ? `/tables/${encodeURIComponent(film.meta.table)}` : path;
  return [
    tokens &&
    Object.entries(tokens.sides).map(([side, token]) => link(t("Seat: {side}", { side }), `${path}#token=${token}`)),
    tokens && link(t("Referee"), `${path}#token=${tokens.referee}`),
    link(t("Spectators"), fixed),
    link(t("Overlay for stream software"), `${fixed}/overlay`),
    h(
      "div",
      { class: "row" },
      h("a", { class: "button", href: `/api${path}/replay?lang=${language()}`, download: true }, t("Save the replay")),
      h("a", { class: "button", href: `/api${path}/log`, download: true }, t("Save the log")),
    ),
  ];
}
