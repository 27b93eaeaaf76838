"""`wirefu load`: a director brings scene files to their table."""

import argparse
import base64
from pathlib import Path

from wirefu.cli import options
from wirefu.cli.check import read_all
from wirefu.cli.main import Failure
from wirefu.client import Client
from wirefu.protocol.table import Load


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("link", type=options.link, help="a director's own link, in quotes")
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a scene file")


async def run(arguments: argparse.Namespace) -> None:
    if arguments.link.kind != "seat":
        raise Failure("That is an invite. Give a director's own link, which has #seat= in it.")
    files = read_all(arguments.files)
    if len(files) < len(set(arguments.files)):
        raise Failure("Nothing was loaded.")
    async with Client(arguments.link) as client:
        for path, (data, _) in files.items():
            await client.send(Load(base64.b64encode(data).decode()))
            told = (line.text for line in reversed(client.seen.lines) if line.kind == "table")
            print(f"{path}: {next(told)}")
