"""A proxy on loopback that serves a server under a sub-path, and whose links can go dead."""

import re
import socket
import socketserver
import threading
from contextlib import suppress

PREFIX = "/games/wirefu"
_REQUEST = re.compile(rb"\A([A-Z]+ )(\S+)( HTTP/1.1\r\n)")


class Relay(socketserver.ThreadingTCPServer):
    """`requests` holds each request's head as the browser sent it."""

    daemon_threads = True

    def __init__(self, server_port):
        super().__init__(("127.0.0.1", 0), _Link)
        self.port, self.server_port = self.server_address[1], server_port
        self.requests, self.links = [], []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()

    def lose_replies(self):
        """The open links stay open, but nothing more comes back on them."""
        for link in self.links:
            link.deaf = link.is_socket


class _Link(socketserver.BaseRequestHandler):
    deaf = is_socket = False

    def handle(self):
        self.server.links.append(self)
        with socket.create_connection(("127.0.0.1", self.server.server_port)) as upstream:
            threading.Thread(target=self._reply, args=[upstream], daemon=True).start()
            with suppress(OSError):
                while data := self.request.recv(65536):
                    upstream.sendall(self._without_prefix(data))
                upstream.shutdown(socket.SHUT_RDWR)

    def _without_prefix(self, data):
        if (found := _REQUEST.match(data)) is None:
            return data
        self.server.requests.append(data.partition(b"\r\n\r\n")[0].decode())
        self.is_socket = found[2].endswith(b"/socket")
        inside = found[2].startswith(PREFIX.encode())
        path = found[2].removeprefix(PREFIX.encode()) if inside else b"/outside-the-sub-path"
        return found[1] + path + found[3] + data[found.end() :]

    def _reply(self, upstream):
        with suppress(OSError):
            while data := upstream.recv(65536):
                if not self.deaf:
                    self.request.sendall(data)
            self.request.shutdown(socket.SHUT_RDWR)
