"""What keeps a game moving while nobody is connected."""

from wirefu.server.deadlines import Deadlines
from wirefu.server.hall import Hall


def start_by_post(hall: Hall) -> None:
    Deadlines(hall)
