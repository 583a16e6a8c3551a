"""Who is in the assault, and who of them may charge."""

from afteraction.engine.rule import Rule
from afteraction.model.finding import Finding
from afteraction.model.language import mark
from afteraction.model.state import State
from afteraction.model.teams import Team

DEFENDING = Rule(
    "v4.defend.who",
    "secondary",
    mark(
        'When the opening charge closes, the living enemies within 8"/20 cm of an Assaulting team are the Defending '
        "teams. They and the attacking platoon are the whole assault, which nobody joins later. Other teams, and "
        "platoons that have broken off, are only obstacles."
    ),
    name=mark("Who is Defending"),
)


def own_teams(state: State) -> list[Team]:
    """The living teams in the assault of the side whose round it is."""
    return [team for team in state.named(state.taking_part) if team.living]


def enemy_teams(state: State) -> list[Team]:
    """The living enemies in the assault. Until the opening charge closes, that could be any of them."""
    if state.round == 1 and state.phase == "ChargeIntoContact":
        return state.fighters(state.other_side)
    return state.defending_teams()


def platoons_of(teams: list[Team]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(team.platoon for team in teams))


WHO = Rule(
    "v4.charge.who",
    "secondary",
    mark(
        "Infantry and working armoured vehicles may charge. Guns, Heavy Weapons, Independent teams and unarmoured "
        "vehicles never charge, but fight if they are in contact. A team that Dashed, or an unarmoured team whose "
        "platoon began Pinned Down, is not Assaulting in round 1, even if it touches an enemy."
    ),
    name=mark("Who may charge"),
)


def why_it_never_charges(team: Team) -> Finding | None:
    if team.is_gun:
        return _fault("gun", team)
    if team.heavy_weapon:
        return _fault("heavy-weapon", team)
    if team.independent:
        return _fault("independent", team)
    if team.is_vehicle and not team.armour:
        return _fault("unarmoured-vehicle", team)
    return None


def why_not_assaulting(state: State, team: Team) -> Finding | None:
    """Why it has no part in this round, wherever it stands."""
    if team.id not in state.taking_part or not team.working:
        return _fault("takes-no-part", team)
    if state.round == 1 and team.dashed:
        return _fault("dashed", team)
    if state.round == 1 and not team.armour and state.platoon_of(team).pinned:
        return _fault("began-pinned", team)
    return None


def _fault(reason: str, team: Team) -> Finding:
    return Finding(WHO.id, reason, {"team": team.id})
