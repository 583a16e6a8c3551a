// Report what the oldest supported browsers lack, in the scripts and style sheets named. Run by old_browsers.py.

import css from "npm:@eslint/css@2.0.0";
import { Linter } from "npm:eslint@10.16.0";
import compat from "npm:eslint-plugin-compat@7.0.2";
import esx from "npm:eslint-plugin-es-x@10.1.0";

const BROWSERS = ["chrome 103", "safari 15.4", "ios_saf 15.4", "firefox 115"];

// ESLint knows no types, so it must go by a method's name alone. Deno's check, by `lib` in .deno.json, finds the rest.
const BY_NAME = ["error", { aggressive: true }];

// eslint-plugin-compat knows few static methods, and none of an element's.
const MISSED = [
  { object: "AbortSignal", property: "any" },
  { object: "AbortSignal", property: "timeout" },
  { object: "URL", property: "canParse" },
  { object: "URL", property: "parse" },
  { property: "checkVisibility" },
  { property: "requestSubmit" },
  { property: "showPicker" },
  { property: "showPopover" },
  { property: "startViewTransition" },
  { property: "randomUUID", message: "It needs a secure context." },
];

const scripts = [
  esx.configs["flat/restrict-to-es2022"],
  {
    plugins: { compat },
    settings: { browsers: BROWSERS, lintAllEsApis: true },
    rules: {
      "compat/compat": "error",
      "no-restricted-properties": ["error", ...MISSED],
      "es-x/no-array-prototype-toreversed": BY_NAME,
      "es-x/no-array-prototype-tosorted": BY_NAME,
      "es-x/no-array-prototype-tospliced": BY_NAME,
      "es-x/no-array-prototype-with": BY_NAME,
      // All of these browsers have it, though it is newer than ES2022.
      "es-x/no-array-prototype-findlast-findlastindex": "off",
      // Safari has these two only from 16.4.
      "es-x/no-class-static-block": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
      // Safari can run an importer too early when several import a module that awaits.
      "es-x/no-top-level-await": "error",
    },
  },
  { files: ["**/main.js"], rules: { "es-x/no-top-level-await": "off" } },
];

// Whatever every browser had by the end of 2021 is older than ours. What is allowed besides is in all of ours, or is
// only a nicety.
const baseline = {
  available: 2021,
  allowProperties: ["accent-color", "color-scheme", "outline", "paint-order", "resize", "user-select"],
  allowPropertyValues: { "font-family": ["ui-monospace"], "overflow-wrap": ["anywhere"] },
  allowSelectors: ["backdrop", "focus-visible"],
};

const styles = [{
  files: ["**/*.css"],
  language: "css/css",
  plugins: { css },
  rules: {
    "css/use-baseline": ["error", baseline],
    "no-restricted-syntax": [
      "error",
      {
        selector: "Block:not(:has(> [property='-webkit-user-select'])) > [property='user-select']",
        message: "Safari needs -webkit-user-select beside user-select.",
      },
      { selector: "Rule Rule, Rule Atrule", message: "Nesting is too new." },
      { selector: "FeatureRange", message: "A range in a media query is too new: use min-width or max-width." },
    ],
  },
}];

// The value of a custom property is not parsed, so each is passed off as an ordinary one.
const withPlainProperties = (sheet) => sheet.replace(/--[\w-]+:/g, "color:");

const linter = new Linter();
for (const path of Deno.args) {
  const text = Deno.readTextFileSync(path);
  const name = path.split(/[\\/]/).at(-1);
  const faults = name.endsWith(".css")
    ? linter.verify(withPlainProperties(text), styles, name)
    : linter.verify(text, scripts, name);
  for (const { line, message } of faults) {
    console.log(`${path}:${line}: ${message}`);
    Deno.exitCode = 1;
  }
}
