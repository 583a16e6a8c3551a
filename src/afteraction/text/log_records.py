"""Events as structlog records. Nothing here configures logging: that is the application's business."""

from typing import Any

import msgspec

from afteraction.game.history import Moment
from afteraction.model.events import Started


def log_event(moment: Moment) -> None:
    """A subscriber. Each record has the event's type, and `assault`, `seq`, `round`, `phase`, `rule` and `facts`."""
    import structlog  # slow to import, and most runs never need it

    event = moment.event
    state = moment.state
    facts: dict[str, Any] = msgspec.to_builtins(event)
    if isinstance(event, Started):
        facts["scenario"] = {"title": event.scenario.title, "rules": event.scenario.rules, "teams": len(state.teams)}
    findings = facts.get("findings")
    structlog.get_logger("afteraction").info(
        facts.pop("type"),
        assault=moment.assault,
        seq=moment.seq,
        round=state.round,
        phase=state.phase,
        rule=findings[0]["rule"] if findings else facts.pop("rule", None),
        facts=facts,
    )
