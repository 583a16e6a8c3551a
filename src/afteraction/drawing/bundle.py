"""A module of the pages and all that it imports, as one plain script.

Modules inside one file could find each other only through an import map, which Safari has from 16.4.
Only named imports, and exported constants, functions and classes, are understood; any other form stays as it is, and
is a syntax error in the script.
"""

import posixpath
import re
from collections.abc import Callable
from graphlib import TopologicalSorter

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|(?:async )?function\*?) (\w+))", re.MULTILINE)


def bundle(entry: str, read: Callable[[str], str]) -> str:
    """`read` gives a module's source by its path."""
    sources: dict[str, str] = {}
    imports: dict[str, list[str]] = {}
    wanted = [entry]
    while wanted:
        path = wanted.pop()
        if path not in sources:
            sources[path] = read(path)
            imports[path] = [_beside(path, target) for _, target in _IMPORT.findall(sources[path])]
            wanted += imports[path]
    wrapped = [_wrapped(path, sources[path]) for path in TopologicalSorter(imports).static_order()]
    return "\n".join(['"use strict";', "const MODULES = {};", *wrapped])


def _beside(path: str, target: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), target))


def _wrapped(path: str, source: str) -> str:
    """The module as a function that is called at once, and returns what it exports."""

    def taken(found: re.Match[str]) -> str:
        names = found[1].replace(" as ", ": ")
        return f'const {names} = MODULES["{_beside(path, found[2])}"];'

    exported = ", ".join(name for _, name in _EXPORT.findall(source))
    body = _EXPORT.sub(r"\1", _IMPORT.sub(taken, source))
    return f'MODULES["{path}"] = (() => {{\n{body}\nreturn {{ {exported} }};\n}})();'
