"""Army files as they are saved, damaged or mistaken."""

import zipfile

import pytest

from afteraction import InputError
from afteraction.model import limits
from tests.army_files import WOODLAND, catalogue, document, element, entry, link, read, shared, tank, zipped

TEXT = WOODLAND.decode()
ENTITIES = b'<?xml version="1.0"?><!DOCTYPE roster [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><roster name="&b;"/>'


@pytest.mark.parametrize(
    "data",
    [
        zipped(WOODLAND),
        zipped(WOODLAND, "__MACOSX/._army.xml", method=zipfile.ZIP_STORED),
        TEXT.encode("utf-8-sig"),
        TEXT.replace("UTF-8", "UTF-16").encode("utf-16"),
        TEXT.replace("><", ">\r\n  <").encode(),
    ],
    ids=["zipped", "zipped on a Mac", "byte order mark", "UTF-16", "indented"],
)
def test_a_file_reads_the_same_however_it_was_saved(data):
    assert read(data) == read(WOODLAND)


REFUSED = {
    "the file is empty": b" \n",
    "not an army file": b'units = "in"',
    "is not an army file": b"<svg/>",
    "it is not an army file": b"\n<!DOCTYPE html><html>",
    "looks like JSON": b'{"roster": {}}',
    "XML is damaged or cut short": WOODLAND[:-40],
    "zip is damaged": zipped(WOODLAND)[:-40],
    "this zip holds 2": zipped(WOODLAND, "second.xml"),
    "unusual compression": zipped(WOODLAND, method=zipfile.ZIP_BZIP2),
    "entities": ENTITIES,
    "it is for 'Tiddlywinks'": document("roster", gameSystemId="1", gameSystemName="Tiddlywinks"),
    "it is for 'Conkers'": document("gameSystem", id="1", name="Conkers"),
    "'Reds' is for another game": document("catalogue", gameSystemId="1", name="Reds"),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_wrong_file_is_refused_by_its_name_and_the_cause(cause):
    with pytest.raises(InputError, match=f"^file2: .*{cause}"):
        read(WOODLAND, REFUSED[cause])


def test_a_zip_with_any_byte_changed_reads_the_same_or_is_refused():
    whole = zipped(catalogue(entry("Unit", tank("Fox"))))
    refusals = 0
    for place in range(len(whole)):
        try:
            found = read(whole[:place] + bytes([whole[place] ^ 0xFF]) + whole[place + 1 :])
        except InputError:
            refusals += 1
        else:
            assert found == read(whole)
    assert refusals > len(whole) / 2


def test_the_limit_on_size_is_on_all_files_once_unzipped(monkeypatch):
    monkeypatch.setattr(limits, "ARMY_BYTES", 2 * len(WOODLAND))
    assert read(WOODLAND, zipped(WOODLAND)).profiles
    for last in (WOODLAND + b" ", zipped(WOODLAND + b" ")):
        with pytest.raises(InputError, match="once unzipped"):
            read(WOODLAND, last)


def test_too_many_tags_are_refused_before_they_are_parsed():
    with pytest.raises(InputError, match="XML tags"):
        read(b"<a>" * (limits.ARMY_TAGS + 1))


def test_links_cannot_make_a_small_file_take_long(monkeypatch):
    monkeypatch.setattr(limits, "ARMY_STEPS", 5_000)
    group = shared("InfoGroups", element("infoGroup", *(tank(f"Fox {n}") for n in range(100)), id="g"))
    with pytest.raises(InputError, match="5,000 steps"):
        read(catalogue(*[entry("Unit", link("g", "infoGroup"))] * 100, group))


def test_entries_may_nest_deeper_than_python_recurses():
    nested = entry("Unit", tank("Fox"))
    for _ in range(1_200):
        nested = f'<selectionEntry name="Outer"><selectionEntries>{nested}</selectionEntries></selectionEntry>'
    assert [one.name for one in read(catalogue(nested)).profiles] == ["Fox"]
