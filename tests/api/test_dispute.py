"""A file that is handed over opens at its verdict."""

import pytest

from afteraction import InputError, audit, replay
from afteraction.api.dispute import Handed, dispute
from afteraction.api.links import pack
from afteraction.model import limits
from tests.support import DEMO, REPLAYS

HOUSE = (REPLAYS / "house.jsonl").read_bytes()
UNEVEN = REPLAYS / "disputes" / "uneven-allocation"


@pytest.mark.parametrize("suffix", [".jsonl", ".toml"])
def test_a_log_or_a_record_opens_at_its_first_breach(suffix):
    found = dispute(Handed(UNEVEN.with_suffix(suffix).read_bytes()))
    assert (found.clean, found.verdict[0]) == (False, "Verdict: 1 BREACH.")
    assert found.telling.opens == audit(UNEVEN.with_suffix(".jsonl")).breaches[0].seq


def test_a_link_opens_as_its_file_does():
    found = dispute(Handed(link=pack(HOUSE)))
    assert found == dispute(Handed(HOUSE))
    assert (found.clean, found.telling.storyboard.head) == (True, replay(HOUSE).head)


def test_a_damaged_log_opens_at_its_first_bad_entry():
    lines = HOUSE.splitlines(keepends=True)
    bad = next(seq for seq, line in enumerate(lines) if b'"dice-rolled"' in line)
    lines[bad] = lines[bad].replace(b'"face":4', b'"face":6')
    found = dispute(Handed(b"".join(lines)))
    assert (found.fault.seq, found.bad_entry) == (bad, lines[bad].decode().strip())
    assert found.telling.opens == found.telling.storyboard.seq == replay(HOUSE).batch_at(bad).first - 1


def test_a_log_damaged_in_its_first_line_has_a_verdict_and_nothing_to_draw():
    found = dispute(Handed(HOUSE.replace(b"farmhouse", b"farm house")))
    assert (found.fault.seq, found.telling) == (0, None)


def test_a_log_that_was_cut_short_says_so():
    cut = HOUSE[: len(HOUSE) // 2]
    assert f"Bytes dropped after seq {replay(cut).seq}: {replay(cut).torn}." in dispute(Handed(cut)).cut_short
    assert dispute(Handed(HOUSE)).cut_short is None


def test_a_log_as_windows_saves_it_gives_the_same_link():
    assert pack(b"\xef\xbb\xbf" + HOUSE.replace(b"\n", b"\r\n")) == pack(HOUSE)


def test_a_record_with_bare_rolls_is_the_same_game_for_everyone():
    file = DEMO.read_bytes().partition(b"[record]")[0]
    assert dispute(Handed(file)).scenario == file.decode()
    file += b'\n[record]\nmoves = "auto\\nroll"'
    assert dispute(Handed(file)).telling.storyboard.head == dispute(Handed(file)).telling.storyboard.head


@pytest.mark.parametrize(
    ("handed", "cause"),
    [
        (Handed(), "either"),
        (Handed(b"", name="empty.jsonl"), "empty"),
        (Handed(HOUSE.decode().encode("utf-16")), "UTF-16"),
        (Handed(b"\x89PNG\r\n\x1a\n"), "not UTF-8"),
        (Handed(b"<roster/>", name="list.ROS"), "neither a log"),
        (Handed(b"= 1", name="table.TOML"), "not valid TOML"),
        (Handed(bytes(limits.DISPUTE_BYTES + 1)), "5,000,000"),
        (Handed(link="z123"), "newer"),
    ],
    ids=range(8),
)
def test_what_cannot_be_opened_gets_its_cause(handed, cause):
    with pytest.raises(InputError, match=cause):
        dispute(handed)
