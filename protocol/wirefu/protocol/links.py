"""Links. Their secrets ride in the fragment, which browsers send to no server and no referrer."""

import re
from dataclasses import dataclass, field
from typing import Literal, cast

from wirefu.protocol.base import TableId

_LINK = re.compile(
    r"(https?://[^#?\s]+)/t/([a-z0-9]+)/?(?:\?[^#\s]*)?#(invite|seat)=([\w-]+)", re.A
)


@dataclass(frozen=True)
class Link:
    """An invite to a table, or one seat's personal link."""

    server: str
    table: TableId
    kind: Literal["invite", "seat"]
    token: str = field(repr=False)

    @classmethod
    def parse(cls, text: str) -> "Link":
        found = _LINK.fullmatch(text.strip().strip("<>\"'"))
        if found is None:
            raise ValueError(
                "That is not a table's link. One looks like https://host/t/TABLE#invite=… or "
                "…#seat=…; put it in quotes, so that the part after # is kept."
            )
        server, table, kind, token = found.groups()
        return cls(server, TableId(table), cast(Literal["invite", "seat"], kind), token)

    @property
    def table_url(self) -> str:
        return f"{self.server}/t/{self.table}"

    def __str__(self) -> str:
        return f"{self.table_url}#{self.kind}={self.token}"


def host_link(server: str, key: str) -> str:
    return f"{server}/#host={key}"
