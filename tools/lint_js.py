"""Check the format, lint and types of the browser's modules with Deno: python tools/lint_js.py [--fix]"""

import os
import subprocess
import sys

from environment import ROOT, SCRIPTS


def deno(action: str, *arguments: str, given: str | None = None) -> subprocess.CompletedProcess[str]:
    command = [str(SCRIPTS / "deno"), action, "--config", ".deno.json", *arguments]
    environment = {**os.environ, "DENO_NO_UPDATE_CHECK": "1"}
    return subprocess.run(command, cwd=ROOT, env=environment, input=given, stdout=subprocess.PIPE, encoding="utf-8")


if __name__ == "__main__":
    formatted = deno("fmt") if "--fix" in sys.argv else deno("fmt", "--check")
    print(formatted.stdout, end="")
    linted = deno("lint", "--quiet")
    typed = deno("check", "--quiet", "src/afteraction/web")
    sys.exit(formatted.returncode or linted.returncode or typed.returncode)
