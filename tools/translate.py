"""Bring the translations into step with the sources, compile them, and list what is left to translate.

Exits with 1 while anything is left.
"""

import ast
import json
import sys
from collections.abc import Collection, Iterable, Iterator
from io import BytesIO
from pathlib import Path
from typing import IO, Any

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from afteraction.log.disk import write_over

PACKAGE = Path(__file__).resolve().parent.parent / "src" / "afteraction"
LANGUAGES = ("ru",)
NOTICE = """\
# The text of afteraction in another language. Edit the msgstr lines, then run tools/translate.py.
# The translation is model-made, and has not been checked by a native speaker."""
_KEPT_HEADERS = ("Language", "Plural-Forms", "MIME-Version", "Content-Type", "Content-Transfer-Encoding")


class Undated(Catalog):
    """Without the dates, versions and placeholder names that would change the files at every run."""

    @property
    def mime_headers(self) -> list[tuple[str, str]]:
        return [(name, value) for name, value in super().mime_headers if name in _KEPT_HEADERS]

    @mime_headers.setter
    def mime_headers(self, headers: Iterable[tuple[str, str]]) -> None:
        self._set_mime_headers(headers)


def python_calls(
    source: IO[bytes], keywords: Collection[str], *_: object, **__: object
) -> Iterator[tuple[int, str, tuple[object, ...], list[str]]]:
    """Babel's own extractor misses the calls inside an f-string before Python 3.12."""
    calls = [node for node in ast.walk(ast.parse(source.read())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if isinstance(call.func, ast.Name) and call.func.id in keywords:
            texts = tuple(arg.value if isinstance(arg, ast.Constant) else None for arg in call.args)
            yield call.lineno, call.func.id, texts, []


EXTRACTORS: dict[str, tuple[Any, Any]] = {
    ".py": (python_calls, {"say": None, "mark": None, "say_count": (1, 2)}),
    ".js": ("javascript", {"t": None}),
}


def po_file(language: str, package: Path = PACKAGE) -> Path:
    return package / "locale" / language / "LC_MESSAGES" / "afteraction.po"


def read(language: str, package: Path = PACKAGE) -> Catalog:
    file = po_file(language, package)
    return read_po(BytesIO(file.read_bytes() if file.exists() else b""), locale=language, abort_invalid=True)


def updated(language: str, package: Path = PACKAGE) -> Catalog:
    """What the sources say now, with the translations that the .po already has."""
    old, new = read(language, package), Undated(locale=language, header_comment=NOTICE, fuzzy=False)
    for file in sorted(package.rglob("*"), key=Path.as_posix):
        if file.suffix not in EXTRACTORS:
            continue
        method, keywords = EXTRACTORS[file.suffix]
        options = {"parse_template_string": True, "jsx": False}
        for _, text, *_ in extract_from_file(method, file, keywords, options=options):
            new.add(text, locations=[(file.relative_to(package).as_posix(), 0)])
    for message in messages(new):
        message.flags.clear()
        message.string = ("",) * new.num_plurals if message.pluralizable else ""
        if (known := old.get(message.id)) and known.pluralizable == message.pluralizable:
            message.string, message.user_comments = known.string, known.user_comments
            if known.fuzzy or known.id != message.id:
                message.flags.add("fuzzy")
    return new


def messages(catalog: Catalog) -> Iterator[Message]:
    return (message for message in catalog if message.id)


def translated(message: Message) -> bool:
    forms = message.string if isinstance(message.string, tuple | list) else [message.string]
    return not message.fuzzy and all(forms)


def files(catalog: Catalog, package: Path = PACKAGE) -> dict[Path, bytes]:
    """The .po, the .mo for Python and the JSON for the browser."""
    language = str(catalog.locale)
    po, mo = BytesIO(), BytesIO()
    write_po(po, catalog, width=120, include_lineno=False)
    write_mo(mo, catalog)
    words = {
        message.id: message.string
        for message in messages(catalog)
        if translated(message) and any(file.endswith(".js") for file, _ in message.locations)
    }
    browser = json.dumps(words, ensure_ascii=False, indent=2, sort_keys=True) + "\n"
    return {
        po_file(language, package): po.getvalue().rstrip() + b"\n",
        po_file(language, package).with_suffix(".mo"): mo.getvalue(),
        package / "web" / "translations" / f"{language}.json": browser.encode(),
    }


def main(package: Path = PACKAGE) -> int:
    left = 0
    for language in LANGUAGES:
        catalog = updated(language, package)
        for file, content in files(catalog, package).items():
            file.parent.mkdir(parents=True, exist_ok=True)
            write_over(file, content)
        missing = [message for message in messages(catalog) if not translated(message)]
        for message in missing:
            print(f"{message.locations[0][0]}: {message.id!r}")
        print(f"{language}: {len(catalog)} messages, {len(missing)} to translate")
        left += len(missing)
    return 1 if left else 0


if __name__ == "__main__":
    sys.exit(main())
