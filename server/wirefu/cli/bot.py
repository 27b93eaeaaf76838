"""`wirefu bot`."""

import argparse
from typing import get_args

from wirefu.bots import runner
from wirefu.cli import options
from wirefu.protocol.view import Persona, Style, Temperament
from wirefu.server.logs import configure_logs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("link", type=options.link, help="an invite, or the bot's own seat link")
    parser.add_argument("--name", default="Bot")
    usual = runner.USUAL
    parser.add_argument("--temperament", choices=get_args(Temperament), default=usual.temperament)
    parser.add_argument("--style", choices=get_args(Style), default=usual.style)


async def run(arguments: argparse.Namespace) -> None:
    configure_logs()
    persona = Persona(arguments.temperament, arguments.style)
    await runner.play(arguments.link, name=arguments.name, persona=persona)
