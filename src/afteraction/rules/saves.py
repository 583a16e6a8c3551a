"""Saves: the choice of weapon, then up to three rolls."""

from collections.abc import Iterator
from itertools import combinations, islice

from afteraction.model.breach import Finding
from afteraction.model.commands import Answer, AntiTank, Done, Roll
from afteraction.model.decision import Due, Save
from afteraction.model.events import Effect, HitsResolved, WeaponsChosen
from afteraction.model.options import Options
from afteraction.model.state import State
from afteraction.model.teams import MOTIVATION, Armour, Team, Weapon
from afteraction.rules.armour import after_firepower, chances, may_use_anti_tank
from afteraction.rules.dice import result, rolling, throw
from afteraction.rules.outcome import Outcome, Step

LISTED_WEAPON_CHOICES = 16


def _harm(scorer: Team, weapon: Weapon | None, armour: Armour, options: Options) -> int:
    """A Bailed Out vehicle counts for half a Destroyed one."""
    if weapon:
        destroyed, bailed = chances(armour.side, weapon.anti_tank, weapon.firepower, options.failed_firepower)
    else:
        destroyed, bailed = chances(armour.top, scorer.tank_assault, 1, "none")
    return 2 * destroyed + bailed


def _usable(scorer: Team) -> list[Weapon]:
    return [weapon for weapon in scorer.weapons if may_use_anti_tank(scorer.kind, weapon.rof, scorer.mortar)]


def _best(scorer: Team, weapons: list[Weapon] | list[Weapon | None], armour: Armour, options: Options) -> Weapon | None:
    return max(weapons, key=lambda weapon: _harm(scorer, weapon, armour, options), default=None)


def best_harm(scorer: Team, target: Team, options: Options) -> int:
    """From 0, if no die could hurt the target, to 72 for a certain loss."""
    if not target.armour:
        return 72
    return max(_harm(scorer, weapon, target.armour, options) for weapon in [None, *_usable(scorer)])


def _on_armour(state: State) -> list[tuple[int, Team, Team, Armour]]:
    """Each hit on armour: its number, scorer and target, and the armour."""
    hits = [(number, state.team(hit.scorer), state.team(hit.target)) for number, hit in enumerate(state.hits)]
    return [
        (number, scorer, target, target.armour) for number, scorer, target in hits if target.armour and target.living
    ]


def _guns_with_choice(state: State) -> tuple[str, ...]:
    return tuple(dict.fromkeys(scorer.id for _, scorer, _, _ in _on_armour(state) if _usable(scorer)))


def _open_weapon(outcome: Outcome) -> None:
    if _guns_with_choice(outcome.state):
        outcome.ask("weapon", outcome.state.side)
    else:
        _open_saves(outcome)


def _choose_weapons(outcome: Outcome, command: AntiTank | Done) -> None:
    state = outcome.state
    named = command.teams if isinstance(command, AntiTank) else ()
    allowed = _guns_with_choice(state)
    weapons: list[Weapon | None] = [None] * len(state.hits)
    for number, scorer, _, armour in _on_armour(state):
        if scorer.id in named:
            weapons[number] = _best(scorer, _usable(scorer) or list(scorer.weapons), armour, state.scenario.options)
    armed = {hit.scorer for hit, weapon in zip(state.hits, weapons, strict=True) if weapon}
    for name in dict.fromkeys(named):
        if name not in allowed:
            report = outcome.breach if name in armed else outcome.unclear
            report("save.anti-tank", "no-anti-tank", team=name, teams=allowed)
    outcome.emit(WeaponsChosen(tuple(weapons), "save.anti-tank"))
    _open_saves(outcome)


def barred_weapons(state: State, command: AntiTank) -> list[Finding]:
    """Why these guns were offered no choice, while their hits are still being resolved."""
    if state.phase != "Saves":
        return []
    allowed = _guns_with_choice(state)
    barred = [name for name in dict.fromkeys(command.teams) if name not in allowed]
    return [Finding("save.anti-tank", "no-anti-tank", {"team": name, "teams": allowed}) for name in barred]


def _better_weapons(state: State) -> Answer:
    options = state.scenario.options
    guns = [gun.id for _, gun, _, armour in _on_armour(state) if _best(gun, [None, *_usable(gun)], armour, options)]
    return AntiTank(tuple(dict.fromkeys(guns))) if guns else Done()


def _weapon_choices(state: State) -> Iterator[Answer]:
    guns = _guns_with_choice(state)
    subsets = (subset for size in range(len(guns), 0, -1) for subset in combinations(guns, size))
    yield from map(AntiTank, islice(subsets, LISTED_WEAPON_CHOICES))
    yield Done()


def _open_saves(outcome: Outcome) -> None:
    state = outcome.state
    dice = []
    for number, scorer, target, armour in _on_armour(state):
        weapon = state.hits[number].weapon
        save = Save("side", armour.side, weapon.anti_tank) if weapon else Save("top", armour.top, scorer.tank_assault)
        dice.append(Due(target.id, save.against - save.armour + 1, scorer.id, save))
    if dice:
        outcome.ask("roll", state.other_side, "save", dice)
        return
    if state.hits:
        _resolve(outcome, {}, "save.none")
    outcome.fire("resolve_saves")


def _resolve(outcome: Outcome, effects: dict[int, Effect], rule: str) -> None:
    hits = enumerate(outcome.state.hits)
    outcome.emit(HitsResolved(tuple(effects.get(number) or hit.effect or "destroyed" for number, hit in hits), rule))


def _roll_saves(outcome: Outcome, roll: Roll) -> None:
    numbers = [number for number, *_ in _on_armour(outcome.state)]
    rule = "save.anti-tank" if all(outcome.state.hits[number].weapon for number in numbers) else "save.top-armour"
    effects: dict[int, Effect] = {}
    for number, thrown in zip(numbers, throw(outcome, rule, roll), strict=True):
        effect = result(thrown.die, thrown.face)
        assert effect != "pass" and effect != "fail"
        effects[number] = effect
    _resolve(outcome, effects, rule)
    _open_firepower(outcome)


def _firepower_tests(state: State) -> dict[int, Due]:
    return {
        number: Due(gun.id, weapon.firepower)
        for number, gun, _, _ in _on_armour(state)
        if (weapon := state.hits[number].weapon) and state.hits[number].effect != "saved"
    }


def _open_firepower(outcome: Outcome) -> None:
    if tests := _firepower_tests(outcome.state):
        outcome.ask("roll", outcome.state.side, "firepower", tests.values())
    else:
        _open_crews(outcome)


def _roll_firepower(outcome: Outcome, roll: Roll) -> None:
    state = outcome.state
    failed = state.scenario.options.failed_firepower
    pairs = zip(_firepower_tests(state), throw(outcome, "save.firepower", roll), strict=True)
    effects = {n: after_firepower(state.hits[n].effect or "saved", die.result == "pass", failed) for n, die in pairs}
    _resolve(outcome, effects, "save.firepower")
    _open_crews(outcome)


def _crew_tests(state: State) -> dict[int, Due]:
    destroyed = {hit.target for hit in state.hits if hit.effect == "destroyed"}
    bailed, tests = set(), {}
    for number, scorer, target, _ in _on_armour(state):
        if state.hits[number].effect == "bailed" and target.id not in destroyed:
            if target.status == "bailed" or target.id in bailed:
                tests[number] = Due(target.id, MOTIVATION[state.platoon_of(target).motivation], scorer.id)
            bailed.add(target.id)
    return tests


def _open_crews(outcome: Outcome) -> None:
    if tests := _crew_tests(outcome.state):
        outcome.ask("roll", outcome.state.other_side, "crew", tests.values())
    else:
        outcome.fire("resolve_saves")


def _roll_crews(outcome: Outcome, roll: Roll) -> None:
    pairs = zip(_crew_tests(outcome.state), throw(outcome, "save.bailed-again", roll), strict=True)
    _resolve(outcome, {number: "destroyed" for number, die in pairs if die.result == "fail"}, "save.bailed-again")
    outcome.fire("resolve_saves")


WEAPON = Step(_open_weapon, {AntiTank: _choose_weapons, Done: _choose_weapons}, _better_weapons, _weapon_choices)
SAVE = rolling(_open_saves, _roll_saves)
FIREPOWER = rolling(_open_firepower, _roll_firepower)
CREW = rolling(_open_crews, _roll_crews)
