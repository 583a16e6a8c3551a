"""The check of scripts and style sheets against the oldest supported browsers."""

import subprocess
import sys
from pathlib import Path

from tests.support import ROOT

TOO_NEW = {
    "colour.css": "a { color: light-dark(#fff, #000); }",
    "variable.css": ":root { --ink: light-dark(#fff, #000); }",
    "unprefixed.css": "a { user-select: none; }",
    "has.css": "a:has(b) { color: red; }",
    "nested.css": "a { b { color: red; } }",
    "height.css": "a { height: 100dvh; }",
    "sorted.js": "export const sorted = (list) => list.toSorted();",
    "grouped.js": "Object.groupBy([], String);",
    "lookbehind.js": "export const after = /(?<=a)b/;",
    "idle.js": "requestIdleCallback(String);",
    "timeout.js": "AbortSignal.timeout(1);",
    "awaited.js": "export const late = await 1;",
}
OLD_ENOUGH = {
    "prefixed.css": "a { -webkit-user-select: none; user-select: none; }",
    "guarded.css": "@supports (height: 100dvh) { a { height: 100dvh; } }",
    "last.js": "export const last = (list) => list.findLast(Boolean) ?? list.at(-1);",
}


def test_the_check_fails_on_what_older_browsers_lack_and_on_nothing_else(tmp_path):
    for name, text in (TOO_NEW | OLD_ENOUGH).items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    command = [sys.executable, ROOT / "tools" / "old_browsers.py", tmp_path]
    done = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8")
    assert done.returncode == 1
    assert {Path(line.split(":1: ")[0]).name for line in done.stdout.splitlines()} == set(TOO_NEW)
    assert "Parsing error" not in done.stdout
