"""A team that shot this turn may charge only near what it shot at."""

from afteraction.engine.play import Play
from afteraction.engine.rule import Rule
from afteraction.engine.table import Table
from afteraction.model.language import mark
from afteraction.model.teams import Team
from afteraction.rules.shared.ranges import any_within, nearest
from afteraction.rules.shared.shot_at import its_targets, near_its_targets

SHOT_AT = Rule(
    "charge.shot-at",
    "book",
    mark(
        'In the opening charge, a team that shot may head only for enemies within 8"/20 cm of the platoon that '
        'it shot at. If it has none of those within 8"/20 cm of itself, it is Non-assaulting.'
    ),
    mark("The second sentence is a reading."),
    name=mark("Charging after shooting"),
)


def shot_elsewhere(table: Table, team: Team, enemies: list[Team]) -> bool:
    """Whether it is Non-assaulting for that."""
    if its_targets(table.state, team) is None:
        return False
    nearby = [enemy for enemy in enemies if any_within(team.base, [enemy], table.distance["shot_at"])]
    return not near_its_targets(table, team, nearby)


def check_shot_at(play: Play, team: Team, enemy: Team) -> None:
    state = play.state
    targets = its_targets(state, team)
    if targets is None or not team.shot_at:
        return
    limit = play.distance["shot_at"]
    to_target = nearest(enemy, targets)
    left_out = team.working and team.id in state.taking_part and team.id not in state.assaulting
    if to_target and not to_target.within(limit):
        names = {"team": team.id, "platoon": team.shot_at, "enemy": enemy.id}
        play.breach(SHOT_AT, "shot-elsewhere", **names, distance=to_target.distance, limit=limit)
    elif not to_target or left_out:
        play.breach(SHOT_AT, "non-assaulting", team=team.id, platoon=team.shot_at, limit=limit)
