"""Download a package as npm would, by the user's npm settings, with no Node."""

import os
import re
import ssl
from base64 import b64decode, b64encode
from pathlib import Path
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

import httpx2

from afteraction.site.pins import Tarball

_USUAL_REGISTRY = "https://registry.npmjs.org/"
_VARIABLE = "npm_config_"
_SECONDS = 30
_MOST_BYTES = 50_000_000

Settings = dict[str, str]


class Unreachable(Exception):
    """Its message names the cause, and no password."""


def settings() -> Settings:
    """In npm's order: the environment, then this folder's .npmrc, the user's, and the global one if it is named."""
    given = _from_environment()
    given = _from_file(Path(".npmrc")) | given
    given = _from_file(Path(given.get("userconfig", "~/.npmrc")).expanduser()) | given
    if "globalconfig" in given:
        return _from_file(Path(given["globalconfig"]).expanduser()) | given
    if "prefix" in given:
        return _from_file(Path(given["prefix"], "etc", "npmrc").expanduser()) | given
    return given


def _from_environment() -> Settings:
    found = {}
    for variable, value in os.environ.items():
        if variable.lower().startswith(_VARIABLE) and value:
            key = variable[len(_VARIABLE) :]
            is_for_one_registry = key.startswith("//")
            found[key if is_for_one_registry else key.lower().replace("_", "-")] = value
    return found


def _from_file(path: Path) -> Settings:
    if not path.is_file():
        return {}
    found = {}
    for line in path.read_text(encoding="utf-8-sig", errors="replace").splitlines():
        key, has_value, value = line.partition("=")
        if has_value and not key.lstrip().startswith((";", "#")):
            found[_filled_in(key.strip())] = _filled_in(_without_quotes_or_comment(value.strip()))
    return found


def _without_quotes_or_comment(value: str) -> str:
    if quoted := re.fullmatch(r"""(["'])(.*)\1""", value):
        return quoted[2]
    return re.split("[;#]", value)[0].strip()


def _filled_in(text: str) -> str:
    """${NAME} stays as it is if there is no such variable, and ${NAME?} becomes nothing."""
    return re.sub(r"\$\{([^}?]+)(\??)\}", lambda found: os.environ.get(found[1], "" if found[2] else found[0]), text)


def download(package: Tarball) -> bytes:
    try:
        given = settings()
        if given.get("offline") == "true":
            raise Unreachable("npm is set to work offline")
        registry = given.get("registry", _USUAL_REGISTRY).rstrip("/") + "/"
        return _get(f"{registry}{package.name}/-/{package.file}", given, _credentials(registry, given))
    except httpx2.HTTPStatusError as error:
        raise Unreachable(f"{error.request.url.host} answered {error.response.status_code}") from None
    except httpx2.RequestError as error:
        raise Unreachable(f"{error.request.url.host}: {str(error) or type(error).__name__}") from None
    except (httpx2.InvalidURL, ValueError, OSError):
        raise Unreachable("npm's registry, proxy, password or cafile setting cannot be used") from None


def _get(url: str, given: Settings, headers: dict[str, str]) -> bytes:
    proxy = given.get("https-proxy") or given.get("proxy")
    bypassed = proxy_bypass_environment(httpx2.URL(url).host, {"no": given.get("noproxy", "")})
    if bypassed or proxy in ("false", "null"):
        proxy = None
    client = httpx2.Client(
        proxy=proxy, verify=_trust(given), trust_env=not bypassed, follow_redirects=True, timeout=_SECONDS
    )
    data = bytearray()
    with client, client.stream("GET", url, headers=headers) as response:
        for piece in response.raise_for_status().iter_bytes():
            data += piece
            if len(data) > _MOST_BYTES:
                raise Unreachable(f"{response.url.host} sent more than {_MOST_BYTES:,} bytes")
    return bytes(data)


def _trust(given: Settings) -> ssl.SSLContext | bool:
    if given.get("strict-ssl") == "false":
        return False  # the hash is checked all the same
    if "cafile" in given:
        return ssl.create_default_context(cafile=Path(given["cafile"]).expanduser())
    return True


def _credentials(registry: str, given: Settings) -> dict[str, str]:
    """Only those that are scoped to this registry, or to a path above it."""
    scope = "//" + registry.partition("//")[2]
    while scope.strip("/"):
        if token := given.get(f"{scope}:_authToken"):
            return {"Authorization": f"Bearer {token}"}
        if pair := given.get(f"{scope}:_auth"):
            return {"Authorization": f"Basic {pair}"}
        if password := given.get(f"{scope}:_password"):
            user = given.get(f"{scope}:username", "").encode()
            return {"Authorization": "Basic " + b64encode(user + b":" + b64decode(password)).decode()}
        scope = re.sub(r"(/|[^/]+)$", "", scope)
    return {}
