// A form for each question. Each keeps what was typed into it, and turns that into the question's facts.

import { h } from "../common/dom.js";
import { choice, fields, number, text, tick } from "../common/fields.js";
import { isGun, kinds, motivations, skills } from "../common/labels.js";
import { t } from "../common/translate.js";
import { allocate } from "./allocate.js";
import {
  adding,
  described,
  filled,
  group,
  kindsUnder,
  plays,
  specialFields,
  specialsOf,
  teamFields,
  teamList,
  teamName,
  WHOLE,
} from "./teams.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Option } from "../common/fields.js" */
/** @import { AskedTeam, Setting } from "./teams.js" */

/** @typedef {{ title: () => string, draw: (setting: Setting) => Child, facts: (setting: Setting) => object }} Form */
/** @typedef {{ rating?: string, score?: number, special?: string[], die?: number }} Rated */

/**
 * @param {Option[]} options
 * @returns {Option[]}
 */
const unchosen = (options) => [[undefined, "…"], ...options];

/** @returns {Option[]} */
const scores = () => unchosen([2, 3, 4, 5, 6].map((score) => [score, `${score}+`]));

/**
 * @param {{ die?: number }} facts
 * @param {Setting} setting
 */
function dieField(facts, { changed }) {
  /** @type {Option[]} */
  const rolled = [1, 2, 3, 4, 5, 6].map((face) => [face, String(face)]);
  return choice(t("The die"), facts, "die", [[undefined, t("Not rolled yet")], ...rolled], changed);
}

/**
 * @param {Rated} test
 * @param {Setting} setting
 */
const testFields = (test, setting) => [
  fields(choice(t("Motivation"), test, "rating", unchosen(motivations()), setting.changed), dieField(test, setting)),
  specialFields(test, setting),
];

/**
 * @param {Rated} test
 * @param {Setting} setting
 */
const testFacts = (test, { rules }) => ({
  rating: filled(test.rating, t("Motivation")),
  die: test.die,
  special: specialsOf(test, rules),
});

/** @returns {Form} */
function terror() {
  /** @type {Rated} */
  const test = {};
  const attackers = teamList(["range"], "infantry");
  /** @type {AskedTeam} */
  const enemy = { type: "medium-tank" };
  return {
    title: () => t("Tank Terror"),
    draw: (setting) => [
      testFields(test, setting),
      attackers.draw(t("The Assaulting teams"), setting),
      group(h("h2", {}, t("The nearest enemy")), teamFields(enemy, 0, [], setting)),
    ],
    facts: (setting) => ({
      ...testFacts(test, setting),
      teams: attackers.facts(setting),
      enemy: described(enemy, [], setting),
    }),
  };
}

/** @returns {Form} */
function fire() {
  /**
   * @type {Rated & { hit_on?: number, shooter_rating?: string, pinned?: boolean, hits?: number, lost?: number,
   *   by_flame?: boolean }}
   */
  const facts = {};
  const shooters = teamList(["count", "range", "weapons"], "rifle-mg", { fewest: 0 });
  const targets = teamList(["count", "side", "cover"], "infantry");
  delete targets.teams[0].count;
  /** @param {Setting} setting */
  const flameNeedsSkill = ({ rules }) => rules.options.includes("flame");
  /** @param {Setting} setting */
  const hasFlame = (setting) => flameNeedsSkill(setting) || plays(setting, "hit_on");
  /**
   * @param {Setting} setting
   * @returns {["hit_on" | "rating", string, Option[]]}
   */
  const rated = (setting) =>
    plays(setting, "hit_on") ? ["hit_on", t("Is Hit On"), scores()] : ["rating", t("Skill"), unchosen(skills())];
  /** @param {Setting} setting */
  function ratingField(setting) {
    const [key, label, options] = rated(setting);
    return choice(label, facts, key, options, setting.changed);
  }
  /** @param {Setting} setting */
  function ratingFact(setting) {
    const [key, label] = rated(setting);
    return { [key]: shooters.teams.length ? filled(facts[key], label) : facts[key] };
  }
  return {
    title: () => t("Defensive Fire"),
    draw: (setting) => [
      shooters.draw(t("The teams that shoot"), setting),
      fields(
        tick(t("Pinned Down"), facts, "pinned", setting.changed),
        flameNeedsSkill(setting) &&
          choice(t("Their Skill, for flame"), facts, "shooter_rating", unchosen(skills()), setting.changed),
      ),
      targets.draw(t("The Assaulting teams"), setting),
      fields(ratingField(setting)),
      specialFields(facts, setting),
      group(
        h("h2", {}, t("Once the dice are rolled")),
        fields(
          number(t("Hits, saved or not"), facts, "hits", setting.changed, WHOLE),
          number(t("Teams Destroyed or Bailed Out"), facts, "lost", setting.changed, WHOLE),
          hasFlame(setting) && tick(t("A hit by flame"), facts, "by_flame", setting.changed),
        ),
      ),
    ],
    facts: (setting) => ({
      pinned: facts.pinned,
      hits: facts.hits,
      lost: facts.lost,
      shooter_rating: flameNeedsSkill(setting) ? facts.shooter_rating : undefined,
      shooters: shooters.facts(setting),
      targets: targets.facts(setting).map((team, at) => ({
        ...team,
        name: t("Target {name}", { name: teamName({}, at) }),
      })),
      ...ratingFact(setting),
      special: specialsOf(facts, setting.rules),
      by_flame: hasFlame(setting) && facts.by_flame,
    }),
  };
}

/** @returns {Form} */
function hit() {
  /** @type {Rated} */
  const platoon = {};
  const attackers = teamList(["count", "distance", "rank", "special"], "infantry");
  const enemies = teamList([], "infantry");
  return {
    title: () => t("Who rolls"),
    draw: (setting) => [
      fields(
        plays(setting, "assault")
          ? choice(t("Assault score"), platoon, "score", scores(), setting.changed)
          : choice(t("Skill"), platoon, "rating", unchosen(skills()), setting.changed),
      ),
      attackers.draw(t("The Assaulting teams"), setting),
      enemies.draw(t("The nearest enemy"), setting),
    ],
    facts: (setting) => ({
      ...(plays(setting, "assault")
        ? { assault: filled(platoon.score, t("Assault score")) }
        : { rating: filled(platoon.rating, t("Skill")) }),
      teams: attackers.facts(setting),
      enemies: enemies.facts(setting),
    }),
  };
}

/** @returns {Form} */
function save() {
  /** @type {AskedTeam} */
  const target = { type: "tank", top: 1 };
  /** @type {{ scorer: string, tank_assault?: number, die?: number }} */
  const facts = { scorer: "infantry", tank_assault: 2 };
  /** @type {{ rof?: number, anti_tank?: number, firepower?: number, mortar?: boolean }} */
  const gun = {};
  /** @param {Setting} setting */
  const onlyGunsShoot = (setting) => plays(setting, "tank_assault");
  return {
    title: () => t("Saves"),
    draw: (setting) => [
      group(h("h2", {}, t("The team that was hit")), teamFields(target, 0, ["side", "special"], setting)),
      group(
        h("h2", {}, t("The team that scored")),
        fields(
          choice(t("Kind"), facts, "scorer", kinds().slice(0, 4), setting.changed),
          onlyGunsShoot(setting) && number(t("Tank Assault"), facts, "tank_assault", setting.changed, WHOLE),
          (isGun(facts.scorer) || !onlyGunsShoot(setting)) && [
            onlyGunsShoot(setting) && number(t("ROF"), gun, "rof", setting.changed, WHOLE),
            number(t("Anti-tank"), gun, "anti_tank", setting.changed, WHOLE),
            number(t("Firepower"), gun, "firepower", setting.changed, { ...WHOLE, min: 1, max: 6 }),
            onlyGunsShoot(setting) && tick(t("Mortar"), gun, "mortar", setting.changed),
          ],
          dieField(facts, setting),
        ),
      ),
    ],
    facts: (setting) => ({
      scorer: facts.scorer,
      die: facts.die,
      target: described(target, ["side", "special"], setting),
      ...(onlyGunsShoot(setting)
        ? { tank_assault: filled(facts.tank_assault, t("Tank Assault")), ...(isGun(facts.scorer) && gun) }
        : { anti_tank: gun.anti_tank, firepower: gun.firepower }),
    }),
  };
}

/**
 * A question that takes only teams and their distances.
 * @param {() => string} title
 * @param {() => string} heading
 * @returns {Form}
 */
function byTape(title, heading) {
  const list = teamList(["distance"], "infantry");
  return {
    title,
    draw: (setting) => list.draw(heading(), setting),
    facts: (setting) => ({ teams: list.facts(setting) }),
  };
}

/** @returns {Form} */
function win() {
  const defenders = byTape(() => t("Is it won"), () => t("The nearest Defending teams"));
  /** @type {AskedTeam} */
  const enemy = { type: "infantry" };
  /** @param {Setting} setting */
  const goesByTheCharge = ({ rules }) => !rules.distances.win;
  return {
    title: defenders.title,
    draw: (setting) => [
      defenders.draw(setting),
      goesByTheCharge(setting) &&
      group(h("h2", {}, t("The team that you measured from")), teamFields(enemy, 0, ["role", "special"], setting)),
    ],
    facts: (setting) => ({
      ...defenders.facts(setting),
      enemy: goesByTheCharge(setting) ? described(enemy, ["role", "special"], setting) : undefined,
    }),
  };
}

/**
 * The test under rules that give it a score of its own.
 * @returns {Form}
 */
function counterattack() {
  /** @type {{ die?: number }} */
  const test = {};
  /** @returns {Rated & { name?: string, list: ReturnType<typeof teamList> }} */
  const make = () => ({ list: teamList(["range", "role"], "infantry") });
  const platoons = [make()];
  return {
    title: () => t("Counterattack"),
    draw: (setting) => [
      fields(dieField(test, setting)),
      platoons.map((platoon, index) =>
        group(
          fields(
            text(t("Defending platoon"), platoon, "name", setting.changed, { placeholder: teamName({}, index) }),
            choice(t("Counterattack score"), platoon, "score", scores(), setting.changed),
          ),
          specialFields(platoon, setting),
          platoon.list.draw(t("Its teams in the assault"), setting),
        )
      ),
      adding(t("Add a platoon"), platoons, make, setting.changed),
    ],
    facts: (setting) => ({
      ...test,
      platoons: platoons.map((one, index) => ({
        name: teamName(one, index),
        counterattack: filled(one.score, t("Counterattack score")),
        special: specialsOf(one, setting.rules),
        teams: one.list.facts(setting),
      })),
    }),
  };
}

/** @returns {Form} */
function motivation() {
  /** @type {{ hits?: number, die?: number, tanks?: boolean }} */
  const test = { hits: 1 };
  /** @type {(Rated & { name?: string, unarmoured_tank?: boolean, nobody?: boolean, bunkers?: boolean })[]} */
  const platoons = [{ rating: "confident" }];
  /** @param {Setting} setting */
  const hasBunkers = (setting) => kindsUnder(setting).length > kinds().length;
  return {
    title: () => t("Motivation"),
    draw: (setting) => {
      const { rules, changed } = setting;
      const distance = rules.distances.unarmoured_tanks;
      return [
        fields(
          number(t("Hits this round, saved or not"), test, "hits", changed, WHOLE),
          dieField(test, setting),
          tick(t("A Tank team is Assaulting"), test, "tanks", changed),
        ),
        platoons.map((platoon, index) =>
          group(
            fields(
              text(t("Defending platoon"), platoon, "name", changed, { placeholder: teamName({}, index) }),
              choice(t("Motivation"), platoon, "rating", motivations(), changed),
            ),
            tick(
              t("It has an unarmoured tank within {distance} of the enemy", { distance }),
              platoon,
              "unarmoured_tank",
              changed,
            ),
            tick(t("It has only Transports and disabled teams"), platoon, "nobody", changed),
            hasBunkers(setting) && tick(t("It has only bunkers"), platoon, "bunkers", changed),
            specialFields(platoon, setting),
          )
        ),
        adding(t("Add a platoon"), platoons, () => ({ rating: "confident" }), changed),
      ];
    },
    facts: (setting) => ({
      ...test,
      hits: filled(test.hits, t("Hits this round, saved or not")),
      platoons: platoons.map((one, index) => ({
        name: teamName(one, index),
        motivation: one.rating,
        unarmoured_tank: one.unarmoured_tank,
        nobody_to_fight: one.nobody,
        special: specialsOf(one, setting.rules),
        teams: hasBunkers(setting) && one.bunkers ? [{ kind: "nest" }] : [],
      })),
    }),
  };
}

/** @returns {Form} */
function morale() {
  /** @type {Rated & { destroyed?: number, earlier?: boolean }} */
  const test = {};
  const left = teamList(["count"], "infantry");
  delete left.teams[0].count;
  return {
    title: () => t("Platoon morale"),
    draw: (setting) => [
      testFields(test, setting),
      fields(
        number(t("Teams Destroyed, Transports aside"), test, "destroyed", setting.changed, WHOLE),
        tick(t("None of them in this assault"), test, "earlier", setting.changed),
      ),
      left.draw(t("The teams that are left"), setting),
    ],
    facts: (setting) => ({
      ...testFacts(test, setting),
      destroyed: filled(test.destroyed, t("Teams Destroyed, Transports aside")),
      earlier: test.earlier,
      teams: left.facts(setting),
    }),
  };
}

/** @returns {(setting: Setting) => Record<string, Form>} By kind, in the order of play. */
export function newForms() {
  const usual = usualForms();
  const withItsOwnScore = { ...usual, motivation: counterattack() };
  return (setting) => plays(setting, "counterattack") ? withItsOwnScore : usual;
}

/** @returns {Record<string, Form>} */
const usualForms = () => ({
  terror: terror(),
  fire: fire(),
  hit: hit(),
  allocate: allocate(),
  save: save(),
  win: win(),
  motivation: motivation(),
  caught: byTape(() => t("Who is caught"), () => t("The teams that broke off, after their move")),
  morale: morale(),
});
