"""Plain HTTP requests to a server, and the ways in which reaching one fails."""

from typing import TypeVar

import aiohttp
import msgspec

from wirefu.protocol.http import Problem
from wirefu.protocol.refusal import Refusal

_SECONDS = 30
_T = TypeVar("_T")


class Unreachable(ConnectionError):
    """No Wirefu server answered."""


class Dismissed(ConnectionError):
    """The server ended this client's stay for good: its link was reissued, or its seat removed."""


async def request(method: str, url: str, token: str, kind: type[_T], body: object = None) -> _T:
    """Raises the server's `Refusal`, or `Unreachable`."""
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    data = None if body is None else msgspec.json.encode(body)
    try:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(_SECONDS)) as session,
            session.request(method, url, headers=headers, data=data) as response,
        ):
            text = await response.read()
    except (aiohttp.ClientError, TimeoutError, ValueError) as error:
        raise Unreachable(f"Cannot reach {url}: {str(error) or 'no answer'}") from None
    try:
        if response.ok:
            return msgspec.json.decode(text or b"null", type=kind)
        problem = msgspec.json.decode(text, type=Problem)
    except msgspec.DecodeError:
        raise Unreachable(f"{url} answered {response.status}, and not as Wirefu does.") from None
    raise Refusal(problem.code, problem.message)
