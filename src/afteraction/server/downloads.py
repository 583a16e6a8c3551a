"""Send a file in pieces, so that a slow reader holds no copy of it and a large one keeps no command waiting."""

from collections.abc import AsyncIterator
from urllib.parse import quote

from litestar.response import Stream

from afteraction.server.precedence import Precedence

_PIECE_BYTES = 2**17


def attachment(data: bytes, name: str, media_type: str, precedence: Precedence) -> Stream:
    async def pieces() -> AsyncIterator[bytes]:
        for start in range(0, len(data), _PIECE_BYTES):
            await precedence.give_way()
            yield data[start : start + _PIECE_BYTES]

    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    headers = {"Content-Disposition": disposition, "Content-Length": str(len(data))}
    return Stream(pieces(), media_type=media_type, headers=headers)
