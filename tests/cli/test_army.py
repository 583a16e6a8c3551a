"""`afteraction army`."""

import json

import pytest

from tests.army_files import CLUB_NIGHT, WOODLAND, catalogue, entry, tank, zipped
from tests.support import run


@pytest.fixture
def woodland(tmp_path):
    path = tmp_path / "woodland.catz"
    path.write_bytes(zipped(WOODLAND))
    return path


def test_json_has_the_figures_that_the_file_gives_and_what_was_skipped(woodland):
    found = json.loads(run("army", woodland, "--json").stdout)
    gun = {"range": 32, "rof": 2, "moving_rof": 1, "anti_tank": 11, "firepower": 3}
    machine_guns = {"range": 16, "rof": 4, "moving_rof": 4, "anti_tank": 2, "firepower": 6, "machine_gun": True}
    assert found["profiles"][0] == {
        "name": "Bädger (7.5cm)",
        "unit": "Bädger Platoon",
        "kind": "tank",
        "hit_on": 4,
        "skill": 3,
        "motivation": 4,
        "remount": 3,
        "cross": 3,
        "move": 10,
        "armour": {"front": 6, "side": 3, "top": 1},
        "weapons": [{"name": "Bädger (7.5cm)", **gun}, {"name": "Bädger (MGs)", **machine_guns}],
        "special": ["bazooka-skirts"],
        "unplayed": ["Burrowers"],
    }
    assert [one["name"] for one in found["skipped"]] == ["Cart"]


@pytest.mark.parametrize(("text", "units"), [("BADGER", ["Bädger Platoon"]), ("rifle green", ["Green Otter Company"])])
def test_find_needs_every_word_in_any_case_and_without_accents(woodland, text, units):
    found = json.loads(run("army", woodland, "--find", text, "--json").stdout)
    assert ([one["unit"] for one in found["profiles"]], found["skipped"]) == (units, [])


def test_prose_gives_counts_and_the_rules_that_are_not_played_in_either_language(tmp_path):
    path = tmp_path / "list.ros"
    path.write_bytes(CLUB_NIGHT)
    english = run("army", path).stdout
    assert english.startswith("3 × Bädger (7.5cm), in the unit Bädger Platoon\n")
    assert "Rules that are not played: Burrowers." in english
    assert "Бронебойность 11" in run("--lang", "ru", "army", path).stdout


def test_a_name_cannot_command_the_terminal(tmp_path):
    path = tmp_path / "odd.cat"
    path.write_bytes(catalogue(entry("Unit", tank("Fox\x9b2J\u202e"))))
    assert run("army", path).stdout.startswith("Fox\\x9b2J\\u202e")


def test_a_missing_file_is_named_once(woodland):
    result = run("army", woodland, "nowhere.rosz", "--json")
    assert result.exit_code == 2
    assert json.loads(result.stdout)["error"].startswith("nowhere.rosz: cannot read it: ")
