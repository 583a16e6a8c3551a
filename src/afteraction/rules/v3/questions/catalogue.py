"""The questions that each rule set answers, in the order of play."""

from afteraction.engine.rule_set import Asking
from afteraction.rules.shared.questions.table import Answerers
from afteraction.rules.v3.questions import allocation, fire, nerve, ranges, save

ASKING = Asking(facts_not_played=("hit_on", "assault", "counterattack", "second_rank"))
CORE_QUESTIONS: Answerers = {
    "hit": ranges.who_rolls,
    "allocate": allocation.where_hits_go,
    "save": save.what_a_hit_does,
    "win": ranges.whether_won,
    "motivation": nerve.who_may_counterattack,
    "caught": ranges.who_is_caught,
}
FULL_QUESTIONS: Answerers = {
    "terror": nerve.tank_terror,
    "fire": fire.defensive_fire,
    **CORE_QUESTIONS,
    "morale": nerve.platoon_morale,
}
