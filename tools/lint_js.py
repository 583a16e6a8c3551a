"""Lint the browser's modules with Deno, and check their format: python tools/lint_js.py [--fix]"""

import json
import os
import subprocess
import sys

from environment import ROOT, SCRIPTS

# Deno's no-undef knows only Deno's own globals, and has no setting for more.
BROWSER = {"DOMPoint", "ResizeObserver", "document", "history", "matchMedia", "requestAnimationFrame"}


def deno(*arguments: str) -> subprocess.CompletedProcess[str]:
    command = [str(SCRIPTS / "deno"), *arguments, "--config", ".deno.json"]
    environment = {**os.environ, "DENO_NO_UPDATE_CHECK": "1"}
    return subprocess.run(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, encoding="utf-8")


def faults() -> list[str]:
    report = json.loads(deno("lint", "--json").stdout)
    known = {f"{name} is not defined" for name in BROWSER}
    return [f"{error['file_path']}: {error['message']}" for error in report["errors"]] + [
        f"{found['filename']}:{found['range']['start']['line']}: {found['message']} ({found['code']})"
        for found in report["diagnostics"]
        if found["message"] not in known
    ]


if __name__ == "__main__":
    formatted = deno("fmt") if "--fix" in sys.argv else deno("fmt", "--check")
    print(formatted.stdout, end="")
    sys.exit("\n".join(faults()) or formatted.returncode)
