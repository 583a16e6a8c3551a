"""One team's move in ChargeIntoContact. The checks run in the order in which breaches are cited."""

from itertools import pairwise

from afteraction.geometry.base import GRAIN
from afteraction.geometry.measure import crosses, gap, length, within
from afteraction.geometry.planner import Route
from afteraction.model.breach import Fact, Finding
from afteraction.model.commands import Charge
from afteraction.model.events import TeamCharged
from afteraction.model.teams import Team
from afteraction.rules.full.bog import roll_after_move
from afteraction.rules.full.launch import kept_out, unable
from afteraction.rules.movement import Slide, Surroundings, check_landing, check_length, check_passage, living_team
from afteraction.rules.outcome import Outcome
from afteraction.rules.ranges import contacts, nearest
from afteraction.rules.survey import Survey, shortfall, shot_at, survey


def charge(outcome: Outcome, command: Charge) -> None:
    state = outcome.state
    scenario, table = state.scenario, survey(state)
    team, enemy = living_team(outcome, "charge.who", command.team), state.team(command.enemy)
    if enemy not in table.enemies or team.id not in table.contacts:
        rule = "charge.undefended" if enemy.marker else "charge.who"
        outcome.unclear(rule, "no-enemy", team=team.id, enemy=enemy.id)
    if kept_out(state, team):
        outcome.breach("launch.able", "kept-out", team=team.id)
    else:
        _check_shot_at(outcome, team, enemy)
    if state.breaking_through and enemy.platoon in state.full.fought:
        outcome.breach("breakthrough.assault", "not-fresh", enemy=enemy.id)
    is_mover = team in table.movers
    if not is_mover and not outcome.findings:
        _explain_who(outcome, table, team)

    route = command.route if command.route is not None else planned(table, team, enemy)
    if route is None:
        _check_launch(outcome, table)
        outcome.unclear("charge.blocked", "no-route", team=team.id, enemy=enemy.id)
    slide = Slide.of(team, route, command.facing)
    around = Surroundings.of(state, team)
    check_length(outcome, "charge.distance", slide, 4 * scenario.inch)
    sound = len(outcome.findings)
    check_landing(outcome, "charge.overlap", slide, around.foes + around.friends, around.walls)
    check_passage(outcome, "charge.blocked", slide, around.foes + around.friends, around.closed)
    _check_gap(outcome, table, slide)
    passable = len(outcome.findings) == sound
    _check_launch(outcome, table)

    touched = contacts(scenario, team, table.enemies, slide.end)
    in_wave = is_mover and any(table.fresh(team))
    if is_mover and table.leader:
        _check_order(outcome, table, team, table.leader, in_wave)
    if in_wave:
        _check_spread(outcome, table, team, enemy, touched)
    else:
        _check_follow(outcome, table, slide, enemy)
    if passable and route and command.route is not None:
        _check_shortest(outcome, table, slide, enemy)

    rule = "charge.spread" if in_wave else "charge.follow"
    remaining = gap(slide.end, enemy.base)
    outcome.resolved = Charge(team.id, enemy.id, route, command.facing)
    outcome.emit(
        TeamCharged(team.id, enemy.id, slide.path, slide.end, slide.facing, slide.length, remaining, touched, rule)
    )
    roll_after_move(outcome, team.id)


def planned(table: Survey, team: Team, enemy: Team) -> Route | None:
    if (key := (team.id, enemy.id)) not in table.plans:
        table.plans[key] = _plan(table, team, enemy)
    return table.plans[key]


def _plan(table: Survey, team: Team, enemy: Team) -> Route | None:
    route = table.reach(team, enemy)
    if route is None:
        return table.approach(team).charge(enemy)
    farther = route and not within(gap(team.base.at(route[-1]), enemy.base), gap(team.base, enemy.base))
    if farther and not any(table.fresh(team)):
        return table.approach(team).without_backing_away(enemy, route)
    return route


def _check_shot_at(outcome: Outcome, team: Team, enemy: Team) -> None:
    state = outcome.state
    targets, limit = shot_at(state, team), 8 * state.scenario.inch
    if targets is None or not team.shot_at:
        return
    found = nearest(enemy, targets)
    if found and not within(found.distance, limit):
        facts = {"team": team.id, "platoon": team.shot_at, "enemy": enemy.id}
        outcome.breach("charge.shot-at", "shot-elsewhere", **facts, distance=found.distance, limit=limit)
    elif not found or (team.working and team.id in state.taking_part and team.id not in state.assaulting):
        outcome.breach("charge.shot-at", "non-assaulting", team=team.id, platoon=team.shot_at, limit=limit)


def _explain_who(outcome: Outcome, table: Survey, team: Team) -> None:
    state = outcome.state
    for reason, applies in (
        ("not-assaulting", team.id not in state.assaulting or not team.working),
        ("gun", team.is_gun),
        ("transport", team.kind == "transport"),
        ("held", team.id in state.held),
        ("moved", team.id in state.moved),
    ):
        if applies:
            return outcome.breach("charge.who", reason, team=team.id)
    return outcome.breach("charge.who", "in-contact", team=team.id, enemies=table.contacts[team.id])


def _check_launch(outcome: Outcome, table: Survey) -> None:
    if table.stalled:
        outcome.findings.append(unable(table.state) or _no_launch(table))


def _no_launch(table: Survey) -> Finding:
    if (short := shortfall(table)) and short.distance > 0:
        facts: dict[str, Fact] = {"team": short.team, "enemy": short.other, "distance": short.distance}
        return Finding("charge.launch", "falls-short", facts)
    return Finding("charge.launch", "no-launch", {})


def _check_gap(outcome: Outcome, table: Survey, slide: Slide) -> None:
    team = slide.team
    for barrier in table.barriers(team):
        if any(crosses(*leg, barrier.start, barrier.end) for leg in pairwise(slide.path)) and barrier.bars(team.base):
            names = [enemy.id for enemy in table.enemies if enemy.base in barrier.between]
            facts = {"team": team.id, "one": names[0], "other": names[1]}
            outcome.breach("charge.gap", "narrow-gap", **facts, width=team.size[0], gap=gap(*barrier.between))
            return


def _check_order(outcome: Outcome, table: Survey, team: Team, leader: Team, in_wave: bool) -> None:
    if not in_wave:
        outcome.breach("charge.order", "wave-first", team=team.id, first=leader.id)
    elif not table.is_next(team):
        distances = {"distance": table.distance(team), "nearest": table.distance(leader)}
        outcome.breach("charge.order", "not-nearest", team=team.id, first=leader.id, **distances)


def _check_spread(outcome: Outcome, table: Survey, team: Team, enemy: Team, touched: tuple[str, ...]) -> None:
    gained = [name for name in touched if name not in table.contacted]
    if not gained:
        outcome.breach(
            "charge.spread", "no-fresh-contact", team=team.id, enemies=tuple(e.id for e in table.fresh(team))
        )
    elif (after := table.contacts_after(team, gained)) < table.most:
        outcome.breach("charge.spread", "fewer-contacts", team=team.id, enemy=gained[0], after=after, most=table.most)


def _check_follow(outcome: Outcome, table: Survey, slide: Slide, enemy: Team) -> None:
    team = slide.team
    before, after = gap(team.base, enemy.base), gap(slide.end, enemy.base)
    free = next((pair for pair in table.ranked(team) if pair[1].id not in table.contacted), None)
    if enemy.id not in table.contacted and free and before > free[0] + 2 * GRAIN:
        facts = {"team": team.id, "enemy": enemy.id, "other": free[1].id}
        outcome.breach("charge.follow", "wrong-enemy", **facts, distance=before, nearest=free[0])
    elif not within(after, before):
        outcome.breach("charge.follow", "farther", team=team.id, enemy=enemy.id, distance=after, before=before)


def _check_shortest(outcome: Outcome, table: Survey, slide: Slide, enemy: Team) -> None:
    """A route that stops short is judged by the whole way to the enemy that it begins."""
    team, slack = slide.team, outcome.state.scenario.options.slack + 4 * GRAIN
    if slide.route == planned(table, team, enemy):
        return
    starts = [table.approach(team, base) for base in dict.fromkeys([team.base, slide.end.at(team.base.centre)])]
    onward, travelled = table.approach(team, slide.end), length(slide.path)
    detours = []
    for friends in (True, False):
        lengths = [found for start in starts if (found := start.distance(enemy, friends)) is not None]
        rest = onward.distance(enemy, friends)
        if lengths and rest is not None:
            if travelled + rest <= max(lengths) + slack:
                return
            detours.append((travelled + rest, max(lengths)))
    if detours:
        whole, shortest = detours[0]
        outcome.breach("charge.shortest", "detour", team=team.id, enemy=enemy.id, length=whole, shortest=shortest)
