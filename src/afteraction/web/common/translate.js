// Translate the interface's own text. That about the game comes from the engine, already in the right language.

/** @type {Record<string, string>} */
let catalogue = {};

export const language = () => document.documentElement.lang;

/**
 * @param {string} name
 * @param {Record<string, string>} translations
 */
export function setLanguage(name, translations) {
  document.documentElement.lang = name;
  catalogue = translations;
}

/**
 * @param {string} text
 * @param {Record<string, unknown>} [facts]
 */
export const t = (text, facts = {}) =>
  (Object.hasOwn(catalogue, text) ? catalogue[text] : text).replace(/\{(\w+)\}/g, (_, name) => String(facts[name]));
