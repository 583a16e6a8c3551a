"""`pipe` and `schema`: the engine for a program in another language."""

import json
import subprocess
import tomllib
from functools import cache

import pytest
from jsonschema import Draft202012Validator

from afteraction import audit, replay
from afteraction.cli.schema import SHAPES
from afteraction.model import limits
from tests.game.tables import FIGHT, played
from tests.server.running import COMMAND, PATIENCE, SKIRMISH
from tests.support import DEMO, REPLAYS, run


@cache
def validator(name):
    schema = json.loads(run("schema", name).stdout)
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema)


@pytest.fixture
def scenario(tmp_path):
    (tmp_path / "skirmish.json").write_text(json.dumps(SKIRMISH))
    return tmp_path / "skirmish.json"


def piped(source, *lines, options=()):
    text = b"".join((line if isinstance(line, bytes) else json.dumps(line).encode()) + b"\n" for line in lines)
    result = run("pipe", source, *options, stdin=text)
    assert result.exit_code == 0
    return [json.loads(line) for line in result.stdout.split("\n")[:-1]]


def test_a_program_plays_a_whole_assault_one_line_at_a_time(tmp_path):
    log = tmp_path / "log.jsonl"
    command = [*COMMAND, "pipe", DEMO, "--seed", "1", "--log", log]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as engine:
        replies = [json.loads(engine.stdout.readline())]
        while waiting := replies[-1]["state"]["pending"]:
            engine.stdin.write(json.dumps(waiting["default"]["command"]).encode() + b"\n")
            replies.append(json.loads(engine.stdout.readline()))
        engine.stdin.close()
        assert engine.wait(PATIENCE) == 0
    stored = [json.loads(line)["entry"] for line in log.read_bytes().splitlines()]
    assert [entry for reply in replies for entry in reply["entries"]] == stored
    assert audit(log.read_bytes(), expect=replies[-1]["head"]).clean
    for reply in replies[::3]:
        validator("reply").validate(reply)
        validator("state").validate(reply["state"])


def test_a_move_has_four_spellings(scenario):
    hold = {"type": "hold", "team": "a1"}
    answers = [piped(scenario, line) for line in ("hold a1", {"move": "hold a1"}, hold, {"command": hold})]
    assert answers == [answers[0]] * 4 and answers[0][1]["entries"][0]["commands"] == [hold]


def test_trials_retries_and_earlier_states(scenario):
    seq = played().history.seq
    order = {"move": "charge a1 d1", "expect": seq, "key": "k"}
    lines = [order | {"try": True}, order, order, order | {"key": "new"}, {"state_at": seq}]
    opening, tried, first, again, stale, earlier = piped(scenario, *lines)
    assert (tried["head"], tried["state"]["teams"]) == (None, first["state"]["teams"])
    assert again == first | {"repeat": True}
    assert (stale["error"]["code"], stale["error"]["seq"]) == ("stale", first["seq"])
    assert earlier["state"]["pending"] == opening["state"]["pending"]
    assert all(validator("request").is_valid(line) for line in lines)


def test_each_bad_line_gets_one_error_and_play_goes_on(scenario):
    bad = [b"{", b"\xff", b"[" * 50_000, b"x" * (2 * limits.FILE_BYTES + 9), 7, {}, {"type": "dance"}, {"state_at": 99}]
    _, *refused, breach, played_on = piped(scenario, *bad, b"", "allocate d1", "hold a1")
    assert [reply["error"]["code"] for reply in refused] == ["bad-input"] * len(bad)
    assert breach["error"]["breaches"][0]["rule"] == "sequence"
    assert played_on["entries"][0]["seq"] == played().history.seq + 1
    assert all(validator("error").is_valid(reply) for reply in (*refused, breach))


def test_a_log_is_resumed_in_place(scenario, tmp_path):
    log = tmp_path / "log.jsonl"
    before = piped(scenario, *FIGHT.splitlines(), options=["--log", log])[-1]
    greeting, undone = piped(log, "undo")
    assert (greeting["state"], undone["head"]) == (before["state"], replay(log).head)


@pytest.mark.parametrize(("moves", "status", "code"), [("dance", 2, "bad-input"), ("allocate d1", 1, "breach")])
def test_a_source_that_cannot_be_played_gets_one_error_line(scenario, moves, status, code):
    scenario.write_text(json.dumps({**SKIRMISH, "record": {"moves": moves}}))
    result = run("pipe", scenario)
    assert (result.exit_code, json.loads(result.stdout)["error"]["code"]) == (status, code)


def test_every_example_scenario_fits_its_schema():
    paths = [DEMO, *REPLAYS.rglob("*.toml")]
    assert [p for p in paths if not validator("scenario").is_valid(tomllib.loads(p.read_text(encoding="utf-8")))] == []
    assert not validator("scenario").is_valid({**SKIRMISH, "units": "cubits"})


def test_every_kind_of_logged_entry_fits_its_schema():
    lines = [line for log in sorted(REPLAYS.rglob("*.jsonl")) for line in log.read_bytes().splitlines()]
    entries = [json.loads(line)["entry"] for line in lines]
    kinds = {(entry["event"]["type"], *entry["event"]): entry for entry in entries}
    commands = {(one["type"], *one): one for entry in entries for one in entry.get("commands", ())}
    assert len(kinds) > 20 and len(commands) > 8
    for entry in kinds.values():
        validator("entry").validate(entry)
        validator("events").validate(entry["event"])
    for command in commands.values():
        validator("commands").validate(command)
    assert not validator("commands").is_valid({"type": "hold"})
    assert not validator("events").is_valid({"type": "hold", "team": "a1"})


def test_with_no_name_one_document_holds_every_schema():
    document = json.loads(run("schema").stdout)
    assert set(SHAPES) < set(document["$defs"])
    assert Draft202012Validator(document | {"$ref": "#/$defs/scenario"}).is_valid(SKIRMISH)
