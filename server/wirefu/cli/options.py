"""The options and kinds of argument that several commands share."""

import argparse
import os
import re
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from wirefu.cli.main import Failure
from wirefu.protocol.http import ListedTable
from wirefu.protocol.links import Link

USUAL_PORT = 8420
_SHORTEST_KEY = 16


def add_option(
    parser: argparse.ArgumentParser, flag: str, text: str, default: object = None, **rest: Any
) -> None:
    """A flag that can also be given as a WIREFU_* variable."""
    variable = f"WIREFU_{flag.removeprefix('--').replace('-', '_').upper()}"
    default = os.environ.get(variable) or default
    parser.add_argument(flag, default=default, help=f"{text} [{variable}]", **rest)


def add_data(parser: argparse.ArgumentParser) -> None:
    text = "the folder for the host key, and for the tables if there is no --db"
    add_option(parser, "--data", text, user_data_path("wirefu"), type=Path, metavar="DIR")


def add_storage(parser: argparse.ArgumentParser) -> None:
    text = "keep tables in Postgres: postgresql://user@host/name"
    add_option(parser, "--db", text, metavar="URL")
    add_data(parser)


def link(text: str) -> Link:
    """An argument type."""
    try:
        return Link.parse(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def seat_link(text: str) -> Link:
    """An argument type."""
    if (found := link(text)).kind != "seat":
        raise argparse.ArgumentTypeError("that is an invite. Give your own link, with #seat= in it")
    return found


def whole_number(low: int, high: int | None = None) -> Callable[[str], int]:
    """An argument type."""

    def read(text: str) -> int:
        if re.fullmatch("[0-9]{1,9}", text) and low <= int(text) <= (high or int(text)):
            return int(text)
        span = f" from {low} to {high}" if high else f", {low} or more"
        raise argparse.ArgumentTypeError(f"it must be a whole number{span}")

    return read


def table_called(tables: list[ListedTable], wanted: str) -> ListedTable:
    """By its id, which no other table's name can shadow, or else by its name."""
    folded = wanted.casefold()
    found = [each for each in tables if each.id == folded] or [
        each for each in tables if each.name.casefold() == folded
    ]
    if len(found) == 1:
        return found[0]
    choices = ", ".join(f"{each.id} ({each.name})" for each in (found or tables)[:20]) or "none"
    if found:
        raise Failure(f"Several tables are called {wanted!r}. Give an id: {choices}.")
    raise Failure(f"There is no table called {wanted!r}. The latest played are: {choices}.")


def given_host_key() -> str | None:
    key = os.environ.get("WIREFU_HOST_KEY") or None
    if key and (len(key) < _SHORTEST_KEY or not (key.isascii() and key.isprintable())):
        raise Failure(f"WIREFU_HOST_KEY must be {_SHORTEST_KEY} or more plain ASCII characters.")
    return key


def host_key(data: Path, *, create: bool) -> str:
    """From WIREFU_HOST_KEY, or from a private file in the data folder."""
    if key := given_host_key():
        return key
    path = data / "host-key"
    try:
        if create:
            data.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.touch(mode=0o600)
            if not path.read_text().strip():
                path.write_text(f"{secrets.token_hex(16)}\n")
        return path.read_text().strip()
    except OSError as error:
        advice = "Choose another --data" if create else "Give the server's --data"
        raise Failure(
            f"Cannot use {path}: {error.strerror}. {advice}, or set WIREFU_HOST_KEY."
        ) from None
