"""Open the window."""

from argparse import ArgumentParser, Namespace

from bjtrainer.cli.options import add_game
from bjtrainer.folders import data_folder


def add_to(parser: ArgumentParser) -> None:
    add_game(parser)
    parser.set_defaults(run=run, rules=None, seed=None)


def run(options: Namespace) -> int:
    from bjtrainer.ui import app

    return app.run(data_folder(), options.rules, options.seed)
