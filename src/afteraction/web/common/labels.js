// The labels of the values that forms offer.

import { t } from "./translate.js";

/** @import { Option } from "./fields.js" */

/** @returns {Option[]} */
export const kinds = () => [
  ["infantry", t("Infantry")],
  ["gun", t("Gun")],
  ["man-packed", t("Man-packed gun")],
  ["tank", t("Tank")],
  ["transport", t("Transport")],
];

/** @returns {Option[]} */
export const bunkerKinds = () => [
  ["nest", t("Nest")],
  ["pillbox", t("Pillbox")],
  ["turret-bunker", t("Turret bunker")],
];

/** @returns {Option[]} */
export const mobilities = () => [
  ["light-tank", t("Light tank")],
  ["standard-tank", t("Standard tank")],
  ["slow-tank", t("Slow tank")],
  ["very-slow-tank", t("Very slow tank")],
  ["jeep", t("Jeep")],
  ["half-tracked", t("Half-tracked")],
  ["wheeled", t("Wheeled")],
  ["slow-wheeled", t("Slow wheeled")],
  ["light-gun", t("Light gun")],
  ["immobile", t("Immobile")],
];

/** @returns {Option[]} */
export const skills = () => [
  ["conscript", t("Conscript")],
  ["trained", t("Trained")],
  ["veteran", t("Veteran")],
];

/** @returns {Option[]} */
export const motivations = () => [
  ["reluctant", t("Reluctant")],
  ["confident", t("Confident")],
  ["fearless", t("Fearless")],
];

/** @returns {Option[]} */
export const livingStatuses = () => [
  ["active", t("Working")],
  ["bogged", t("Bogged Down")],
  ["bailed", t("Bailed Out")],
];

/** @returns {Option[]} */
export const statuses = () => [...livingStatuses(), ["wrecked", t("Wreck")], ["removed", t("Removed")]];

/**
 * @param {string} id
 * @returns {string}
 */
export const profileName = (id) =>
  ({
    "rifle": t("Rifle"),
    "rifle-mg": t("Rifle/MG"),
    "mg": t("MG"),
    "smg": t("SMG"),
    "assault-rifle": t("Assault rifle"),
    "pioneer": t("Pioneer"),
    "bazooka": t("Bazooka"),
    "piat": t("PIAT"),
    "panzerschreck": t("Panzerschreck"),
    "hmg": t("HMG"),
    "mortar": t("Mortar"),
    "light-gun": t("Light gun"),
    "medium-gun": t("Medium gun"),
    "light-tank": t("Light tank"),
    "medium-tank": t("Medium tank"),
    "heavy-tank": t("Heavy tank"),
    "half-track": t("Half-track"),
    "truck": t("Truck"),
    "sword": t("Sword"),
    "flame-thrower": t("Flame-thrower"),
  })[id] ?? id;

/**
 * @param {string} id
 * @returns {string}
 */
export const rulesName = (id) =>
  ({ "v3-core": t("3rd edition (core)"), "v3-full": t("3rd edition (full)"), "v4": t("4th edition") })[id] ?? id;

/**
 * @param {string} id
 * @returns {string}
 */
export const specialName = (id) =>
  ({
    "banzai": t("Banzai"),
    "bazooka-skirts": t("Bazooka Skirts"),
    "body-armour": t("Body Armour"),
    "british-bulldog": t("British Bulldog"),
    "cavalry": t("Cavalry"),
    "company-command": t("Company Command"),
    "improvised-tank-assault": t("Improvised Tank Assault"),
    "kendo": t("Kendo"),
    "komissar": t("Komissar"),
    "mounted-assault": t("Mounted Assault"),
    "pioneer": t("Pioneer"),
    "quality-of-quantity": t("Quality of Quantity"),
    "regimental-standard": t("Regimental Standard"),
    "schurzen": t("Schürzen"),
    "urrah": t("Urrah"),
  })[id] ?? id;

/** @param {{ kind?: string | null }} team */
export const isVehicle = (team) => team.kind === "tank" || team.kind === "transport";

/** @param {{ kind?: string | null }} team */
export const isBunker = (team) => bunkerKinds().some(([kind]) => kind === team.kind);

/** @param {{ id: string, name?: string }} thing A team or a platoon. */
export const nameOf = ({ id, name }) => name || id;

/**
 * Teams or platoons to choose among. Those that share a name are told apart by their ids.
 * @param {{ id: string, name?: string }[]} things
 * @returns {Option[]}
 */
export const named = (things) =>
  things.map((one) => {
    const shared = things.some((other) => other !== one && nameOf(other) === nameOf(one));
    return [one.id, shared && one.name ? `${one.name} (${one.id})` : nameOf(one)];
  });

/** @param {string | null | undefined} kind */
export const isGun = (kind) => kind === "gun" || kind === "man-packed";
