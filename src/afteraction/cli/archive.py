"""`afteraction audit FOLDER`: a line for each log, judged here or on a cluster."""

from collections.abc import Iterator
from concurrent.futures import Executor
from pathlib import Path
from typing import Any, NamedTuple

import click
from msgspec import to_builtins

from afteraction.analysis.workers import in_order
from afteraction.api.audit import report
from afteraction.auditing.verdict import audit
from afteraction.cli.common import echo_json
from afteraction.log.file import read_lines
from afteraction.model.errors import InputError
from afteraction.model.language import printable, say
from afteraction.text.phrases import standing_in
from afteraction.text.verdict import headline

_LOGS_IN_HAND = 32


class Judged(NamedTuple):
    report: dict[str, Any]
    line: str


def audit_folder(folder: Path, executor: Executor | None, *, as_json: bool) -> bool:
    """True if every log is clean."""
    paths = sorted(path for path in folder.rglob("*") if path.suffix.lower() == ".jsonl" and not path.is_dir())
    if not paths:
        raise InputError("there is no log (*.jsonl) in this folder")
    logs = _contents(paths) if executor else paths
    tasks = ((log,) for log in logs)
    reports = []
    clean = True
    for path, judged in zip(paths, in_order(executor, _judged, tasks, in_hand=_LOGS_IN_HAND), strict=True):
        name = path.relative_to(folder).as_posix()
        clean = clean and judged.report["clean"]
        if as_json:
            reports.append({"file": printable(name), **judged.report})
        else:
            click.echo(printable(f"{name}: {judged.line}"))
    if as_json:
        echo_json({"clean": clean, "logs": reports})
    return clean


def _contents(paths: list[Path]) -> Iterator[bytes | Judged]:
    """A worker on another machine cannot open our files."""
    for path in paths:
        try:
            yield b"".join(read_lines(path))
        except InputError as error:
            yield _unreadable(error, path)


def _judged(log: Path | bytes | Judged) -> Judged:
    if isinstance(log, Judged):
        return log
    try:
        verdict = audit(log)
    except InputError as error:
        return _unreadable(error, log)
    parts = [headline(verdict)]
    if history := verdict.history:
        parts += [standing_in(history), *([say("Its last batch is unfinished.")] if history.torn else [])]
        parts += [f"[{key}: {value}]" for key, value in history.scenario.meta.items()]
    return Judged(to_builtins(report(verdict)), " ".join(parts))


def _unreadable(error: InputError, log: Path | bytes) -> Judged:
    cause = str(error).removeprefix(f"{printable(str(log))}: ") if isinstance(log, Path) else str(error)
    return Judged({"clean": False, "error": cause}, say("UNREADABLE: {cause}.", cause=cause))
