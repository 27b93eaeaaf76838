"""How the server says no."""

from typing import Literal

Code = Literal[
    "malformed",  # not a frame or command of this protocol
    "unauthorized",  # an unknown secret, invite or host key
    "forbidden",  # not for this role
    "late",  # it answers a question that has closed
    "unavailable",  # not on offer now
    "invalid",  # a value outside what was offered
    "rule",  # the game's rules forbid it
    "limit",  # too much, or too fast
    "fault",  # our mistake; nothing changed
]


class Refusal(Exception):
    """A request was turned down and changed nothing. `message` is a sentence for the user."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(code, message)
        self.code: Code = code
        self.message = message

    def __reduce__(self) -> tuple[type["Refusal"], tuple[Code, str]]:
        """Any subclass crosses from a worker process as a plain refusal."""
        return Refusal, (self.code, self.message)

    def __str__(self) -> str:
        return self.message
