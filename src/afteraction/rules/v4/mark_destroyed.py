"""Mark Destroyed: the effects of the hits are taken onto the table."""

from afteraction.engine.play import Play
from afteraction.model.events import TeamBailedOut, TeamDestroyed
from afteraction.rules.shared.hits import hits_by_target
from afteraction.rules.v4.saves import rule_of_the_save


def mark_destroyed(play: Play) -> None:
    mark_losses(play)
    play.end_phase()


def mark_losses(play: Play) -> None:
    rule = rule_of_the_save(play.state)
    for team, hits in hits_by_target(play.state):
        effects = [hit.effect for hit in hits]
        if "destroyed" in effects and team.living:
            play.emit(TeamDestroyed(team.id, team.remains, rule.id))
        elif "bailed" in effects and team.working:
            play.emit(TeamBailedOut(team.id, rule.id))
