"""Ways to run a command that check its exit status too."""

import json

from tests.support import run

TWO_HITS = "charge r1 g1\ncharge r2 g2\ndone\nroll 5 4\n"


def told(*arguments, stdin=None, status=0):
    result = run(*arguments, stdin=stdin)
    assert result.exit_code == status, result.output
    return result.stdout


def parsed(*arguments, stdin=None, status=0):
    return json.loads(told(*arguments, "--json", stdin=stdin, status=status))


def complaint(*arguments, stdin=None, status=2):
    """The last line on standard error, which is the only one unless click adds its usage."""
    result = run(*arguments, stdin=stdin)
    assert result.exit_code == status, result.output
    lines = result.stderr.splitlines()
    assert len(lines) == 1 or lines[0].startswith("Usage:"), result.stderr
    return lines[-1]
