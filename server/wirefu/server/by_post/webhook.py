"""Posting to a Discord-compatible webhook, by that service's rules.

A request is repeated only when it surely posted nothing, so that no message appears twice.
Addresses are secrets, and are never logged.
"""

import asyncio
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from importlib.metadata import version
from typing import Any
from weakref import WeakValueDictionary

import aiohttp
import msgspec
import structlog
from yarl import URL

log = structlog.get_logger()

LONGEST_MESSAGE = 2000
TRIES = 5
FIRST_PAUSE_SECONDS = 2.0
REQUEST_SECONDS = 10.0

_SPACING_SECONDS = 0.1
"""Discord allows one address 50 requests a second, which several servers may share."""
_LONGEST_HOLD_SECONDS = 24 * 3600
_NOT_TAKEN = (408, 429, 502, 503)
_NO_LINK_PREVIEWS = 1 << 2
_HEADERS = {"User-Agent": f"DiscordBot (wirefu, {version('wirefu')})"}


class Rejected(Exception):
    """Trying again would be abuse. The message completes "because …"."""


class Courier:
    """One for a server, since the limits are on a webhook and on a host, not on a table."""

    def __init__(self) -> None:
        self._holds: dict[URL, float] = {}
        self._queues: WeakValueDictionary[URL, asyncio.Lock] = WeakValueDictionary()

    async def post(self, address: str, text: str, wanted: Callable[[], bool]) -> None:
        """`wanted` is asked before each try, since news goes stale. Raises `Rejected`."""
        url = URL(address)
        hook, host = url.with_query(None), url.origin()
        message = {"content": text, "allowed_mentions": {"parse": []}, "flags": _NO_LINK_PREVIEWS}
        async with self._queues.setdefault(hook, asyncio.Lock()):
            for tried in range(TRIES):
                while (left := self._held(hook, host)) > 0:  # noqa: ASYNC110
                    await asyncio.sleep(left)
                if not wanted():
                    return
                self._hold(host, _SPACING_SECONDS)
                if not await self._try(url, message):
                    return
                self._hold(hook, FIRST_PAUSE_SECONDS * 2**tried)
        log.warning("an alert was given up", host=url.host)

    async def _try(self, url: URL, message: Mapping[str, object]) -> bool:
        """Whether to try again."""
        timeout = aiohttp.ClientTimeout(REQUEST_SECONDS, connect=REQUEST_SECONDS / 2)
        try:
            async with (
                aiohttp.ClientSession(headers=_HEADERS, timeout=timeout) as session,
                session.post(url, json=message, allow_redirects=False) as response,
            ):
                status, headers = response.status, response.headers
                body = _parsed(await response.content.read(4096)) if status == 429 else {}
        except (aiohttp.ClientError, TimeoutError) as error:
            log.warning("an alert failed", host=url.host, cause=type(error).__name__)
            return isinstance(error, aiohttp.ClientConnectorError | aiohttp.ConnectionTimeoutError)

        hook = url.with_query(None)
        if headers.get("X-RateLimit-Remaining") == "0":
            self._hold(hook, _seconds(headers.get("X-RateLimit-Reset-After")))
        if status in _NOT_TAKEN:
            everywhere = body.get("global") is True or "X-RateLimit-Global" in headers
            pause = _seconds(headers.get("Retry-After")) or _seconds(body.get("retry_after"))
            self._hold(url.origin() if everywhere else hook, pause)
            return True
        if 300 <= status < 500:
            what = "redirects elsewhere" if status < 400 else "is deleted, or refuses messages"
            raise Rejected(f"the webhook {what} (status {status})")
        if status >= 500:
            log.warning("an alert failed", host=url.host, cause=status)
        return False

    def _held(self, *keys: URL) -> float:
        return max(self._holds.get(key, 0) for key in keys) - time.monotonic()

    def _hold(self, key: URL, seconds: float) -> None:
        now = time.monotonic()
        self._holds = {each: until for each, until in self._holds.items() if until > now}
        self._holds[key] = max(self._holds.get(key, 0), now + seconds)


def _parsed(body: bytes) -> dict[str, Any]:
    with suppress(msgspec.DecodeError, ValueError, RecursionError):
        return msgspec.json.decode(body, type=dict[str, Any])
    return {}


def _seconds(value: Any) -> float:
    with suppress(TypeError, ValueError, OverflowError):
        if (seconds := float(value)) > 0:
            return min(seconds, _LONGEST_HOLD_SECONDS)
    return 0
