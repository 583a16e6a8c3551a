// The editor's side column.

import { api, startAssault } from "./api.js";
import { button, h, recall } from "./dom.js";
import { blank } from "./draft.js";
import { platoonFields, teamFields } from "./editor-forces.js";
import { terrainFields } from "./editor-terrain.js";
import { choice, fields, number, picker, text, tick, ticks } from "./fields.js";
import { profileName } from "./names.js";
import { RUNS } from "./odds.js";
import { t } from "./words.js";

const row = (...children) => h("div", { class: "row" }, children);
const pairs = (list) => list.map(({ id }) => [id, id]);

function files(editor) {
  const attempt = (work) => (file) => work(file).catch((problem) => editor.fail(problem));
  const load = async (file) => {
    const decode = async () => new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    const scenario = await decode().catch(() =>
      Promise.reject({ message: t("This is not UTF-8 text. Save the file as UTF-8.") })
    );
    await editor.replace((await api("/editor/file", { body: { scenario } })).scenario);
  };
  const save = async () => {
    const { text } = await api("/editor/file", { body: { scenario: editor.draft.scenario } });
    const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
    h("a", { href, download: `${editor.draft.scenario.title ?? "assault"}.toml` }).click();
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
      button(t("Example"), attempt(async () => editor.replace(await api("/editor/example")))),
      button(t("Clear"), attempt(() => editor.replace(blank()))),
    ),
  );
}

function adding(editor, changed) {
  const { draft, settings } = editor;
  const profiles = { ...editor.profiles, ...draft.scenario.profiles };
  if (!profiles[settings.profile] && profiles.rifle) settings.profile = "rifle";
  const { platoons } = draft.scenario;
  settings.platoon = Math.min(settings.platoon, platoons.length - 1);
  const add = () => {
    const middle = editor.photo && [0, 1].map((axis) => editor.photo[axis] + editor.photo[axis + 2] / 2);
    draft.addTeams(
      platoons[settings.platoon],
      profiles[settings.profile],
      Math.min(settings.count ?? 1, 40),
      middle ?? undefined,
    );
    editor.changed({ fit: true });
  };
  return [
    fields(
      choice(t("Platoon"), settings, "platoon", platoons.map(({ id }, index) => [index, id])),
      choice(t("Profile"), settings, "profile", Object.keys(profiles).map((name) => [name, profileName(name)])),
      number(t("How many"), settings, "count", null, { min: 1, max: 40, step: 1 }),
    ),
    row(
      button(t("Add teams"), add, { disabled: !profiles[settings.profile] }),
      tick(t("Snap to contact"), settings, "snap", changed),
    ),
  ];
}

function start(editor, changed) {
  const { scenario } = editor.draft;
  const phases = [
    [undefined, t("Nothing has been played")],
    ["ChargeIntoContact", t("Charge into Contact")],
    ...(editor.draft.full ? [["DefensiveFire", t("Defensive Fire")]] : []),
    ["RollToHit", t("Roll to Hit")],
    ["Allocate", t("Allocate Hits")],
    ["CheckWin", t("Check for a Win")],
    ["Motivation", t("Motivation")],
  ];
  const scored = (phase) => ["Allocate", "CheckWin", "Motivation"].includes(phase);
  const setPhase = (phase) => {
    scenario.start = phase && { round: 1, assaulting: [scenario.attacker], ...scenario.start, phase };
    if (phase && !scored(phase)) delete scenario.start.hits;
    changed();
  };
  const now = scenario.start && { phase: "ChargeIntoContact", ...scenario.start };
  const teams = scenario.platoons.filter(({ id }) => now?.assaulting?.includes(id)).flatMap((platoon) => platoon.teams);
  return [
    fields(
      choice(t("Phase"), { ...now }, "phase", phases, setPhase),
      now && number(t("Round"), scenario.start, "round", changed, { min: 1, max: 100, step: 1, placeholder: 1 }),
    ),
    now && [
      ticks(t("Assaulting platoons"), scenario.start, "assaulting", pairs(scenario.platoons), changed),
      scored(now.phase) && ticks(t("Teams that have hit"), scenario.start, "hits", pairs(teams), changed),
      ticks(t("Teams held back"), scenario.start, "held", pairs(teams), changed),
      ticks(t("Platoons that have broken off"), scenario.start, "broken_off", pairs(scenario.platoons), changed),
    ],
    text(t("Moves already played, one to a line"), scenario.record ??= {}, "moves", changed, { rows: 3, wide: true }),
  ];
}

function game(editor, changed) {
  const { draft, settings } = editor;
  const { scenario } = draft;
  const setUnits = (units) => {
    draft.setUnits(units);
    editor.replace(scenario);
  };
  const setRules = (rules) => editor.setRules(rules).catch((problem) => editor.fail(problem));
  const general = fields(
    text(t("Title"), scenario, "title", changed, { wide: true }),
    choice(
      t("Rules"),
      { rules: scenario.rules },
      "rules",
      editor.terms.rule_sets.map((name) => [name, name]),
      setRules,
    ),
    choice(t("Attacker"), scenario, "attacker", pairs(scenario.platoons), changed),
    choice(t("Units"), { units: scenario.units }, "units", [["in", t("Inches")], ["cm", t("Centimetres")]], setUnits),
    number(t("Tolerance, mm"), scenario.options ??= {}, "tolerance", changed, { min: 0, max: 20, placeholder: 0.5 }),
    choice(t("Dice"), settings, "dice", [["table", t("Typed or drawn")], ["sealed", t("Sealed")]]),
    text(t("Name of the table"), scenario.meta ??= {}, "table", changed),
  );
  return [general, draft.full && groups(editor, changed)];
}

/** A group of rules is in play unless the scenario turns it off. */
function groups(editor, changed) {
  const { options } = editor.draft.scenario;
  const names = Object.keys(editor.terms.groups);
  const set = (on = []) => {
    for (const name of names) {
      if (on.includes(name)) delete options[name];
      else options[name] = false;
    }
    changed();
  };
  const now = { groups: names.filter((name) => options[name] !== false) };
  const placeholder = editor.draft.scenario.units === "cm" ? 10 : 4;
  return [
    ticks(t("Rules in play"), now, "groups", Object.entries(editor.terms.groups), set),
    number(t("Breakthrough range"), options, "breakthrough_range", changed, { min: 0, placeholder }),
  ];
}

function odds(editor) {
  const body = { scenario: editor.draft.scenario, runs: RUNS };
  editor.odds.about(editor.draft.saved, () => api("/odds", { body, token: recall("key") }));
  return editor.odds.element;
}

export function cards(editor) {
  const changed = () => editor.changed();
  const { open } = editor.settings;
  // Read from the page, since a card's toggle event may come only after it has been drawn again.
  for (const shown of editor.side.querySelectorAll("[data-card]")) open[shown.dataset.card] = shown.open;
  const card = (name, title, body, usual = false) =>
    h(
      "details",
      { class: "card", "data-card": name, open: open[name] ?? usual },
      h("summary", {}, title),
      h("div", { class: "stack" }, body),
    );
  return [
    files(editor),
    card("add", t("Add teams"), adding(editor, changed), true),
    editor.team && card("team", t("Team {name}", { name: editor.selected }), teamFields(editor, changed), true),
    card("terrain", t("Terrain and photo"), terrainFields(editor, changed)),
    card("platoons", t("Platoons"), platoonFields(editor, changed)),
    card("start", t("Where play stands"), start(editor, changed)),
    card("game", t("The game"), game(editor, changed)),
    card("odds", t("Odds"), odds(editor)),
  ];
}
