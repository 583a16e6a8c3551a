"""Taking the effects of hits onto the table."""

from afteraction.model.events import Range, TeamBailedOut, TeamDestroyed
from afteraction.model.teams import Team
from afteraction.rules.outcome import Outcome


def destroy(outcome: Outcome, team: Team, rule: str | None = None, caught: Range | None = None) -> None:
    outcome.emit(TeamDestroyed(team.id, team.remains, rule or ("mark.wreck" if team.armour else "mark.remove"), caught))


def mark_losses(outcome: Outcome, rule: str | None = None) -> None:
    state = outcome.state
    effects = {(hit.target, hit.effect) for hit in state.hits}
    for team in state.teams if effects else ():
        if (team.id, "destroyed") in effects and team.living:
            destroy(outcome, team, rule)
        elif (team.id, "bailed") in effects and team.status in ("active", "bogged"):
            by_gun = all(hit.weapon for hit in state.hits if hit.target == team.id and hit.effect == "bailed")
            outcome.emit(TeamBailedOut(team.id, rule or ("save.anti-tank" if by_gun else "save.top-armour")))
