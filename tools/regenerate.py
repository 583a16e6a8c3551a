"""Rewrite the example logs and the generated parts of the docs: python3 tools/regenerate.py"""

import re
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

ROOT = Path(__file__).resolve().parent.parent
GENERATED = re.compile(r"(<!-- generated: ([\w-]+) -->\n).*?(<!-- end -->)", re.DOTALL)

# The package is imported inside each function, as this file must also start under a Python that lacks it.


def scenarios() -> list[Path]:
    return sorted((ROOT / "replays").rglob("*.toml"))


def pages() -> list[Path]:
    return [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def log_of(path: Path) -> bytes | None:
    """The log of a scenario's record, if it has one. Drawn dice take the file's name as their seed."""
    from afteraction import Seeded, audit_record, load_scenario

    scenario = load_scenario(path)
    if not scenario.record.strip():
        return None
    # A record whose dice are all typed gets no seed, as at a real table.
    seeded = Seeded(path.stem)
    dice = seeded if audit_record(scenario, dice=seeded).dice.drawn else None
    with TemporaryDirectory() as folder:
        log = Path(folder) / "log.jsonl"
        if audit_record(scenario, dice=dice, log=log).stopped:
            raise SystemExit(f"{path}: its record stops at a breach; `afteraction audit` names it")
        return log.read_bytes()


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |\n" for line in lines)


def _diagrams() -> str:
    from afteraction.rules.registry import names, rule_set_named

    return "".join(f"### {name}\n\n```mermaid\n{rule_set_named(name).graph.mermaid()}\n```\n\n" for name in names())


def _bases() -> str:
    from afteraction.engine.rule import BASIS_MEANINGS, BASIS_NAMES

    rows = [(f"`{basis}`", BASIS_NAMES[basis], meaning) for basis, meaning in BASIS_MEANINGS.items()]
    return _table(["basis", "shown as", "the rule is"], rows)


def _rules() -> str:
    from afteraction.rules.registry import every_rule

    rows = [(f"`{rule.id}`", rule.text, rule.basis, rule.caveat) for rule in every_rule().values()]
    return _table(["id", "rule", "basis", "caveat"], rows)


def _tagged(union: object) -> str:
    rows = [
        (f"`{kind.__struct_config__.tag}`", f"`{kind.__name__}`", ", ".join(kind.__struct_fields__))
        for kind in get_args(union)
    ]
    return _table(["type", "class", "fields"], rows)


def _events() -> str:
    from afteraction import events

    return _tagged(events.Event)


def _commands() -> str:
    from afteraction import commands

    return _tagged(commands.Command)


PARTS: dict[str, Callable[[], str]] = {
    "diagrams": _diagrams,
    "bases": _bases,
    "rules": _rules,
    "events": _events,
    "commands": _commands,
}


def refreshed(text: str) -> str:
    return GENERATED.sub(lambda found: found[1] + PARTS[found[2]]() + found[3], text)


def main() -> None:
    from afteraction.log.disk import write_over

    wanted = {path.with_suffix(".jsonl"): log_of(path) for path in scenarios()}
    wanted |= {page: refreshed(page.read_text(encoding="utf-8")).encode() for page in pages()}
    for path, data in wanted.items():
        if data is not None and (not path.exists() or path.read_bytes() != data):
            write_over(path, data)
            print(f"Wrote {path.relative_to(ROOT).as_posix()}")


if __name__ == "__main__":
    from environment import PYTHON, VENV, prepare

    if Path(sys.prefix).resolve() != VENV.resolve():
        prepare()
        sys.exit(subprocess.call([PYTHON, __file__]))
    main()
