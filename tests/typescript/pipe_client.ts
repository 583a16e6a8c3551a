// A client of the pipe, which tools/client_types.py compiles against types made from `afteraction schema`.

import type { AuditReport, OddsReport, Reply, Request, ScenarioForm, Shape, Update } from "./schema.ts";

export const requests: Request[] = [
  { command: { type: "place", team: "r1", at: [1000, 2000] } },
  { odds: { runs: 200 } },
  { ask: { type: "save", target: { kind: "tank", top: 1 } } },
];

// @ts-expect-error A point holds numbers.
export const misplaced: Request = { command: { type: "place", team: "r1", at: ["left", 2000] } };

// @ts-expect-error There is no such rule set.
export const rules: ScenarioForm["rules"] = "chess";

export function across(update: Update, team: string): string | undefined {
  return update.state?.teams[team].at[0].toFixed();
}

export function figures(odds: OddsReport, audit: AuditReport, ruling: Reply): (string | undefined)[] {
  return [
    odds.win_interval["Red"][0].toFixed(),
    odds.round?.win_now?.value.toFixed(),
    audit.breaches[0].rule.trim(),
    ruling.answer.allocations?.[0].join(),
  ];
}

// This generator does not know `prefixItems`, so the children are picked out by their type.
type Children = Extract<Shape[number], unknown[]>;

export function text(shape: Shape | string): string {
  return typeof shape === "string" ? shape : (shape[2] as Children).map(text).join("");
}

export const children: Children = ["r1", ["text", { x: 1 }, ["r1"]]];

// @ts-expect-error A child is a shape or text.
export const strays: Children = [7];
