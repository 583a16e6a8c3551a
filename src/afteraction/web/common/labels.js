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
  })[id] ?? id;

/** @param {{ kind?: string | null }} team */
export const isVehicle = (team) => team.kind === "tank" || team.kind === "transport";

/** @param {string | null | undefined} kind */
export const isGun = (kind) => kind === "gun" || kind === "man-packed";
