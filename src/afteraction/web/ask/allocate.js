// The form that asks where hits may go, or whether they were placed legally.

import { h, present } from "../common/dom.js";
import { choice, fields, tick, ticks } from "../common/fields.js";
import { t } from "../common/translate.js";
import { adding, group, plays, teamList, teamName } from "./teams.js";

/** @import { Option } from "../common/fields.js" */
/** @import { Form } from "./forms.js" */
/** @import { AskedTeam, Setting } from "./teams.js" */

/** @param {Setting} setting */
const vehiclesDiffer = (setting) => setting.rules.options.includes("hit_tanks") || !plays(setting, "tank_assault");

/** @param {Setting} setting */
const whoIsInReach = ({ rules: { distances } }) =>
  distances.hit
    ? t("Who is within {distance} of each scorer", { distance: distances.hit })
    : t("Who is in contact with each scorer");

/**
 * The hits are counted by team, as the markers on a table show them.
 * @param {AskedTeam} team
 * @param {number} index
 * @param {number} scored
 * @param {Setting} setting
 */
function hitsField(team, index, scored, { changed }) {
  /** @type {Option[]} */
  const counts = Array.from({ length: Math.max(scored, team.hits ?? 0) + 1 }, (_, count) => [count, String(count)]);
  return choice(t("Hits on {team}", { team: teamName(team, index) }), team, "hits", counts, changed);
}

/**
 * A team's name for each hit on it.
 * @param {AskedTeam[]} teams
 */
function placed(teams) {
  const names = teams.flatMap((team, index) => Array(team.hits ?? 0).fill(teamName(team, index)));
  if (!names.length) throw { message: t("Say which teams took the hits.") };
  return names;
}

/** @returns {Form} */
export function allocate() {
  const targets = teamList(["name"], "infantry");
  const { teams } = targets;
  teams.push({ type: "infantry" });
  /** @type {{ reach?: number[], vehicle?: boolean }[]} */
  const hits = [{ reach: [0, 1] }];
  /** @type {{ judged?: boolean }} */
  const allocation = {};
  return {
    title: () => t("Hits"),
    draw: (setting) => [
      targets.draw(t("The teams that could be hit"), setting),
      group(
        h("h2", {}, whoIsInReach(setting)),
        hits.map((one, index) => [
          ticks(
            t("Hit {number}", { number: index + 1 }),
            one,
            "reach",
            teams.map((team, at) => [at, teamName(team, at)]),
            setting.changed,
          ),
          vehiclesDiffer(setting) && tick(t("Scored by a vehicle"), one, "vehicle", setting.changed),
        ]),
        adding(t("Add a hit"), hits, () => ({ ...present(hits.at(-1)) }), setting.changed),
      ),
      group(
        tick(t("Judge hits that are already placed"), allocation, "judged", setting.changed),
        allocation.judged && fields(teams.map((team, index) => hitsField(team, index, hits.length, setting))),
      ),
    ],
    facts(setting) {
      const names = teams.map(teamName);
      const reaches = hits.map((one) => (one.reach ?? []).filter((at) => at < teams.length).sort((a, b) => a - b));
      if (new Set(names).size < names.length) throw { message: t("Two teams have the same name.") };
      if (reaches.some((reach) => !reach.length)) throw { message: t("Tick at least one team for each hit.") };
      const facts = targets.facts(setting);
      return {
        hits: reaches.map((reach, index) => ({
          scorer: String(index + 1),
          reach: reach.map((at) => names[at]),
          kind: vehiclesDiffer(setting) && hits[index].vehicle ? "tank" : "infantry",
        })),
        teams: Object.fromEntries(reaches.flat().map((at) => [names[at], facts[at]])),
        placed: allocation.judged ? placed(teams) : undefined,
      };
    },
  };
}
