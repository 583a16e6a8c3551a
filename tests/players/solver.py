"""The exact value of a small table, by iterating over the whole graph of its states. It uses nothing of good play's.

Every throw and every listed answer is an edge. Teams move as default play or the player under test would move them.
"""

from collections import Counter
from itertools import product
from math import prod

from msgspec.structs import replace

from afteraction import Game
from afteraction import commands as c
from afteraction.engine.decide import judge
from afteraction.engine.pending import pending
from afteraction.game.engines import engine_for
from afteraction.rules.shared.dice import result

FOUGHT = ("Motivation", "Counterattack", "BreakOff", "Consolidate", "Morale", "Ended")


def worth(state):
    """To the attacker, of an assault that has ended."""
    scenario = state.scenario
    sign = {scenario.sides[0]: 1, scenario.sides[1]: -1, None: 0}
    lost = [team for team in state.teams if not team.living]
    return sign[state.winner] - 0.1 * sum(sign[scenario.side_of[team.id]] for team in lost)


def throws(dice):
    each = []
    for die in dice:
        effects = [(result(die, face), *(face >= needs for _, needs in die.serves)) for face in range(1, 7)]
        each.append(Counter(effects.index(effect) + 1 for effect in effects).items())
    for throw in product(*each):
        yield c.Roll(tuple(c.Die(face) for face, _ in throw), drawn=True), prod(count / 6 for _, count in throw)


class Graph:
    def __init__(self, scenario, player="good"):
        self.player = player
        self.engine = engine_for(scenario)
        self.states = []
        self.numbers = {}
        self.edges = []
        self.chosen = {}
        self.number(Game.start(scenario).state)
        for number, state in enumerate(self.states):  # which grows
            self.edges.append(self.edges_from(number, state))

    def number(self, state):
        key = replace(state, scenario=None, round=min(state.round, 2), fought=())
        if state.phase in FOUGHT:
            key = replace(key, hits=bool(state.hits), rolled=(), vacated=(), routes=())
        if key not in self.numbers:
            self.numbers[key] = len(self.states)
            self.states.append(state)
        return self.numbers[key]

    def after(self, state, answer):
        return self.number(judge(self.engine, state, answer).state)

    def edges_from(self, number, state):
        waiting = pending(self.engine, state)
        if not waiting:
            return []
        if waiting.dice:
            return [(self.after(state, roll), chance) for roll, chance in throws(waiting.dice)]
        listed = [waiting.default] if waiting.kind in ("charge", "withdraw", "take") else waiting.choices
        own = self.engine.answer(state, self.player)
        following = {answer: self.after(state, answer) for answer in dict.fromkeys([own, *listed])}
        self.chosen[number] = following[own]
        return [(after, None) for after in following.values()]

    def value(self, player_has=None):
        """To the attacker. A side that is not named plays perfectly."""
        values = [0 if state.decision else worth(state) for state in self.states]
        change = 1
        while change > 1e-6:
            change = 0
            for number in reversed(range(len(values))):
                if self.edges[number]:
                    value = self.backed_up(number, values, player_has)
                    change = max(change, abs(value - values[number]))
                    values[number] = value
        return values[0]

    def backed_up(self, number, values, player_has):
        state = self.states[number]
        if state.decision.dice:
            return sum(chance * values[after] for after, chance in self.edges[number])
        if state.decision.side == player_has:
            return values[self.chosen[number]]
        best = max if state.decision.side == state.scenario.sides[0] else min
        return best(values[after] for after, _ in self.edges[number])
