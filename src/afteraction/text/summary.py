"""The object that `--json` prints. Places are in the game's units; a breach's `facts` are in micrometres."""

from collections.abc import Iterable
from typing import Any

from msgspec import to_builtins

from afteraction.auditing.incidents import Incident
from afteraction.engine.refusal import Breach
from afteraction.game.history import History
from afteraction.model import commands as c
from afteraction.model.events import PhaseEntered
from afteraction.model.state import State
from afteraction.model.units import UNIT, Units
from afteraction.scenario.notation import notation

Json = dict[str, Any]


def state_summary(state: State) -> Json:
    scenario, decision, unit = state.scenario, state.decision, UNIT[state.scenario.units]
    waiting = decision and {
        "kind": decision.kind,
        "side": decision.side,
        "dice": len(decision.dice),
        "purpose": decision.purpose,
    }
    return {
        "phase": state.phase,
        "round": state.round,
        "assaulting": state.side,
        "winner": state.winner,
        "pending": waiting,
        "units": scenario.units,
        "teams": {
            team.id: {
                "status": team.status,
                "at": [round(value / unit, 4) for value in team.base.centre],
                "facing": team.facing / 1_000 if team.facing % 1_000 else team.facing // 1_000,
            }
            for team in state.teams
        },
        "platoons": {
            name: {"pinned": name in state.pinned, "broken_off": name in state.broken_off} for name in scenario.platoon
        },
    }


def summary(history: History, incidents: Iterable[Incident], seq: int | None = None) -> Json:
    """As things stood just after `seq`, which is in the last batch; by default, at the end."""
    seq = history.seq if seq is None else seq
    units, listed = history.scenario.units, [one for one in incidents if (one.seq or 0) <= seq]
    line = (
        history.line
        if seq == history.seq or history.is_play(history.batches[-1])
        else history.until(history.batches[-1].first - 1).line
    )
    entries = [entry for batch in line for entry in batch.entries if entry.seq <= seq]
    return {
        **state_summary(history.state_at(seq)),
        "phases": [entry.event.phase for entry in entries if isinstance(entry.event, PhaseEntered)],
        "breaches": [
            {**breach_summary(breach, units), **incident_summary(one, units)}
            for one in listed
            if one.kind == "breach"
            for breach in one.breaches
        ],
        "rulings": [_ruling(one, units) for one in listed if one.kind == "ruling"],
        "seq": seq,
        "head": history.head,
        "torn": history.torn,
    }


def breach_summary(breach: Breach, units: Units) -> Json:
    """The library's `Breach`, with its alternative in notation as well."""
    return {**to_builtins(breach), "instead": breach.alternative and notation(breach.alternative, units)}


def incident_summary(incident: Incident, units: Units) -> Json:
    where = {name: getattr(incident, name) for name in ("seq", "line", "round", "phase", "undone")}
    return {**where, "move": notation(c.unwrapped(incident.command), units)}


def _ruling(incident: Incident, units: Units) -> Json:
    allowed = [breach_summary(breach, units) for breach in incident.breaches]
    first = allowed[0] if allowed else dict.fromkeys(("rule", "basis", "message", "facts", "alternative", "instead"))
    who = {name: getattr(incident.command, name, None) for name in ("by", "reason")}
    return {**who, **first, **incident_summary(incident, units), "allowed": allowed}
