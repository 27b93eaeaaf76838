"""What every route needs of a request: the hall, who is asking, its body, and JSON replies."""

import hmac
from typing import TypeVar

import msgspec
import structlog
from aiohttp import web
from aiohttp.typedefs import Handler

from wirefu.engine.state import Seat
from wirefu.engine.table import host
from wirefu.engine.turn import hash_secret
from wirefu.protocol.base import TableId
from wirefu.protocol.http import Problem
from wirefu.protocol.refusal import Code, Refusal
from wirefu.server.bots import Bots
from wirefu.server.forecasts import Forecasts
from wirefu.server.hall import Hall
from wirefu.server.live import Closed, LiveTable

log = structlog.get_logger()

HALL = web.AppKey("hall", Hall)
BOTS = web.AppKey("bots", Bots)
FORECASTS = web.AppKey("forecasts", Forecasts)

TABLE = "{table:[a-z0-9]{1,32}}"
FAULT = "Something went wrong in the server. Nothing was changed."

_STATUS: dict[Code, int] = {
    "unauthorized": 401,
    "forbidden": 403,
    "limit": 429,
    "fault": 500,
    "unavailable": 503,
}

_T = TypeVar("_T")


def reply(value: object, status: int = 200) -> web.Response:
    return web.Response(
        body=msgspec.json.encode(value), status=status, content_type="application/json"
    )


@web.middleware
async def refusals(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except Refusal as refusal:
        return reply(Problem(refusal.code, refusal.message), _STATUS.get(refusal.code, 400))
    except Closed:
        return reply(Problem("unavailable", "The table is being reloaded. Try again."), 503)
    except web.HTTPException:
        raise
    except Exception:
        log.exception("a request failed", table=request.match_info.get("table"))
        return reply(Problem("fault", FAULT), 500)


async def body(request: web.Request, kind: type[_T]) -> _T:
    try:
        return msgspec.json.decode(await request.read(), type=kind)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise Refusal("malformed", f"That request cannot be read: {str(error)[:200]}.") from None


def bearer(request: web.Request) -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


def require_host(request: web.Request) -> Hall:
    hall = request.app[HALL]
    if not hmac.compare_digest(hash_secret(bearer(request)), hash_secret(hall.settings.host_key)):
        raise Refusal("unauthorized", "That is not this server's host key.")
    return hall


async def current_table(request: web.Request) -> LiveTable:
    table = await request.app[HALL].table(TableId(request.match_info["table"]))
    await table.read_on()
    return table


async def require_seat(request: web.Request) -> tuple[LiveTable, Seat]:
    table = await current_table(request)
    return table, host.seat_with(table.state, bearer(request))


def public_url(request: web.Request) -> str:
    """Where links should point: the operator's word, or else where this request went."""
    return request.app[HALL].settings.public_url or f"{request.scheme}://{request.host}"
