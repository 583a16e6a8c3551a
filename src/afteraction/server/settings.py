"""How a server is set up, and its limits. docs/server.md lists them."""

from dataclasses import dataclass, field

BODY_BYTES = 2_000_000
PAGE = 200  # assaults in one list
POLL_EVENTS = 1_000  # and the rest of the last batch
WAIT_SECONDS = 25
ODDS_RUNS = 20_000
ODDS_SECONDS = 60
ODDS_WAITING = 4  # requests, with the one in hand
IDLE_ROOMS = 200


@dataclass(frozen=True)
class Settings:
    """With a `key`, creating an assault needs it. Without one, only requests addressed to loopback are answered."""

    key: str | None = field(default=None, repr=False)
    cors: tuple[str, ...] = ()
    streams: int = 2_000
    requests_a_minute: int = 6_000
    heartbeat_seconds: float = 15
