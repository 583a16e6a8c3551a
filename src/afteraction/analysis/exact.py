"""Exact odds for the round in hand, with every choice made by default play."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import chain, combinations_with_replacement, groupby, product
from math import comb, factorial, prod

from msgspec import Struct
from msgspec.structs import replace

from afteraction.analysis.chances import Spread, chance_of, spread_of, successes, teams_hit
from afteraction.analysis.playout import defaults, rolled
from afteraction.engine.driver import Engine
from afteraction.engine.lookups import PlainRound
from afteraction.game.engines import engine_for
from afteraction.model.decision import Due
from afteraction.model.state import State
from afteraction.players.alike_faces import alike_faces

MOST_ROLLS = 6_000
"""How many different throws are played through before the count is given up."""

_USUAL_TEAMS = 25
_FOUGHT = ("Motivation", "Counterattack", "BreakOff", "Consolidate", "Morale", "Ended")


class RoundOdds(Struct):
    """For `side`, up to the Motivation test. A figure is None where there are too many throws to count.

    `losses` are the enemy teams that its hits Destroy, and `test` is the chance that the enemy must then roll for
    Motivation. `motivation` is each Defending platoon's chance to pass if it does, with its own re-roll. Where
    losses could change that chance and there are too many throws to count, it is that of the platoon as it stands.
    """

    round: int
    side: str
    hits: Spread | None
    losses: Spread | None
    win_now: Fraction | None
    test: Fraction | None
    motivation: dict[str, Fraction]


def round_odds(state: State) -> RoundOdds:
    engine = engine_for(state.scenario)
    state = _settled(engine, state)
    table = engine.table(state)
    lookups = engine.rule_set.lookups
    odds = RoundOdds(
        state.round, state.side, hits=None, losses=None, win_now=None, test=None, motivation=_motivation(engine, state)
    )
    if state.decision and state.decision.purpose == "hit" and not lookups.re_rolls_misses(table):
        odds.hits = successes(die.needs for die in state.decision.dice)
        if plain := lookups.plain_round(table):
            _fill_by_matching(plain, state.decision.dice, odds)
    if (odds.win_now is None or _losses_could_change_the_test(state)) and (ends := _every_throw(engine, state)):
        _fill_from_ends(engine, ends, odds)
    return odds


def _losses_could_change_the_test(state: State) -> bool:
    """A team may take its rating, or a re-roll or a standard of its own, with it."""
    return any(team.motivation or team.special for team in state.present(state.defending_platoons()))


def _fill_from_ends(engine: Engine, ends: list[tuple[State, Fraction]], odds: RoundOdds) -> None:
    odds.hits = spread_of((len(end.hits), chance) for end, chance in ends)
    odds.losses = spread_of((_destroyed(end), chance) for end, chance in ends)
    odds.win_now = sum((chance for end, chance in ends if _won(end)), Fraction(0))
    odds.test = sum((chance for end, chance in ends if _must_test(end)), Fraction(0))
    if not odds.motivation:
        for end, _ in ends:
            odds.motivation |= _motivation(engine, end)
    odds.motivation |= _motivation_after_losses(engine, ends)


def _motivation_after_losses(engine: Engine, ends: list[tuple[State, Fraction]]) -> dict[str, Fraction]:
    """Each platoon's chance to pass, over the ways of ending in which the die is rolled."""
    testing: dict[str, Fraction] = defaultdict(Fraction)
    passing: dict[str, Fraction] = defaultdict(Fraction)
    for end, chance in ends:
        if _must_test(end):
            for name, to_pass in _motivation(engine, end).items():
                testing[name] += chance
                passing[name] += chance * to_pass
    return {name: passing[name] / testing[name] for name in testing}


def _must_test(state: State) -> bool:
    return state.decision is not None and state.decision.purpose == "motivation"


def _settled(engine: Engine, state: State) -> State:
    """At the next dice, or at the end of this round's fighting."""
    for state in defaults(engine, state):  # noqa: B020 - the last one is wanted
        if state.phase in _FOUGHT:
            break
    return state


def _won(state: State) -> bool:
    return state.winner == state.side and state.phase != "Motivation" and state.passed is None


def _destroyed(state: State) -> int:
    return len({hit.target for hit in state.hits if hit.effect == "destroyed"})


def _due(state: State) -> tuple[Due, ...]:
    return state.decision.dice if state.decision else ()


def _motivation(engine: Engine, state: State) -> dict[str, Fraction]:
    chances = {}
    for name, test in engine.rule_set.lookups.counterattack_tests(engine.table(state)).items():
        once = chance_of(test.needs or 1)
        if test.needs is None:
            chances[name] = Fraction(1)
        elif state.test:  # the die in hand is already the second
            again = any(name in dict(die.serves) for die in _due(state))
            chances[name] = once if again else Fraction(name in state.test.passed)
        else:
            chances[name] = 1 - (1 - once) ** 2 if test.re_rolled else once
    return chances


def _fill_by_matching(plain: PlainRound, due: tuple[Due, ...], odds: RoundOdds) -> None:
    """Where no hit can be saved, a matching gives the losses, however many dice there are."""
    assert odds.hits
    dice = [(die.needs, names) for die, names in zip(due, plain.reach, strict=True)]
    odds.losses = teams_hit(dice)
    holding = plain.to_clear
    if not holding or not (cleared := teams_hit([(needs, holding.intersection(names)) for needs, names in dice])):
        return
    odds.win_now = cleared[len(holding)] if len(holding) < len(cleared) else Fraction(0)
    spared = 0 if plain.test_after_no_hit else odds.hits[0]
    odds.test = 1 - odds.win_now - spared


def _budget(state: State) -> int:
    """A throw takes longer to play through on a larger table, so fewer are tried there."""
    return MOST_ROLLS * _USUAL_TEAMS // max(_USUAL_TEAMS, len(state.teams))


def _every_throw(engine: Engine, start: State) -> list[tuple[State, Fraction]] | None:
    """Each way that the round's fighting can end, with its chance. None if there are too many throws."""
    waiting = [(start, Fraction(1))]
    ends = []
    budget = _budget(start)
    while waiting:
        ends += [(state, chance) for state, chance in waiting if state.phase in _FOUGHT]
        waiting = [(state, chance) for state, chance in waiting if state.phase not in _FOUGHT]
        budget -= sum(_count_throws(state) for state, _ in waiting)
        if budget < 0:
            return None
        merged: dict[State, Fraction] = defaultdict(Fraction)
        for state, chance in waiting:
            for faces, share in _throws(state):
                after = _settled(engine, rolled(engine, state, faces))
                merged[replace(after, scenario=None, rolled=())] += chance * share
        waiting = [(replace(state, scenario=start.scenario), chance) for state, chance in merged.items()]
    return ends


def _count_throws(state: State) -> int:
    return prod(comb(count + len(faces) - 1, count) for faces, count in _groups(state))


def _groups(state: State) -> Iterator[tuple[Counter[int], int]]:
    """For each run of identical dice: the faces that differ in effect, with how many are like each; and its length."""
    for die, run in groupby(_due(state)):
        # One weapon's hits are alike. Other dice may look the same and still belong to different hits.
        faces = Counter(alike_faces(state, die))
        if die.weapon is not None:
            yield faces, len(list(run))
        else:
            for _ in run:
                yield faces, 1


def _throws(state: State) -> Iterator[tuple[tuple[int, ...], Fraction]]:
    def ways(faces: Counter[int], thrown: tuple[int, ...]) -> int:
        orders = factorial(len(thrown)) // prod(map(factorial, Counter(thrown).values()))
        return orders * prod(faces[face] for face in thrown)

    groups = []
    for alike, count in _groups(state):
        groups.append([(thrown, ways(alike, thrown)) for thrown in combinations_with_replacement(alike, count)])
    for parts in product(*groups):
        faces = tuple(chain.from_iterable(thrown for thrown, _ in parts))
        yield faces, Fraction(prod(count for _, count in parts), 6 ** len(faces))
