"""Which faces of a die come to the same, so that only one of them need be tried."""

from afteraction.model.decision import Due
from afteraction.model.state import State
from afteraction.rules.registry import rule_set_of
from afteraction.rules.shared.dice import result


def alike_faces(state: State, die: Due) -> tuple[int, ...]:
    """For each face from 1 to 6, the lowest face that has the same effect."""
    ones_matter = rule_set_of(state.scenario).lookups.ones_matter(state)

    def effect(face: int) -> object:
        return result(die, face), [face >= needs for _, needs in die.serves], ones_matter and face == 1

    effects = [effect(face) for face in range(1, 7)]
    return tuple(effects.index(one) + 1 for one in effects)
