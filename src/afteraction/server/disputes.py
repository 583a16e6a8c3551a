"""Routes behind the verdict page: a file or a link that a person hands over. Nothing is stored."""

from litestar import post
from litestar.params import FromQuery, JSONBody

from afteraction.api.dispute import Dispute, Handed, dispute
from afteraction.api.links import Shared, Sharing, share
from afteraction.model.language import Language
from afteraction.server.access import AnyRequest, hub_of
from afteraction.server.settings import DISPUTE_BODY_BYTES
from afteraction.server.workers import encoded


@post("/dispute", status_code=200, request_max_body_size=DISPUTE_BODY_BYTES, include_in_schema=False)
async def judge(request: AnyRequest, data: JSONBody[Handed], lang: FromQuery[Language] = "en") -> Dispute:
    return encoded(Dispute, await hub_of(request).long_reads.answer(dispute, data))


@post("/share", status_code=200, request_max_body_size=DISPUTE_BODY_BYTES, include_in_schema=False)
async def link(request: AnyRequest, data: JSONBody[Sharing], lang: FromQuery[Language] = "en") -> Shared:
    return encoded(Shared, await hub_of(request).long_reads.answer(share, data))


ROUTES = [judge, link]
