"""The questions that this edition answers, in the order of play, and the terms in which they are put."""

from afteraction.engine.rule_set import Asking
from afteraction.model.language import mark
from afteraction.rules.shared.questions.table import Answerers
from afteraction.rules.v4.questions import allocation, fire, nerve, ranges, save

QUESTIONS: Answerers = {
    "fire": fire.defensive_fire,
    "hit": ranges.who_rolls,
    "allocate": allocation.where_hits_go,
    "save": save.what_a_hit_does,
    "win": ranges.whether_over,
    "motivation": nerve.who_may_counterattack,
    "caught": ranges.who_is_caught,
}
ASKING = Asking(
    scores={"fire": "hit_on", "hit": "assault", "motivation": "counterattack"},
    facts_not_played=(
        "tank_assault",
        "mortar",
        "failed_firepower",
        "shooter_rating",
        "nobody_to_fight",
        "carrying",
        "bogged",
    ),
    steps_not_played={
        "terror": mark("This edition has no Tank Terror: a platoon charges tanks without a test."),
        "morale": mark("This edition has no morale test in the assault, whatever a platoon has lost."),
    },
)
