"""The files of a site, by their paths. Every address in them is relative, so it may lie under any sub-path."""

import hashlib
import json
import tarfile
from base64 import b64encode
from collections.abc import Mapping
from importlib.metadata import distribution
from importlib.resources import files
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from afteraction.drawing.web_files import files_in, web_files
from afteraction.site import pins
from afteraction.site.cache import Pin

Files = dict[str, bytes]

INDEX = "index.html"
SERVICE_WORKER = "service-worker.js"
MARK = b'data-host="device"'
"""How a site's index tells the pages that there is no server, and how a later build knows the folder."""

_RUNTIME = f"pyodide-{pins.PYODIDE.version}"
# Some file hosts do not know .mjs for a script, and a browser then refuses it.
_RUNTIME_FILES = {
    "pyodide.js": "pyodide.mjs",
    "pyodide.asm.js": "pyodide.asm.mjs",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "python_stdlib.zip": "python_stdlib.zip",
    "pyodide-lock.json": "pyodide-lock.json",
}
_NOT_FOR_THE_WORKER = ("cli/", "server/")
_ICONS = {size: f"icon-{size}.png" for size in (192, 512)}
_COLOUR = "#35623c"
_HEAD = f"""\
<meta http-equiv="Content-Security-Policy" content="default-src 'self'; img-src 'self' blob:; base-uri 'none'">
<meta name="theme-color" content="{_COLOUR}">
<link rel="manifest" href="manifest.webmanifest">
<link rel="apple-touch-icon" href="{_ICONS[192]}">
"""
_NOTICE = f"""\
This folder holds the licences of what the site is made from.

{_RUNTIME}/ is Pyodide, unchanged but for the names of two files, from the npm package `pyodide`. It is under the
Mozilla Public License 2.0 (pyodide.txt). Its source, and the notices of the libraries built into it, are at
https://github.com/pyodide/pyodide. It holds Python, copyright the Python Software Foundation (python.txt).

engine.zip holds afteraction, and the Python packages whose names the other files here bear.
"""


def contents(pinned: Mapping[Pin, bytes]) -> Files:
    """A folder's name changes with what it holds, so that no browser can mix two versions. The index comes last."""
    runtime = _from_tarball(pinned[pins.PYODIDE], _RUNTIME_FILES)
    app = {path: data for path, data in web_files().items() if not path.endswith(".html")}
    app["engine.zip"] = _engine(pinned)
    sizes = {f"../{_RUNTIME}/{name}": len(data) for name, data in runtime.items()}
    sizes["engine.zip"] = len(app["engine.zip"])
    app["engine.json"] = json.dumps({"runtime": f"../{_RUNTIME}/", "sizes": sizes}).encode()
    app_folder = f"app-{_version(app)}"
    site = _inside(_RUNTIME, runtime) | _inside(app_folder, app) | _inside("licences", _licences(pinned))
    site |= {name: web_files()[f"device/{name}"] for name in _ICONS.values()}
    site["manifest.webmanifest"] = _manifest()
    index = _index(app_folder)
    return site | {SERVICE_WORKER: _service_worker(site, index), INDEX: index.encode()}


def _inside(folder: str, held: Files) -> Files:
    return {f"{folder}/{path}": data for path, data in held.items()}


def _integrities(held: Files) -> dict[str, str]:
    return {path: f"sha256-{b64encode(hashlib.sha256(held[path]).digest()).decode()}" for path in sorted(held)}


def _version(held: Files) -> str:
    return hashlib.sha256(json.dumps(_integrities(held)).encode()).hexdigest()[:12]


def _from_tarball(tarball: bytes, wanted: Mapping[str, str]) -> Files:
    """`wanted` has each file's path in the package, by the name that it is to get."""
    found = {}
    with tarfile.open(fileobj=BytesIO(tarball)) as package:
        for name, path in wanted.items():
            member = package.extractfile(f"package/{path}")
            assert member
            found[name] = member.read()
    return found


def _from_wheel(wheel: bytes) -> Files:
    with ZipFile(BytesIO(wheel)) as archive:
        return {entry.filename: archive.read(entry) for entry in archive.infolist() if not entry.is_dir()}


def _engine(pinned: Mapping[Pin, bytes]) -> bytes:
    """This very package with the wheels, ready to unpack. It holds no dates, so the same code gives the same bytes."""
    own = files_in(files("afteraction"))
    own = {path: data for path, data in own.items() if not path.startswith(_NOT_FOR_THE_WORKER)}
    packages = _inside("afteraction", own)
    for wheel in pins.WHEELS:
        packages |= _from_wheel(pinned[wheel])
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for path in sorted(packages):
            archive.writestr(ZipInfo(path), packages[path], ZIP_DEFLATED)
    return packed.getvalue()


def _licences(pinned: Mapping[Pin, bytes]) -> Files:
    wanted = {"pyodide.txt": "licenses/MPL-2.0.json", "python.txt": "licenses/Python-2.0.1.json"}
    listed = _from_tarball(pinned[pins.LICENCE_TEXTS], wanted)
    found = {name: json.loads(entry)["licenseText"].encode() for name, entry in listed.items()}
    for wheel in pins.WHEELS:
        held = _from_wheel(pinned[wheel])
        (path,) = [path for path in held if ".dist-info/" in path and path.endswith("/LICENSE")]
        found[f"{wheel.name}.txt"] = held[path]
    own = distribution("afteraction").read_text("licenses/LICENSE")
    assert own
    return found | {"afteraction.txt": own.encode(), "README.txt": _NOTICE.encode()}


def _manifest() -> bytes:
    icons = [{"src": name, "sizes": f"{size}x{size}", "type": "image/png"} for size, name in _ICONS.items()]
    manifest = {
        "name": "afteraction",
        "description": "Flames of War assaults, played and replayed",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "theme_color": _COLOUR,
        "background_color": _COLOUR,
        "icons": [{**icon, "purpose": "any maskable"} for icon in icons],
    }
    return json.dumps(manifest, indent=2).encode()


def _index(app_folder: str) -> str:
    """The page that the server sends, with what makes it an app."""
    page = web_files()[INDEX].decode().replace('"/static/', f'"{app_folder}/')
    return page.replace("<html ", f"<html {MARK.decode()} ").replace("<title>", f"{_HEAD}<title>")


def _service_worker(site: Files, index: str) -> bytes:
    """It carries the index itself, so that a folder that is half uploaded cannot give it another version's."""
    build = {"version": _version(site | {INDEX: index.encode()}), "index": index, "files": _integrities(site)}
    return f"self.build = {json.dumps(build, indent=1)};\n\n".encode() + web_files()[f"device/{SERVICE_WORKER}"]
