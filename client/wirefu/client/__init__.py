"""The Python client library, the terminal client, and the browser page."""

from wirefu.client.client import Client
from wirefu.client.host import Host
from wirefu.client.seen import Seen, answer
from wirefu.client.web import Dismissed, Unreachable

__all__ = ["Client", "Dismissed", "Host", "Seen", "Unreachable", "answer"]
