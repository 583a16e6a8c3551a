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

export function text(shape: Shape | string): string {
  if (typeof shape === "string") return shape;
  const children = shape[2];
  return Array.isArray(children) ? children.map(text).join("") : "";
}

export function nested(shape: Shape): void {
  const children = shape[2];
  // @ts-expect-error A child is a shape or text.
  if (Array.isArray(children)) children.push(7);
}
