"""What good play maximises: a side's chance to win, less its chance to lose, and 0.1 for each team either way."""

from afteraction.model.state import State

TEAMS_TO_A_WIN = 10
TEAM = 1 / TEAMS_TO_A_WIN


def losses(state: State) -> tuple[int, ...]:
    """By side, the attacker's first, counted from the scenario's own start."""
    scenario = state.scenario
    pairs = zip(scenario.teams, state.teams, strict=True)
    lost = [scenario.side_of[was.id] for was, now in pairs if was.living and not now.living]
    return tuple(map(lost.count, scenario.sides))


def sign(state: State, side: str | None) -> int:
    """Values are the attacker's. The defender's are their negatives."""
    if side is None:
        return 0
    return 1 if side == state.scenario.sides[0] else -1


def value_of_losses(state: State) -> float:
    attackers, defenders = losses(state)
    return TEAM * (defenders - attackers)


def final_value(state: State) -> float:
    return sign(state, state.winner) + value_of_losses(state)
