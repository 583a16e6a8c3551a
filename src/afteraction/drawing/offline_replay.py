"""A replay as one HTML file that needs no network."""

from base64 import b64encode
from collections.abc import Mapping
from html import escape
from string import Template
from typing import get_args

import msgspec

from afteraction.analysis.outlook import Outlook
from afteraction.auditing.verdict import Verdict
from afteraction.drawing.bundle import bundle
from afteraction.drawing.frames import Storyboard, storyboard
from afteraction.drawing.svg import WEB
from afteraction.game.history import History
from afteraction.model.language import Language, speaking, spoken
from afteraction.text.odds import Chances, plotted
from afteraction.text.verdict import verdict_lines

_ENTRY = "pages/offline-replay.js"
_STYLES = ("styles/theme.css", "styles/table.css", "styles/viewer.css")


class Telling(msgspec.Struct):
    """All that the page holds in one language. `words` translates the page's own text."""

    storyboard: Storyboard = msgspec.field(name="film")
    verdict: list[str]
    words: dict[str, str]
    chances: Chances | None


def page(
    history: History, verdict: Verdict, seq: int | None = None, chances: Mapping[int, Outlook] | None = None
) -> str:
    """It holds every language, and opens in the one now spoken, at `seq`. `chances` are plotted, by batch."""
    languages: dict[str, Telling] = {}
    for language in get_args(Language):
        with speaking(language):
            words = msgspec.json.decode(_read(f"translations/{language}.json")) if language != "en" else {}
            plot = plotted(chances) if chances else None
            languages[language] = Telling(storyboard(history), list(verdict_lines(verdict)), words, plot)
    own = languages[spoken()]
    account: list[str] = []
    for frame in own.storyboard.frames:
        account += frame.lines
    return Template(_read("pages/offline-replay.html")).substitute(
        language=spoken(),
        seq=seq or 0,
        title=escape(own.storyboard.title),
        style="".join(map(_read, _STYLES)),
        script=b64encode(bundle(_ENTRY, _read).encode()).decode(),
        data=_in_script(languages),
        account=escape("\n".join([*account, "", *own.verdict, own.storyboard.head])),
    )


def _read(path: str) -> str:
    return WEB.joinpath(*path.split("/")).read_text(encoding="utf-8")


def _in_script(value: object) -> str:
    """With no `<`, nothing in it can end the script element."""
    return msgspec.json.encode(value).decode().replace("<", "\\u003c")
