"""Saves: the choice of weapon, then each roll in turn. The hits of Defensive Fire go through the same rolls."""

from collections.abc import Iterator
from itertools import combinations, islice

from afteraction.model.breach import Finding
from afteraction.model.commands import Answer, AntiTank, Done, Roll
from afteraction.model.decision import Due, Save
from afteraction.model.events import Effect, FireResolved, HitsResolved, WeaponsChosen
from afteraction.model.options import Options
from afteraction.model.special import specials
from afteraction.model.state import State
from afteraction.model.teams import MOTIVATION, Armour, Team, Weapon
from afteraction.rules.armour import after_firepower, chances, may_use_anti_tank
from afteraction.rules.dice import rolling, throw
from afteraction.rules.full.shooting import unarmoured_save
from afteraction.rules.outcome import Outcome, Step

LISTED_WEAPON_CHOICES = 16

_EFFECTS: dict[str, Effect] = {
    "pass": "saved",
    "fail": "destroyed",
    "saved": "saved",
    "bailed": "bailed",
    "destroyed": "destroyed",
}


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


def struck_side(state: State) -> str:
    return state.side if state.phase == "DefensiveFire" else state.other_side


def _saves(state: State) -> dict[int, Due]:
    """By the number of the hit."""
    dice = {}
    for number, hit in enumerate(state.hits):
        target, weapon = state.team(hit.target), hit.weapon
        if target.living and (armour := target.armour):
            tank_assault = state.team(hit.scorer).tank_assault
            save = Save("side", armour.side, weapon.anti_tank) if weapon else Save("top", armour.top, tank_assault)
            dice[number] = Due(target.id, save.against - save.armour + 1, hit.scorer, save)
        elif target.living and state.phase == "DefensiveFire":
            dice[number] = Due(target.id, unarmoured_save(target), hit.scorer)
    return dice


def _open_saves(outcome: Outcome) -> None:
    state = outcome.state
    if dice := _saves(state):
        outcome.ask("roll", struck_side(state), "save", dice.values())
        return
    if state.hits:
        _resolve(outcome, {}, "save.none")
    _finish(outcome)


def _finish(outcome: Outcome) -> None:
    if outcome.state.phase == "DefensiveFire":
        outcome.emit(FireResolved())
    else:
        outcome.fire("resolve_saves")


def _resolve(outcome: Outcome, effects: dict[int, Effect], rule: str) -> None:
    hits = enumerate(outcome.state.hits)
    outcome.emit(HitsResolved(tuple(effects.get(number) or hit.effect or "destroyed" for number, hit in hits), rule))


def _roll_saves(outcome: Outcome, roll: Roll) -> None:
    state = outcome.state
    numbers = list(_saves(state))
    rule = "save.anti-tank" if all(state.hits[number].weapon for number in numbers) else "save.top-armour"
    rule = "fire.save" if state.phase == "DefensiveFire" else rule
    pairs = zip(numbers, throw(outcome, rule, roll), strict=True)
    _resolve(outcome, {number: _EFFECTS[thrown.result] for number, thrown in pairs}, rule)
    _open_second_saves(outcome)


def _second_saves(state: State) -> dict[int, Due]:
    dice = {}
    for number, scorer, target, _ in _on_armour(state) if state.scenario.options.special_rules else ():
        hit = state.hits[number]
        for special in specials(state, target):
            if hit.weapon and hit.effect != "saved" and (needs := special.second_save(state, target, hit.weapon)):
                dice[number] = Due(target.id, needs, scorer.id, rule=special.id)
    return dice


def _open_second_saves(outcome: Outcome) -> None:
    if dice := _second_saves(outcome.state):
        outcome.ask("roll", struck_side(outcome.state), "second-save", dice.values())
    else:
        _open_firepower(outcome)


def _roll_second_saves(outcome: Outcome, roll: Roll) -> None:
    dice = _second_saves(outcome.state)
    rule = next(die.rule for die in dice.values() if die.rule)
    pairs = zip(dice, throw(outcome, rule, roll), strict=True)
    _resolve(outcome, {number: "saved" for number, die in pairs if die.result == "pass"}, rule)
    _open_firepower(outcome)


def _firepower_tests(state: State) -> dict[int, Due]:
    return {
        number: Due(gun.id, weapon.firepower)
        for number, gun, _, _ in _on_armour(state)
        if (weapon := state.hits[number].weapon) and state.hits[number].effect != "saved"
    }


def _open_firepower(outcome: Outcome) -> None:
    if tests := _firepower_tests(outcome.state):
        outcome.ask("roll", outcome.state.scenario.opponent(struck_side(outcome.state)), "firepower", tests.values())
    else:
        _open_crews(outcome)


def _roll_firepower(outcome: Outcome, roll: Roll) -> None:
    state = outcome.state
    under_fire = state.phase == "DefensiveFire"
    failed = "bailed" if under_fire else state.scenario.options.failed_firepower
    rule = "fire.save" if under_fire else "save.firepower"
    pairs = zip(_firepower_tests(state), throw(outcome, rule, roll), strict=True)
    effects = {n: after_firepower(state.hits[n].effect or "saved", die.result == "pass", failed) for n, die in pairs}
    _resolve(outcome, effects, rule)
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
        outcome.ask("roll", struck_side(outcome.state), "crew", tests.values())
    else:
        _finish(outcome)


def _roll_crews(outcome: Outcome, roll: Roll) -> None:
    pairs = zip(_crew_tests(outcome.state), throw(outcome, "save.bailed-again", roll), strict=True)
    _resolve(outcome, {number: "destroyed" for number, die in pairs if die.result == "fail"}, "save.bailed-again")
    _finish(outcome)


WEAPON = Step(_open_weapon, {AntiTank: _choose_weapons, Done: _choose_weapons}, _better_weapons, _weapon_choices)
SAVE = rolling(_open_saves, _roll_saves)
SECOND_SAVE = rolling(_open_second_saves, _roll_second_saves)
FIREPOWER = rolling(_open_firepower, _roll_firepower)
CREW = rolling(_open_crews, _roll_crews)
