"""Time reading army files against parsing their XML alone: .venv/bin/python tools/bench_army.py [FILE ...]

With no file, it makes up a catalogue as large as the largest real one. The status is 1 if the target is missed.
"""

import gc
import sys
import time
import zipfile
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from statistics import median
from xml.etree import ElementTree

from defusedxml.ElementTree import fromstring

from afteraction.scenario.armies import figures, likeness, rule_names
from afteraction.scenario.armies.files import ArmyFile
from afteraction.scenario.armies.reader import read_army

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from tests.army_files import catalogue, element, entry, link, rule, shared, tank, weapon

LARGEST = 1_600_000  # bytes
TARGET = 3
TURNS = 11


def made_up() -> bytes:
    """As in the real ones, most of the bytes are choices with their costs and constraints."""
    bounds = element("constraints", *[element("constraint", field="selections", scope="parent", value=1)] * 2)
    costs = element("costs", element("cost", name="pts", value=3))
    units: list[str] = []
    guns = []
    while sum(map(len, units + guns)) < LARGEST:
        name = f"Fox {len(units)}"
        sizes = [entry(f"{count}x {name}", bounds, costs, type="upgrade", hidden="false") for count in range(1, 13)]
        guns += [weapon(f"{name} ({gun})", notes="Forward Firing", id=f"{name} {gun}") for gun in ("5cm", "MGs")]
        team = tank(name, {"Motivation": "Confident 4+\n\nSP Gun\nCounterattack 6"})
        links = link(f"{name} 5cm"), link(f"{name} MGs")
        choices = element("selectionEntryGroup", *sizes, name="Size")
        units.append(entry(f"{name} Platoon", team, *links, rule("Burrowers"), choices))
    return catalogue(*units, shared("Profiles", *guns))


def unzipped(path: str) -> bytes:
    data = Path(path).read_bytes()
    if not zipfile.is_zipfile(path):
        return data
    with zipfile.ZipFile(BytesIO(data)) as archive:
        return archive.read(archive.namelist()[0])


def seconds(work: Callable[[], object]) -> float:
    """With nothing remembered from the turn before."""
    for module in (figures, likeness, rule_names):
        for function in vars(module).values():
            if hasattr(function, "cache_clear"):
                function.cache_clear()
    gc.collect()
    began = time.process_time()
    work()
    return time.process_time() - began


def ratio(name: str, text: bytes) -> float:
    files = [ArmyFile(name, text)]
    jobs = (lambda: read_army(files), lambda: fromstring(text), lambda: ElementTree.fromstring(text))
    turns = [list(map(seconds, jobs)) for _ in range(TURNS)]
    reading, parsing, unguarded = map(median, zip(*turns, strict=True))
    print(
        f"{name}: {len(text):,} bytes, {len(read_army(files).profiles)} profiles, {reading * 1_000:.0f} ms; "
        f"{reading / parsing:.2f} times defusedxml's time, and {reading / unguarded:.2f} times ElementTree's"
    )
    return reading / parsing


if __name__ == "__main__":
    texts = {Path(path).name: unzipped(path) for path in sys.argv[1:]} or {"made up": made_up()}
    ratios = [ratio(name, text) for name, text in texts.items()]
    sys.exit(max(ratios) > TARGET)
