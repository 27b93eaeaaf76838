"""`wirefu story`: the screenplay or a search, as one seat may read them."""

import argparse
import sys
from typing import get_args

from wirefu.cli import options
from wirefu.cli.main import Failure
from wirefu.client import reading
from wirefu.client.terminal.ink import harmless
from wirefu.client.terminal.lookups import matches
from wirefu.client.terminal.pages import laid_out
from wirefu.client.terminal.story import print_rows, printing_width
from wirefu.protocol.http import ListedScene
from wirefu.protocol.links import Link


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("link", type=options.seat_link, help="your own link, in quotes")
    add("--format", choices=get_args(reading.Format), help="of the screenplay; md by default")
    add("--scene", type=options.whole_number(1), metavar="N", help="only that scene, from 1")
    add("--search", metavar="WORDS", help="print the latest lines that hold them instead")


async def run(arguments: argparse.Namespace) -> None:
    link: Link = arguments.link
    if arguments.search is not None:
        if arguments.format or arguments.scene:
            raise Failure("--format and --scene do not go with --search.")
        page = matches(await reading.search(link, arguments.search))
        print_rows(laid_out(page, printing_width()))
        return
    scene = await _scene(link, arguments.scene) if arguments.scene else None
    text = await reading.screenplay(link, arguments.format or "md", scene)
    if sys.stdout.isatty():
        print(harmless(text.decode(errors="replace")))
    else:
        sys.stdout.buffer.write(text)
        sys.stdout.buffer.flush()


async def _scene(link: Link, number: int) -> ListedScene:
    scenes = await reading.scenes(link)
    if number > len(scenes):
        raise Failure(f"There is no scene {number}: the table has played {len(scenes)}.")
    return scenes[number - 1]
