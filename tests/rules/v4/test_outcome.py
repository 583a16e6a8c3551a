"""Whether the assault is over, the counterattack, breaking off and consolidating."""

import pytest

from afteraction import audit
from afteraction import commands as c
from afteraction import events as e
from afteraction.rules.registry import rule_set_named
from tests.rules.full.tables import asked, dice, ending
from tests.rules.rulings import TOUCH, TOUCH_TANK, area, cited, events, status
from tests.rules.v4.tables import duel, fourth, shooter
from tests.support import REPLAYS, gun, platoon, rifles, run, tank, truck

ONE_DOWN = "done; roll 6; allocate d1"
NO_HIT = "done; roll 1"
SECOND = platoon("second", "Blue", [rifles("s1", 9, 0)], motivation="reluctant")


def with_a_survivor(survivor, moves="", attackers=None, **more):
    return fourth(attackers or [rifles("a1")], [rifles("d1", 0, TOUCH), survivor], f"{ONE_DOWN}; {moves}", **more)


@pytest.mark.parametrize(
    ("survivor", "more", "winner"),
    [
        (rifles("d2", 0, 12.9), {}, None),
        (rifles("d2", 0, 13.5), {}, "Red"),
        (rifles("d2", 0, 13.5), {"att": {"special": ["urrah"]}}, None),
        (tank("d2", 4, 0, status="bailed"), {}, "Red"),
        (rifles("d2", 0, 12.9), {"terrain": [area("impassable", -30, 5, 30, 11)]}, "Red"),
        (rifles("d2", 0, 8), {"attackers": [rifles("a1", heavy_weapon=True)]}, "Red"),
        (rifles("d2", 0, -18), {"attackers": [rifles("a1"), rifles("a2", 0, -9, dashed=True)]}, None),
    ],
)
def test_the_assault_is_won_unless_a_further_charge_could_reach_a_working_enemy(survivor, more, winner):
    game = with_a_survivor(survivor, **more)
    assert (game.state.winner, asked(game)) == (winner, "withdraw" if winner else "motivation")
    assert [event.rule for event in events(game, e.WinChecked)] == ["v4.over"]


def test_an_enemy_outside_the_assault_neither_prevents_the_win_nor_breaks_off():
    game = with_a_survivor(rifles("d2", 0, -24), attackers=[rifles("a1"), rifles("a2", 0, -18, heavy_weapon=True)])
    assert (game.state.winner, asked(game), game.state.pinned) == ("Red", "consolidate", ())


def test_the_die_is_due_though_nothing_was_hit():
    game = duel(NO_HIT)
    assert dice(game) == [("Blue", 4)]
    assert cited(game, "counterattack") == ["v4.counterattack"]


def test_one_that_fails_is_still_asked_and_must_break_off():
    game = duel(f"{NO_HIT}; roll 4", dfn={"motivation": "fearless", "counterattack": 5})
    assert (asked(game), game.pending.choices) == ("respond", (c.BreakOff(),))
    assert cited(game, "counterattack") == ["v4.counterattack"]


def test_one_that_passes_counterattacks_though_pinned_down():
    game = duel(f"{NO_HIT}; roll 4; counterattack; done", dfn={"pinned": True})
    assert (game.state.round, game.state.side, dice(game)) == (2, "Blue", [("d1", 4)])


def test_one_die_serves_every_platoon_and_one_that_broke_off_is_only_an_obstacle():
    game = duel(f"{NO_HIT}; roll 4; counterattack; auto; done; roll 1; roll 6; counterattack", others=[SECOND])
    assert (game.state.broken_off, game.state.pinned, game.state.defending) == (("second",), ("second",), ("d1",))


def test_an_unarmoured_vehicle_in_the_assault_makes_its_platoon_break_off():
    game = fourth([rifles("a1")], [rifles("d1", 0, TOUCH), truck("d2", 0, 20)], f"{NO_HIT}; roll 6")
    assert cited(game, "counterattack") == ["v4.counterattack"]
    game = fourth([rifles("a1")], [rifles("d1", 0, TOUCH), truck("d2", 0, 30)], f"{NO_HIT}; roll 6; counterattack")
    assert game.state.round == 2


def test_with_no_way_into_contact_the_die_is_due_and_all_break_off():
    game = with_a_survivor(gun("d2", 0, 10, rof=0), "roll 6")
    assert cited(game, "counterattack") == ["v4.counterattack"]
    game.play("auto")
    assert (game.state.winner, asked(game)) == ("Red", "withdraw")


@pytest.mark.parametrize(("top", "special", "fights"), [(1, [], True), (2, [], False), (2, ["banzai"], True)])
def test_by_default_a_platoon_counterattacks_if_it_could_hurt_an_enemy_or_has_banzai(top, special, fights):
    game = fourth([tank("a1", top=top)], [rifles("d1", 0, TOUCH_TANK)], f"{NO_HIT}; roll 6", dfn={"special": special})
    assert isinstance(game.pending.default, c.Counterattack) == fights


def test_banzai_breaks_off_only_after_a_failed_test():
    banzai = {"special": ["banzai"]}
    assert cited(duel(NO_HIT, dfn=banzai), "break-off") == ["v4.special.banzai"]
    assert cited(duel(f"{NO_HIT}; roll 4", dfn=banzai), "break-off") == ["v4.special.banzai"]
    assert duel(f"{NO_HIT}; roll 3; break-off", dfn=banzai).state.winner == "Red"


def test_a_commander_gives_one_re_roll_to_those_that_failed_and_passes_stand():
    commander = rifles("d1", 0, TOUCH, special=["company-command"])
    game = fourth([rifles("a1")], [commander], f"{NO_HIT}; roll 4", others=[SECOND])
    (die,) = game.pending.dice
    assert (die.serves, die.rule) == ((("second", 5),), "v4.special.company-command")
    game.play("roll 1")
    assert (asked(game), game.state.passed) == ("respond", ("def",))


@pytest.mark.parametrize(
    ("moves", "left"), [("auto", "active"), ("move d1 to 0,17; done", "removed"), ("done", "removed")]
)
def test_breaking_off_needs_no_die_and_pins_and_only_a_team_that_gets_clear_lives(moves, left):
    game = duel(f"{NO_HIT}; break-off; {moves}")
    assert (game.state.winner, status(game, "d1"), game.state.pinned) == ("Red", left, ("def",))


def test_armour_is_not_pinned_and_loses_its_bailed_out_vehicles():
    defenders = [tank("d1", 0, TOUCH_TANK), tank("d2", 9, 0, status="bailed")]
    game = fourth([rifles("a1")], defenders, f"{NO_HIT}; break-off")
    assert cited(game, "move d2 to 30,0") == ["v4.break-off"]
    game.play("auto")
    assert (status(game, "d1"), status(game, "d2"), game.state.pinned) == ("active", "wrecked", ())


def test_only_an_assaulting_team_catches_and_nobody_breaks_off_through_an_enemy():
    game = fourth([rifles("a1"), rifles("a2", 9, 20)], [rifles("d1", 0, TOUCH)], f"{NO_HIT}; break-off")
    assert cited(game, "move d1 to 0,-9") == ["v4.break-off"]
    game.play("move d1 to 0,20\ndone")
    assert status(game, "d1") == "active"


def test_the_winners_teams_consolidate_once_each_guns_aside():
    game = fourth(
        [rifles("a1"), gun("a2", 20), rifles("a3", 40, heavy_weapon=True)], [rifles("d1", 0, TOUCH)], ONE_DOWN
    )
    game.play("move a1 to 0,5\nmove a3 to 40,5")
    assert cited(game, "move a2 to 20,1") == cited(game, "move a1 to 0,6") == ["v4.consolidate"]
    game.play("done")
    assert ending(game) == ("v4.consolidate", "Red")


def test_every_edge_of_the_graph_can_be_taken():
    games = [
        duel(f"{ONE_DOWN}; done"),
        duel("done", att={"pinned": True}),
        duel(f"{NO_HIT}; break-off; done"),
        duel(f"{NO_HIT}; roll 4; counterattack; done; done", others=[SECOND]),
        duel("roll 6; counterattack", start={"round": 100, "phase": "Motivation", "assaulting": ["def"]}),
        with_a_survivor(rifles("d2", 0, 20)),
        fourth([rifles("a1")], [shooter()], "done; fire; roll 6; roll 1"),
    ]
    taken = {event.trigger for game in games for event in events(game, e.PhaseEntered)}
    assert taken == {edge.name for edge in rule_set_named("v4").graph.edges}


def test_a_ruling_lets_a_breach_stand_and_going_back_over_dice_needs_one():
    game = duel(f"{NO_HIT}; roll 1")
    assert cited(game, "undo") == ["undo.dice"]
    game.play("! counterattack # both agreed")
    verdict = audit(game.log_bytes())
    assert (game.state.round, verdict.clean) == (2, True)
    assert [breach.rule for ruling in verdict.rulings for breach in ruling.breaches] == ["v4.counterattack"]
    game.play("undo")
    assert (game.state.round, asked(game)) == (1, "respond")


def test_a_verdict_does_not_suggest_that_this_rulebook_was_read():
    said = run("audit", REPLAYS / "disputes" / "v4-third-rank.jsonl").output
    assert "What this rests on:" in said
    assert [rule.id for rule in rule_set_named("v4").rules if rule.basis == "book"] == []
