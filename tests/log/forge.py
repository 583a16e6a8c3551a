"""Rewrite a log as someone would who knows the format, with none of the engine's code."""

import hashlib
import json


def entries(log):
    return [json.loads(line)["entry"] for line in log.split(b"\n")[:-1]]


def chained(entries):
    head, lines = "0" * 64, []
    for entry in entries:
        body = json.dumps(entry, separators=(",", ":"), ensure_ascii=False)
        head = hashlib.sha256((head + body).encode()).hexdigest()
        lines.append(f'{{"hash":"{head}","entry":{body}}}\n')
    return "".join(lines).encode()


def first(entries, kind):
    return next(entry for entry in entries if entry["event"]["type"] == kind)


def forged(log, kind, **changes):
    """The log with its first event of a kind changed, under a new chain, and the seq of that event."""
    changed = entries(log)
    entry = first(changed, kind)
    entry["event"].update(changes)
    return chained(changed), entry["seq"]
