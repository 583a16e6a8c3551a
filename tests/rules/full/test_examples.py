"""Each example of `v3-full` shows what its title says."""

import pytest

from afteraction import Game, load_scenario, replay
from afteraction.model import events as e
from tests.support import REPLAYS, run

EXAMPLES = ["defensive-fire", "tank-terror", "komissar", "banzai", "breakthrough", "pillbox", "half-tracks"]


def played(name):
    history = replay(REPLAYS / f"{name}.jsonl")
    told = [moment.event for moment in history.moments()]
    return history.state, lambda kind: [event for event in told if isinstance(event, kind)]


def test_defensive_fire_stops_the_rifles_before_they_roll():
    state, of = played("defensive-fire")
    assert (of(e.AssaultEnded), state.pinned) == ([e.AssaultEnded(None, "fire.fall-back")], ("rifles",))
    assert [roll.purpose for roll in of(e.DiceRolled)] == ["fire", "save"]


def test_tank_terror_keeps_the_conscripts_where_they_stand():
    state, of = played("tank-terror")
    assert (of(e.AssaultEnded), state.teams) == ([e.AssaultEnded(None, "terror.test")], state.scenario.teams)


def test_the_komissar_turns_a_failed_test_into_a_win():
    state, of = played("komissar")
    assert [bool(test.passed) for test in of(e.MotivationTested)] == [False, True]
    assert (e.TeamDestroyed("rear1", "removed", "special.komissar") in of(e.TeamDestroyed), state.winner) == (
        True,
        "Soviet",
    )


def test_the_banzai_charge_is_stopped_and_goes_in_at_the_second_try():
    state, of = played("banzai")
    assert ([check.stopped for check in of(e.FireChecked)], state.winner) == ([True, False], "Japanese")


def test_the_breakthrough_is_shot_at_again_and_wins_twice():
    _, of = played("breakthrough")
    assert [began.breakthrough for began in of(e.RoundBegan)] == [False, True]
    assert (len(of(e.FireDeclared)), [won.side for won in of(e.AssaultWon)]) == (2, ["British"] * 2)


def test_the_pillbox_is_supported_from_afar_and_falls_to_a_pioneers_second_die():
    state, of = played("pillbox")
    assert (of(e.FireOpened)[0].shooters, state.defending) == (("box", "nest"), ("box",))
    assert (of(e.DiceRolled)[-1].purpose, state.team("box").status) == ("second-hit", "removed")


def test_one_passenger_gets_out_of_a_half_track_and_one_is_lost_with_a_lorry():
    state, of = played("half-tracks")
    assert [placed.team for placed in of(e.TeamPlaced)] == ["g2"]
    assert (of(e.TeamDestroyed)[-1], state.winner) == (e.TeamDestroyed("crew", "removed", "passenger.save"), "German")


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_record_that_replay_writes_plays_to_the_same_end(name, tmp_path):
    (tmp_path / "again.toml").write_text(run("replay", REPLAYS / f"{name}.jsonl", "--record").stdout, encoding="utf-8")
    game = Game.start(scenario := load_scenario(tmp_path / "again.toml"))
    game.play(scenario.record)
    assert game.state == played(name)[0]
