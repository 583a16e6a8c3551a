// The interface's own words. Those about the game come from the engine, already in the right language.

let words = {};

export const language = () => document.documentElement.lang;

export function speak(name, catalogue) {
  document.documentElement.lang = name;
  words = catalogue;
}

export const t = (text, facts = {}) =>
  (Object.hasOwn(words, text) ? words[text] : text).replace(/\{(\w+)\}/g, (_, name) => facts[name]);
