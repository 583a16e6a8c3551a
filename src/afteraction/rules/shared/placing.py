"""An `allocate` move, to and from the team that takes each hit."""

from afteraction.engine.play import Play
from afteraction.engine.rule import Rule
from afteraction.model.commands import Allocate, Target
from afteraction.model.state import State
from afteraction.rules.shared.allocation import Allocation, Reach, rearranged


def as_command(state: State, allocation: Allocation) -> Allocate:
    return Allocate(tuple(Target(team, hit.scorer) for team, hit in zip(allocation, state.hits, strict=True)))


def in_hit_order(play: Play, rule: Rule, command: Allocate, reach: Reach) -> Allocation:
    """Targets that name their scorer take its hits. The rest are fitted to the hits that are left."""
    scorers = tuple(hit.scorer for hit in play.state.hits)
    if len(command.targets) != len(scorers):
        play.refuse(rule, "hit-count", due=len(scorers), given=len(command.targets))
    placed: dict[int, str] = {}
    for target in command.targets:
        if target.scorer is not None:
            own = (hit for hit, scorer in enumerate(scorers) if scorer == target.scorer and hit not in placed)
            hit = next(own, None)
            if hit is None:
                play.refuse(rule, "no-hit", team=target.scorer, teams=scorers)
            placed[hit] = target.team
    if loose := [hit for hit in range(len(scorers)) if hit not in placed]:
        names = [target.team for target in command.targets if target.scorer is None]
        placed.update(zip(loose, rearranged([reach[hit] for hit in loose], names), strict=True))
    return tuple(placed[hit] for hit in range(len(scorers)))
