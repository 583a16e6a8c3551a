"""Commands go in, and whole batches come out."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from afteraction import Game, InputError, Refused, Seeded, Stale, StoreError, audit, load_scenario, replay
from afteraction import commands as c
from afteraction import events as e
from tests.game.tables import FIGHT, OPENING, played, skirmish
from tests.support import DEMO, breach, finish


def test_every_choice_offered_is_legal_and_the_log_replays_to_the_live_state():
    game = played(dice=Seeded("choices"))
    while game.pending:
        assert all(game.trial(choice) for choice in game.pending.choices)
        game.submit(game.pending.default)
        assert replay(game.log_bytes()).state == game.state
    assert game.state.phase == "Ended"
    assert breach(game, "auto").rule == "sequence"


def test_the_log_holds_commands_resolved():
    (charge,) = played().submit(c.Charge("a1", "d1")).commands
    assert charge.route == ((0, 3 * 25_400 - 32_000),)
    assert [type(command) for command in played().submit(c.Auto()).commands] == [c.Charge, c.Charge, c.Done]


def test_a_roll_and_the_answers_it_assumes_are_one_batch_and_are_refused_together():
    game = played()
    assert breach(game, "roll 6 6 6").rule
    (batch,) = game.play("roll 6 1")
    assert [type(command) for command in batch.commands] == [c.Assumed, c.Assumed, c.Assumed, c.Roll]


def test_play_reads_every_line_before_it_plays_one():
    game = played()
    with pytest.raises(InputError, match="line 2"):
        game.play("charge a1 d1\nchrage a2 d2")
    assert len(game.history.batches) == 1


def test_play_stops_at_a_refusal_and_names_its_line():
    game = played()
    with pytest.raises(Refused, match="line 2: break-off: "):
        game.play("charge a1 d1\nbreak-off\ncharge a2 d2")
    assert game.state.moved == ("a1",)


@pytest.mark.parametrize(
    "command",
    [
        "done",
        None,
        c.Hold("nobody"),
        c.Roll((c.Die(7),)),
        c.Move("a1", ((0.5, 1),)),
        c.Note(""),
        c.Note("\ud800"),
        c.Note("later", 999),
        c.Undo(0),
        c.Ruling(c.Ruling(c.Done())),
    ],
    ids=ascii,
)
def test_a_malformed_command_is_unusable_input_and_changes_nothing(command):
    game = played()
    before = game.log_bytes()
    with pytest.raises(InputError):
        game.submit(command)
    assert game.log_bytes() == before


def test_a_ruling_lets_an_illegal_move_stand_and_says_who_and_why():
    game, move = played(), "charge a1 d1 to 0,1.74 via -3,0"
    rule = breach(game, move).rule
    ruling = game.play(f"! (Ann) {move} # the tape slipped")[0].events[0]
    assert (ruling.by, ruling.reason, ruling.findings[0].rule) == ("Ann", "the tape slipped", rule)
    assert game.state.moved == ("a1",)


def test_a_correction_of_the_table_exists_only_as_a_ruling():
    game = played()
    assert breach(game, "set d1 removed").rule == "sequence"
    game.play("! set d1 removed")
    assert not game.state.team("d1").living


def test_a_key_makes_a_retry_harmless_for_its_sender_alone():
    game = played()
    first = game.submit(c.Note("once"), by="Red", key="k")
    assert game.submit(c.Note("once"), by="Red", key="k", expect=0) == first
    assert game.submit(c.Note("once"), by="Blue", key="k").first == first.seq + 1


def test_a_command_meant_for_an_earlier_table_is_stale():
    game = played()
    seen = game.history.seq
    game.submit(c.Hold("a1"), expect=seen)
    with pytest.raises(Stale) as stale:
        game.submit(c.Hold("a2"), expect=seen)
    assert (stale.value.seq, game.state.held) == (game.history.seq, ("a1",))


def test_a_trial_shows_what_would_happen_and_keeps_nothing():
    game, heard = played(OPENING), []
    game.subscribe(heard.append)
    before = game.log_bytes()
    roll = c.Roll((c.Die(6), c.Die(1)))
    foreseen = game.trial(roll)
    assert (game.log_bytes(), heard) == (before, [])
    game.submit(roll)
    assert tuple(heard) == foreseen


def test_a_subscriber_hears_each_event_once_it_is_on_disk(tmp_path):
    path, stored = tmp_path / "log.jsonl", []
    with played(log=path) as game:
        first = game.history.seq + 1
        game.subscribe(lambda moment: stored.append(replay(path).state_at(moment.seq) == moment.state))
        game.play(f"{FIGHT}\nundo\nnote back")
    assert stored == [True] * (game.history.seq + 1 - first)


def test_a_subscriber_can_catch_up_and_stop():
    game, heard = played(OPENING), []
    stop = game.subscribe(heard.append, since=2)
    last = game.note("heard").seq
    stop()
    stop()
    game.note("unheard")
    assert [moment.seq for moment in heard] == list(range(2, last + 1))


def test_a_failing_subscriber_harms_neither_the_move_nor_the_others(caplog):
    game, heard = played(), []
    game.subscribe(lambda moment: 1 / 0)
    game.subscribe(heard.append)
    batch = game.submit(c.Hold("a1"))
    assert tuple(moment.event for moment in heard) == batch.events
    assert "ZeroDivisionError" in caplog.text


@pytest.mark.parametrize("since", [None, 0])
def test_a_subscriber_may_play_and_everyone_still_hears_in_order(since):
    game, heard = played(dice=Seeded(1)), {"before": [], "bot": [], "after": []}

    def bot(moment):
        heard["bot"].append(moment.seq)
        if moment.end and moment.seq == game.history.seq and game.pending:
            game.submit(c.Auto())

    game.subscribe(lambda moment: heard["before"].append(moment.seq), since=0)
    game.subscribe(bot, since=since)
    game.subscribe(lambda moment: heard["after"].append(moment.seq), since=0)
    game.note("go")
    everything = list(range(game.history.seq + 1))
    assert game.pending is None
    assert heard["before"] == heard["after"] == everything
    assert heard["bot"] == everything[heard["bot"][0] :]


def test_threads_take_turns():
    game = played()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(game.note, map(str, range(100))))
    notes = [batch.events[0].text for batch in replay(game.log_bytes()).batches[1:]]
    assert sorted(map(int, notes)) == list(range(100))


def test_a_game_resumed_after_every_move_writes_the_same_bytes(tmp_path):
    path, scenario = tmp_path / "log.jsonl", load_scenario(DEMO)
    whole = Game.start(scenario, dice=Seeded(3))
    Game.start(scenario, dice=Seeded(3), log=path).close()
    while whole.pending:
        whole.submit(c.Auto())
        with Game.open(path) as game:
            game.submit(c.Auto())
    assert path.read_bytes() == whole.log_bytes()
    assert audit(path).clean


@pytest.mark.parametrize("content", [b"", b"my army list"])
def test_a_log_never_overwrites_a_file(tmp_path, content):
    path = tmp_path / "log.jsonl"
    path.write_bytes(content)
    with pytest.raises(StoreError, match="never overwritten"):
        played(log=path)
    assert path.read_bytes() == content


def test_opening_a_missing_log_makes_no_file(tmp_path):
    with pytest.raises(StoreError, match=r"absent\.jsonl"):
        Game.open(tmp_path / "absent.jsonl")
    assert list(tmp_path.iterdir()) == []


def test_a_closed_game_takes_no_move(tmp_path):
    with played(log=tmp_path / "log.jsonl") as game:
        pass
    with pytest.raises(StoreError, match="closed"):
        game.play("hold a1")
    assert game.state.held == ()


@pytest.mark.parametrize("more", [{"dice": "seed"}, {"dice": Seeded("\ud800")}, {"id": ""}], ids=ascii)
def test_a_game_that_cannot_start_leaves_no_file(tmp_path, more):
    with pytest.raises(InputError):
        Game.start(skirmish(), log=tmp_path / "log.jsonl", **more)
    assert list(tmp_path.iterdir()) == []


def test_starting_does_not_play_the_record_nor_log_it():
    game = finish(played(record={"moves": "note from the record"}))
    assert b"from the record" not in game.log_bytes()
    assert not any(isinstance(moment.event, e.Noted) for moment in game.history.moments())
