"""`wirefu load`: a director brings scene files to their table."""

import argparse
import base64
from pathlib import Path

from wirefu.cli import options
from wirefu.cli.check import read_all
from wirefu.cli.main import Failure
from wirefu.client import Client
from wirefu.client.terminal.ink import harmless
from wirefu.engine.entry import position_of
from wirefu.protocol.table import Load


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("link", type=options.seat_link, help="a director's own link, in quotes")
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a scene file")


async def run(arguments: argparse.Namespace) -> None:
    files = read_all(arguments.files)
    if len(files) < len(set(arguments.files)):
        raise Failure("Nothing was loaded.")
    async with Client(arguments.link) as client:
        for path, (data, _) in files.items():
            ack = await client.send(Load(base64.b64encode(data).decode()))
            for line in client.seen.lines:
                if position_of(line.id) == ack.position:
                    print(f"{path}: {harmless(line.text)}")
