// The bar at the top of every page, with the switches for language and theme.

import { button, h, iconButton, recall, remember } from "./dom.js";
import { language, t } from "./translate.js";

/** @import { Child } from "./dom.js" */

const HALF_MOON = "M8 0a8 8 0 1 0 0 16A8 8 0 0 0 8 0Zm0 1.6v12.8A6.4 6.4 0 0 1 8 1.6Z";
const root = document.documentElement;

function switchTheme() {
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const dark = (root.dataset.theme ?? preferred) === "dark";
  root.dataset.theme = dark ? "light" : "dark";
  remember("theme", root.dataset.theme);
}

/**
 * The bar at the top of every page. `onLanguage` is given the language that was asked for.
 * @param {(language: string) => void} onLanguage
 * @param {...Child} names
 */
export function header(onLanguage, ...names) {
  const theme = recall("theme");
  if (theme) root.dataset.theme = theme;
  const [other, label] = language() === "ru" ? ["en", "English"] : ["ru", "Русский"];
  return h(
    "header",
    { class: "top" },
    h("div", { class: "names" }, names),
    h(
      "div",
      { class: "row" },
      button(other.toUpperCase(), () => onLanguage(other), { lang: other, "aria-label": label, title: label }),
      iconButton(HALF_MOON, t("Light or dark"), switchTheme),
    ),
  );
}
