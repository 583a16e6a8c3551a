import pytest

from afteraction import events, replay
from afteraction.text.explain import explain
from afteraction.text.one_team import concerning
from tests.support import REPLAYS


@pytest.mark.parametrize("name", ["overrun", "house", "tank-hunters", "disputes/cocked-die", "disputes/close-call"])
def test_every_event_can_be_explained_and_cites_its_rule(name):
    history = replay(REPLAYS / f"{name}.jsonl")
    for moment in history.moments():
        lines = explain(history, moment.seq)
        assert lines[0].startswith(f"Seq {moment.seq}, ") and len(lines) > 1
        if rule := getattr(moment.event, "rule", None):
            assert any(line.startswith(f"Rule {rule} (") for line in lines)


def test_a_win_check_gives_its_ranges_and_says_that_it_was_close():
    lines = explain(replay(REPLAYS / "disputes" / "close-call.jsonl"), 13)
    assert '  g2 to r1: 3.94", within 4" (infantry, working)' in lines
    assert any(line.startswith("  Close call: ") for line in lines)


def test_following_a_team_misses_no_change_to_it():
    history = replay(REPLAYS / "two-platoons.jsonl")
    changes = [
        (moment, now)
        for moment in history.moments(1)
        for was, now in zip(history.state_at(moment.seq - 1).teams, moment.state.teams, strict=True)
        if was != now
    ]
    assert changes and all(concerning(moment, team) for moment, team in changes)


def test_following_a_team_keeps_only_its_own_dice():
    history = replay(REPLAYS / "house.jsonl")
    roll = next(moment for moment in history.moments() if isinstance(moment.event, events.DiceRolled))
    assert [one.face for one in concerning(roll, history.state.team("lt")).event.dice] == [6]
    assert concerning(roll, history.state.team("mg")) is None
