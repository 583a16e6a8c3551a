// A client of the server, which tools/client_types.py compiles against types made from the OpenAPI document.

import type { paths } from "./openapi.ts";

type Json<Message> = Message extends { content: { "application/json": infer Body } } ? Body : never;
type Got<Route extends { responses: { 200: unknown } }> = Json<Route["responses"][200]>;
type Submission = Json<paths["/api/assaults/{id}/commands"]["post"]["requestBody"]>;
type Place = Extract<Submission["command"], { type: "place" }>;

export const at: Place["at"] = [1000, 2000];

// @ts-expect-error A point holds numbers.
export const misplaced: Place["at"] = ["left", 2000];

export function across(state: Got<paths["/api/assaults/{id}/state"]["get"]>, team: string): string {
  return state.teams[team].at[0].toFixed();
}

export function figures(
  odds: Got<paths["/api/assaults/{id}/odds"]["get"]>,
  sketched: Got<paths["/api/odds"]["post"]>,
  audit: Got<paths["/api/assaults/{id}/audit"]["get"]>,
  ruling: Got<paths["/api/ask/{kind}"]["post"]>,
): (string | undefined)[] {
  return [
    odds.win_interval["Red"][0].toFixed(),
    sketched.round?.win_now?.value.toFixed(),
    audit.breaches[0].rule.trim(),
    ruling.answer.allocations?.[0].join(),
  ];
}
