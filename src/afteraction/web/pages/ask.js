// The one-minute ruling, as a form for a phone.

import { button, h, present, put } from "../common/dom.js";
import { choice, fields, keepingFocus, number, text, tick, ticks, whenIdle } from "../common/fields.js";
import { header } from "../common/header.js";
import { isGun, isVehicle, kinds, livingStatuses, motivations } from "../common/labels.js";
import { api, asProblem, homeLink, switchLanguage } from "../common/server.js";
import { t } from "../common/translate.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Option } from "../common/fields.js" */

/** @import { Reply } from "../engine.d.ts" */

/** @typedef {{ kind: string, name?: string, top?: number, side?: number, status?: string }} AskedTeam */
/** @typedef {{ teams: AskedTeam[], hits: { reach?: number[] }[] }} HitFacts */
/** @typedef {{ rof?: number, anti_tank?: number, firepower?: number, mortar?: boolean }} GunFacts */
/** @typedef {{ target: AskedTeam, scorer: string, tank_assault?: number, die?: number } & GunFacts} SaveFacts */
/**
 * @typedef {object} AskedPlatoon
 * @property {string} [name]
 * @property {string} motivation
 * @property {boolean} [unarmoured_tank]
 * @property {boolean} [nobody_to_fight]
 */
/** @typedef {{ platoons: AskedPlatoon[], hits?: number, die?: number, tanks?: boolean }} MotivationFacts */
/**
 * @template Facts
 * @typedef {object} Form
 * @property {() => string} title
 * @property {(facts: Facts, changed: () => void) => Child} draw
 * @property {(facts: Facts) => object} question
 */

const WHOLE = { min: 0, max: 30, step: 1, inputmode: "numeric" };
/** @returns {Option[]} */
function faces() {
  /** @type {Option[]} */
  const rolled = [1, 2, 3, 4, 5, 6].map((face) => [face, String(face)]);
  return [[undefined, t("Not rolled yet")], ...rolled];
}
/** @param {...Child} children */
const group = (...children) => h("fieldset", { class: "stack" }, children);

/** @type {{ allocate: HitFacts, save: SaveFacts, motivation: MotivationFacts }} */
const facts = {
  allocate: {
    teams: [{ kind: "infantry" }, { kind: "infantry" }],
    hits: [{ reach: [0, 1] }],
  },
  save: { target: { kind: "tank", top: 1 }, scorer: "infantry", tank_assault: 2 },
  motivation: { platoons: [{ motivation: "confident" }], hits: 1 },
};

/**
 * @param {AskedTeam} team
 * @param {() => void} changed
 * @param {{ withSide?: boolean }} [options]
 */
const targetFields = (team, changed, { withSide = false } = {}) => [
  choice(t("Kind"), team, "kind", kinds(), changed),
  isVehicle(team) && [
    number(t("Top armour"), team, "top", changed, { ...WHOLE, placeholder: t("none") }),
    withSide && number(t("Side armour"), team, "side", changed, WHOLE),
    choice(t("Status"), team, "status", livingStatuses(), changed),
  ],
];
/** @param {AskedTeam} team */
const described = ({ kind, top, side, status }) => (isVehicle({ kind }) ? { kind, top, side, status } : { kind });
/**
 * @param {{ name?: string }} team
 * @param {number} index
 */
const teamName = (team, index) => team.name ?? String.fromCharCode(65 + (index % 26)).repeat(1 + index / 26);

/**
 * @template T
 * @param {string} label
 * @param {T[]} list
 * @param {() => T} make
 * @param {() => void} changed
 */
function adding(label, list, make, changed) {
  /** @param {() => unknown} edit */
  const change = (edit) => () => {
    edit();
    changed();
  };
  return h(
    "div",
    { class: "row" },
    button(label, change(() => list.push(make()))),
    button(t("Remove the last"), change(() => list.pop()), { disabled: list.length < 2 }),
  );
}

/** @type {{ [Kind in keyof typeof facts]: Form<typeof facts[Kind]> }} */
const forms = {
  allocate: {
    title: () => t("Hits"),
    draw: ({ teams, hits }, changed) => [
      h("h2", {}, t("The teams that could be hit")),
      teams.map((team, index) =>
        fields(
          text(t("Name"), team, "name", changed, { placeholder: teamName({}, index) }),
          targetFields(team, changed),
        )
      ),
      adding(t("Add a team"), teams, () => ({ kind: "infantry" }), changed),
      group(
        h("h2", {}, t('Who is within 2"/5 cm of each scorer')),
        hits.map((hit, index) =>
          ticks(
            t("Hit {number}", { number: index + 1 }),
            hit,
            "reach",
            teams.map((team, at) => [at, teamName(team, at)]),
            changed,
          )
        ),
        adding(t("Add a hit"), hits, () => ({ reach: present(hits.at(-1)).reach }), changed),
      ),
    ],
    question({ teams, hits }) {
      const names = teams.map(teamName);
      const reaches = hits.map((hit) => (hit.reach ?? []).filter((at) => at < teams.length).toSorted((a, b) => a - b));
      if (new Set(names).size < names.length) throw { message: t("Two teams have the same name.") };
      if (reaches.some((reach) => !reach.length)) throw { message: t("Tick at least one team for each hit.") };
      return {
        hits: reaches.map((reach, index) => ({ scorer: String(index + 1), reach: reach.map((at) => names[at]) })),
        teams: Object.fromEntries(reaches.flat().map((at) => [names[at], described(teams[at])])),
      };
    },
  },
  save: {
    title: () => t("Saves"),
    draw: (save, changed) => [
      h("h2", {}, t("The team that was hit")),
      fields(targetFields(save.target, changed, { withSide: true })),
      group(
        h("h2", {}, t("The team that scored")),
        fields(
          choice(t("Kind"), save, "scorer", kinds().slice(0, 4), changed),
          number(t("Tank Assault"), save, "tank_assault", changed, WHOLE),
          isGun(save.scorer) && [
            number(t("ROF"), save, "rof", changed, WHOLE),
            number(t("Anti-tank"), save, "anti_tank", changed, WHOLE),
            number(t("Firepower"), save, "firepower", changed, { ...WHOLE, min: 1, max: 6 }),
            tick(t("Mortar"), save, "mortar", changed),
          ],
          choice(t("The die"), save, "die", faces(), changed),
        ),
      ),
    ],
    question({ target, scorer, tank_assault, die, ...gun }) {
      return { target: described(target), scorer, tank_assault, die, ...(isGun(scorer) && gun) };
    },
  },
  motivation: {
    title: () => t("Motivation"),
    draw: (test, changed) => [
      fields(
        number(t("Hits this round, saved or not"), test, "hits", changed, WHOLE),
        choice(t("The die"), test, "die", faces(), changed),
        tick(t("A Tank team is Assaulting"), test, "tanks", changed),
      ),
      test.platoons.map((platoon, index) =>
        group(
          fields(
            text(t("Defending platoon"), platoon, "name", changed, { placeholder: teamName({}, index) }),
            choice(t("Motivation"), platoon, "motivation", motivations(), changed),
          ),
          tick(t('It has an unarmoured tank within 4"/10 cm of the enemy'), platoon, "unarmoured_tank", changed),
          tick(t("It has only Transports and disabled teams"), platoon, "nobody_to_fight", changed),
        )
      ),
      adding(t("Add a platoon"), test.platoons, () => ({ motivation: "confident" }), changed),
    ],
    question: (test) => ({
      hits: 0,
      ...test,
      platoons: test.platoons.map((one, index) => ({ ...one, name: teamName(one, index) })),
    }),
  },
};

/**
 * @template {keyof typeof facts} Kind
 * @param {Kind} kind
 */
function formFor(kind) {
  const form = forms[kind];
  return {
    /** @param {() => void} changed */
    draw: (changed) => form.draw(facts[kind], changed),
    question: () => form.question(facts[kind]),
  };
}

export function open() {
  const form = h("section", { class: "card stack" });
  const answer = h("section", { class: "card stack answer decision", "aria-live": "polite" });
  /** @type {keyof typeof facts} */
  let kind = "allocate";
  let asked = 0;

  async function reply() {
    const number = ++asked;
    try {
      /** @type {Reply} */
      const { lines } = await api(`/ask/${kind}`, { body: formFor(kind).question() });
      const rules = lines.indexOf("");
      if (number === asked) {
        put(
          answer,
          h("p", { class: "task" }, lines.slice(0, rules).join("\n")),
          lines.slice(rules + 1).map((line) => h("p", { class: "faint" }, line)),
        );
      }
    } catch (problem) {
      if (number === asked) put(answer, h("p", { class: "alert ask" }, asProblem(problem).message));
    }
  }

  function draw() {
    /** @param {keyof typeof facts} name */
    function tab(name) {
      const choose = () => {
        kind = name;
        changed();
      };
      return button(forms[name].title(), choose, { "aria-pressed": String(name === kind) });
    }
    keepingFocus(
      form,
      () =>
        put(
          form,
          h("div", { class: "row" }, tab("allocate"), tab("save"), tab("motivation")),
          formFor(kind).draw(changed),
        ),
    );
  }

  function changed() {
    whenIdle(draw);
    reply();
  }

  document.title = t("Get a ruling");
  put(
    document.body,
    header(switchLanguage, homeLink(), h("h1", {}, document.title)),
    h("main", { class: "sheet stack" }, form, answer),
  );
  changed();
}
