"""special.company-command"""

from tests.rules.full.tables import FIVE_HITS, asked, full, into_an_hmg
from tests.support import rifles, tank

COMMAND = ["company-command"]


def test_the_commander_re_rolls_tank_terror():
    def failed(special, **options):
        return full([rifles("a1", special=special)], [tank("d1", 0, 8)], "roll 3", **options)

    assert [asked(failed(COMMAND)), asked(failed([])), asked(failed(COMMAND, re_rolls=False))] == ["terror", None, None]


def test_the_commander_re_rolls_a_banzai_test():
    game = into_an_hmg(f"{FIVE_HITS}; roll 3; roll 4", [rifles("a1", special=COMMAND)], att={"special": ["banzai"]})
    assert asked(game) == "charge"


def test_the_commander_re_rolls_morale():
    defenders = [rifles("d1", 0, 6), rifles("d2", 40, special=COMMAND)]
    assert asked(full([rifles("a1")], defenders, "roll 6; auto; done; roll 1", dfn={"lost": 1})) == "morale"


def test_only_a_working_commander_re_rolls_a_test_to_counterattack():
    def failed(status):
        defenders = [rifles("d1", 0, 8), tank("d2", 20, status=status, special=COMMAND)]
        return full([tank("a1")], defenders, "roll 1; roll 3")

    assert [asked(failed(status)) for status in ("active", "bailed", "wrecked")] == ["motivation", "respond", "respond"]
