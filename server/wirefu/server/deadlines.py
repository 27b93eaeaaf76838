"""Bringing each stored deadline back to the engine, as a command, when it passes."""

import asyncio
from contextlib import suppress

from wirefu.engine.state import State
from wirefu.engine.table.host import Expire
from wirefu.protocol.base import TableId
from wirefu.protocol.refusal import Refusal
from wirefu.server.hall import Hall
from wirefu.server.live import Closed, LiveTable

_WAKE_SECONDS = 2
_WAKE_AT_ONCE = 10


class Deadlines:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._timers: dict[TableId, asyncio.Task[object]] = {}
        hall.watchers.append(self._watch)
        hall.chores.every(_WAKE_SECONDS, self._wake)

    def _watch(self, table: LiveTable, before: State | None) -> None:
        due = None if table.closed else table.state.due
        if before is not None and before.due == due:
            return
        if timer := self._timers.pop(table.id, None):
            timer.cancel()
        if due is not None:
            self._timers[table.id] = self._hall.chores.start(self._wait(table, due))

    async def _wait(self, table: LiveTable, due: int) -> None:
        while (left := due - self._hall.settings.clock()) > 0:  # noqa: ASYNC110
            await asyncio.sleep(left / 1000)
        # A task of its own, since expiring changes the deadline, which cancels this one.
        self._hall.chores.start(self._expire(table, due))

    async def _expire(self, table: LiveTable, due: int) -> None:
        """Several servers may try. The log takes one, and the engine refuses the others."""
        with suppress(Refusal, Closed):
            await table.obey(Expire(due))

    async def _wake(self) -> None:
        """Loading a table sets its timer."""
        for key in await self._hall.store.overdue(self._hall.settings.clock(), _WAKE_AT_ONCE):
            with suppress(Refusal):
                await self._hall.table(key)
