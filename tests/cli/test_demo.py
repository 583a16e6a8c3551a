import json

from tests.support import run


def test_the_demo_is_fought_to_its_end_and_its_log_replays_to_the_same_state(tmp_path):
    played = json.loads(run("demo", "--json", "--log", tmp_path / "demo.jsonl").stdout)
    assert played["phase"] == "Ended"
    assert json.loads(run("replay", tmp_path / "demo.jsonl", "--json").stdout) == played


def test_the_demo_is_the_same_each_time_and_another_seed_gives_another_fight():
    usual, again, other = (run("demo", *more).stdout for more in ([], [], ["--seed", "rain"]))
    assert usual == again != other
    assert "rolls to hit" in usual and "The assault is over" in usual
