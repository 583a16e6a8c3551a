"""A replay as one HTML file that needs no network."""

import re
from base64 import b64encode
from collections.abc import Mapping
from html import escape
from string import Template
from typing import Any, get_args

import msgspec

from afteraction.analysis.simulate import Outlook
from afteraction.auditing.verdict import Verdict
from afteraction.drawing.frames import film
from afteraction.drawing.svg import WEB
from afteraction.game.history import History
from afteraction.model.language import Language, speaking, spoken
from afteraction.text.odds import plotted
from afteraction.text.verdict import verdict_lines


def page(
    history: History, verdict: Verdict, seq: int | None = None, chances: Mapping[int, Outlook] | None = None
) -> str:
    """It holds every language, and opens in the one now spoken, at `seq`. `chances` are plotted, by batch."""
    languages: dict[str, Any] = {}
    for language in get_args(Language):
        with speaking(language):
            words = msgspec.json.decode((WEB / f"words.{language}.json").read_bytes()) if language != "en" else {}
            languages[language] = {"film": film(history), "verdict": list(verdict_lines(verdict)), "words": words}
            languages[language]["chances"] = chances and plotted(chances)
    own = languages[spoken()]
    account = [line for frame in own["film"].frames for line in frame.lines]
    return Template((WEB / "replay.html").read_text(encoding="utf-8")).substitute(
        language=spoken(),
        seq=seq or 0,
        title=escape(own["film"].title),
        style="".join((WEB / name).read_text(encoding="utf-8") for name in ("theme.css", "table.css", "viewer.css")),
        modules=_in_script(
            {
                "imports": {
                    file.name: _module(file.read_text(encoding="utf-8"))
                    for file in sorted(WEB.iterdir(), key=str)
                    if file.name.endswith(".js")
                }
            }
        ),
        data=_in_script(languages),
        account=escape("\n".join([*account, "", *own["verdict"], own["film"].head])),
    )


def _module(source: str) -> str:
    # A module in a data: URL has no folder, so its imports go through the import map by bare name.
    return "data:text/javascript;base64," + b64encode(re.sub(r'from "\./', 'from "', source).encode()).decode()


def _in_script(value: object) -> str:
    """With no `<`, nothing in it can end the script element."""
    return msgspec.json.encode(value).decode().replace("<", "\\u003c")
