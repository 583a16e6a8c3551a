"""Random tables under `v4`, with every key that it has."""

from contextlib import suppress
from random import Random
from typing import get_args

from afteraction import InputError, Refused
from afteraction import commands as c
from afteraction.model.phases import StartPhase
from afteraction.model.teams import Arc
from afteraction.rules.registry import rule_set_named
from tests.rules.test_random_play import any_command
from tests.tables import MILLIMETRES, NAMES, ROUGH, lay_out, layouts, turn_point

RULE_SET = rule_set_named("v4")
FLAGS = ("heavy_weapon", "independent", "dashed", "moved", "concealed")


def fourth_tables(most_teams=5):
    return layouts(most_teams).map(lay_out_fourth)


def lay_out_fourth(layout):
    rng = Random(layout.seed + 4)
    inch = 25.4 / MILLIMETRES[layout.units]
    table = lay_out(layout._replace(revision=1), rules="v4")
    table["options"] = {"tolerance": layout.tolerance}
    arsenal = {}
    for profile in RULE_SET.profiles(layout.units).values():
        arsenal |= {weapon["name"]: weapon for weapon in profile.get("weapons", ())}
    for platoon in table["platoons"]:
        _rate(rng, platoon, ("assault", "counterattack", "remount", "skill", "motivation"), 0.3)
        platoon |= {"hit_on": rng.randint(2, 4), "pinned": rng.random() < 0.08}
        specials = [name for name, rule in RULE_SET.special_named.items() if not rule.needs_a_team]
        platoon["special"] = [name for name in specials if rng.random() < 0.15]
        for team in platoon["teams"]:
            _equip(rng, team, list(arsenal.values()), inch)
    _add_ground(rng, table, layout, inch)
    if rng.random() < 0.15:
        _start_in_the_middle(rng, table)
    return table


def _rate(rng, holder, keys, chance):
    holder |= {key: rng.randint(2, 6) for key in keys if rng.random() < chance}
    if rng.random() < 0.1:
        holder["name"] = rng.choice(NAMES)


def _equip(rng, team, arsenal, inch):
    for key in ("tank_assault", "mortar"):
        team.pop(key, None)
    if team.get("status") == "bogged":
        team["status"] = "bailed"
    _rate(rng, team, ("hit_on", "assault", "counterattack", "remount", "skill", "motivation"), 0.1)
    if "armour" not in team:
        _rate(rng, team, ["save"], 0.2)
    if team["kind"] in ("tank", "transport"):
        _rate(rng, team, ["cross"], 0.5)
    team |= {flag: True for flag in FLAGS if rng.random() < 0.08}
    team["special"] = [name for name in RULE_SET.special_named if rng.random() < 0.07]
    team["weapons"] = [_altered(rng, weapon) for weapon in rng.sample(arsenal, rng.choice([0, 0, 1, 1, 2, 3]))]
    if rng.random() < 0.15:
        team["move"] = rng.choice([0, 3, 14]) * inch


def _altered(rng, weapon):
    changes = {
        "limited": rng.randint(1, 2),
        "arc": rng.choice(get_args(Arc)),
        "machine_gun": True,
        "flame": True,
        "rof": rng.randint(0, 2),
        "pinned_rof": rng.randint(0, 2),
    }
    return weapon | {key: value for key, value in changes.items() if rng.random() < 0.15}


def _add_ground(rng, table, layout, inch):
    for piece in table["terrain"]:
        if piece["kind"] == "building" and rng.random() < 0.6:
            (ax, ay), (bx, by) = piece["points"][:2]
            door = [[ax + (bx - ax) * share, ay + (by - ay) * share] for share in (0.3, 0.6)]
            piece["openings"] = [door]
    for _ in range(rng.randint(0, 3)):
        x = rng.uniform(-4, 2)
        y = rng.uniform(-3, 3)
        points = [turn_point(((x + dx) * inch, (y + dy) * inch), layout.turn) for dx, dy in ROUGH]
        table["terrain"].append({"kind": "difficult", "points": points})


def _start_in_the_middle(rng, table):
    phase = rng.choice([phase for phase in get_args(StartPhase) if phase != "Allocate"])
    table["start"] = {"phase": phase}
    if phase != "DefensiveFire" and rng.random() < 0.5:
        table["start"] |= {"round": 2, "assaulting": ["B"]}


def any_ruling(game, rng):
    """Most are refused even so, which must change nothing."""
    name = rng.choice(game.state.teams).id
    own = [c.Fire((c.Shooter(name),)), c.Fire(), c.BreakOff(), c.Roll((c.Die("fail"),)), c.Undo()]
    command = rng.choice(own) if rng.random() < 0.25 else any_command(game.state, rng)
    with suppress(Refused, InputError):
        game.submit(c.Ruling(command, "as played"))
