// The editor's side column.

import { button, h, present, row, saveFile } from "../common/dom.js";
import { call } from "../common/engine.js";
import { choice, fields, number, picker, text, tick, ticks } from "../common/fields.js";
import { named, nameOf, profileName } from "../common/labels.js";
import { startAssault } from "../common/navigation.js";
import { t } from "../common/translate.js";
import { blank } from "./draft.js";
import { fold, noteFolds } from "./folds.js";
import { platoonFields, teamFields } from "./forces.js";
import { houseRuleFields } from "./specials.js";
import { terrainFields } from "./terrain.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Option } from "../common/fields.js" */
/** @import { Editor } from "./editor.js" */
/** @import { ScenarioForm, StartForm } from "../engine.d.ts" */
/** @import { Point } from "../viewer/board.js" */

/** @param {Editor} editor */
function files(editor) {
  /**
   * @template {unknown[]} Args
   * @param {(...args: Args) => Promise<unknown>} work
   * @returns {(...args: Args) => Promise<unknown>}
   */
  const attempt = (work) => (...args) => work(...args).catch((problem) => editor.fail(problem));
  /** @param {File} file */
  const load = async (file) => {
    const decode = async () => new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    const scenario = await decode().catch(() =>
      Promise.reject({ message: t("This is not UTF-8 text. Save the file as UTF-8.") })
    );
    const read = await call("convert", { scenario });
    await editor.replace(/** @type {ScenarioForm} */ (/** @type {unknown} */ (read.scenario)));
  };
  const save = async () => {
    const { text } = await call("convert", { scenario: editor.draft.scenario });
    saveFile(new Blob([text], { type: "application/toml" }), `${editor.draft.scenario.title ?? "assault"}.toml`);
  };
  const undo = async () => {
    editor.draft.undo();
    editor.sketch = null;
    await Promise.all([editor.changed(), editor.loadProfiles()]);
  };
  const start = () => startAssault({ scenario: editor.draft.scenario, dice: editor.settings.dice });
  return h(
    "section",
    { class: "card stack decision" },
    row(
      button(t("Start the assault"), attempt(start), { class: "main" }),
      button(`↶ ${t("Undo")}`, attempt(undo), { disabled: !editor.draft.canUndo }),
    ),
    editor.alert,
    row(
      picker(t("Load"), ".toml,.json", attempt(load)),
      button(t("Save"), attempt(save)),
      button(t("Example"), attempt(async () => editor.replace(await call("example", {})))),
      button(t("Clear"), attempt(() => editor.replace(blank()))),
    ),
  );
}

/**
 * @param {Editor} editor
 * @param {() => unknown} changed
 */
function adding(editor, changed) {
  const { draft, settings } = editor;
  const profiles = { ...editor.profiles, ...draft.scenario.profiles };
  if (!profiles[settings.profile] && profiles.rifle) settings.profile = "rifle";
  const { platoons } = draft.scenario;
  settings.platoon = Math.min(settings.platoon, platoons.length - 1);
  const add = () => {
    const { photo } = editor;
    /** @type {Point | undefined} */
    const middle = photo ? [photo[0] + photo[2] / 2, photo[1] + photo[3] / 2] : undefined;
    draft.addTeams(
      platoons[settings.platoon],
      profiles[settings.profile],
      Math.min(settings.count ?? 1, 40),
      middle,
    );
    editor.changed({ fit: true });
  };
  return [
    fields(
      choice(t("Platoon"), settings, "platoon", named(platoons).map(([, name], index) => [index, name])),
      choice(t("Profile"), settings, "profile", Object.keys(profiles).map((name) => [name, profileName(name)])),
      number(t("How many"), settings, "count", null, { min: 1, max: 40, step: 1 }),
    ),
    row(
      button(t("Add teams"), add, { disabled: !profiles[settings.profile] }),
      tick(t("Snap to contact"), settings, "snap", changed),
    ),
  ];
}

/**
 * @param {Editor} editor
 * @param {() => unknown} changed
 */
function startFields(editor, changed) {
  const { scenario } = editor.draft;
  /** @type {Option[]} */
  const phases = [
    [undefined, t("Nothing has been played")],
    ["ChargeIntoContact", t("Charge into Contact")],
    ["DefensiveFire", t("Defensive Fire")],
    ["RollToHit", t("Roll to Hit")],
    ["Allocate", t("Allocate Hits")],
    ["CheckWin", t("Check for a Win")],
    ["Motivation", t("Motivation")],
  ];
  const offered = phases.filter(([phase]) => editor.has("defensive_fire") || phase !== "DefensiveFire");
  /** @param {string} phase */
  const scored = (phase) => ["Allocate", "CheckWin", "Motivation"].includes(phase);
  /** @param {StartForm["phase"]} phase */
  const setPhase = (phase) => {
    scenario.start = phase && { round: 1, assaulting: [scenario.attacker], ...scenario.start, phase };
    if (phase && !scored(phase)) delete scenario.start?.hits;
    changed();
  };
  const { start } = scenario;
  const phase = start ? (start.phase ?? "ChargeIntoContact") : undefined;
  const teams = scenario.platoons.filter(({ id }) => start?.assaulting?.includes(id)).flatMap((platoon) =>
    platoon.teams
  );
  return [
    fields(
      choice(t("Phase"), { phase }, "phase", offered, setPhase),
      start && number(t("Round"), start, "round", changed, { min: 1, max: 100, step: 1, placeholder: 1 }),
    ),
    start && [
      ticks(t("Assaulting platoons"), start, "assaulting", named(scenario.platoons), changed),
      phase && scored(phase) && ticks(t("Teams that have hit"), start, "hits", named(teams), changed),
      editor.plays("held") && ticks(t("Teams held back"), start, "held", named(teams), changed),
      ticks(t("Platoons that have broken off"), start, "broken_off", named(scenario.platoons), changed),
    ],
    text(t("Moves already played, one to a line"), scenario.record ??= {}, "moves", changed, { rows: 3, wide: true }),
  ];
}

/**
 * @param {Editor} editor
 * @param {() => unknown} changed
 */
function game(editor, changed) {
  const { draft, settings } = editor;
  const { scenario } = draft;
  /** @param {ScenarioForm["units"]} units */
  const setUnits = (units) => {
    draft.setUnits(units);
    editor.replace(scenario);
  };
  const wanted = { rules: editor.edition?.rules, revision: editor.edition?.revision };
  const setRules = () => editor.setRules(wanted.rules, wanted.revision).catch((problem) => editor.fail(problem));
  const revisions = editor.terms.editions.filter(({ rules }) => rules === wanted.rules);
  const general = fields(
    text(t("Title"), scenario, "title", changed, { wide: true }),
    choice(t("Rules"), wanted, "rules", editor.terms.rule_sets.map((name) => [name, name]), setRules),
    choice(t("Revision"), wanted, "revision", revisions.map(({ revision }) => [revision, String(revision)]), setRules),
    choice(t("Attacker"), scenario, "attacker", named(scenario.platoons), changed),
    choice(t("Units"), { units: scenario.units }, "units", [["in", t("Inches")], ["cm", t("Centimetres")]], setUnits),
    number(t("Tolerance, mm"), scenario.options ??= {}, "tolerance", changed, { min: 0, max: 20, placeholder: 0.5 }),
    choice(t("Dice"), settings, "dice", [["table", t("Typed or drawn")], ["sealed", t("Sealed")]]),
    text(t("Name of the table"), scenario.meta ??= {}, "table", changed),
    tick(t("Positions are assumed"), scenario, "laid_out", changed),
  );
  const optional = Boolean(editor.edition?.groups.length);
  return [general, optional && fold(editor, "groups", t("Rules in play"), groups(editor, changed))];
}

/**
 * A group of rules is in play unless the scenario turns it off.
 * @param {Editor} editor
 * @param {() => unknown} changed
 */
function groups(editor, changed) {
  const options = present(editor.draft.scenario.options);
  const names = present(editor.edition).groups;
  /** @param {string[]} [on] */
  const set = (on = []) => {
    for (const name of names) {
      if (on.includes(name)) Reflect.deleteProperty(options, name);
      else Reflect.set(options, name, false);
    }
    changed();
  };
  const now = { groups: names.filter((name) => Reflect.get(options, name) !== false) };
  const placeholder = editor.draft.scenario.units === "cm" ? 10 : 4;
  return [
    ticks(t("Rules in play"), now, "groups", names.map((name) => [name, editor.terms.groups[name]]), set),
    editor.has("breakthrough") &&
    number(t("Breakthrough range"), options, "breakthrough_range", changed, { min: 0, placeholder }),
  ];
}

/** @param {Editor} editor */
function odds(editor) {
  const { scenario, saved } = editor.draft;
  editor.odds.about(saved, (effort) => call("scenario_odds", { scenario, ...effort }));
  return editor.odds.element;
}

/** @param {Editor} editor */
export function cards(editor) {
  const changed = () => editor.changed();
  noteFolds(editor);
  /**
   * @param {string} name
   * @param {string} title
   * @param {Child} body
   * @param {{ unfolded?: boolean }} [options]
   */
  const card = (name, title, body, options) => fold(editor, name, title, body, { ...options, style: "card" });
  return [
    files(editor),
    card("add", t("Add teams"), adding(editor, changed), { unfolded: true }),
    card("army", t("Army file"), editor.army.element),
    editor.team &&
    card("team", t("Team {name}", { name: nameOf(editor.team) }), teamFields(editor, changed), { unfolded: true }),
    card("terrain", t("Terrain and photo"), terrainFields(editor, changed)),
    card("platoons", t("Platoons"), platoonFields(editor, changed)),
    editor.edition?.house_rules && card("house", t("House rules"), houseRuleFields(editor, changed)),
    card("start", t("Where play stands"), startFields(editor, changed)),
    card("game", t("The game"), game(editor, changed)),
    card("odds", t("Odds"), odds(editor)),
  ];
}
