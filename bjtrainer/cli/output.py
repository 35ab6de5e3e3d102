"""How commands print."""

import sys
from collections.abc import Mapping


def print_table(rows: Mapping[str, object]) -> None:
    width = max(map(len, rows))
    for name, value in rows.items():
        print(f"{name:<{width}}  {value}")


def show_progress(text: str) -> None:
    """One line on a terminal, rewritten in place. Empty text clears it."""
    if sys.stderr.isatty():
        print(f"\r{text:<40}\r", end="", file=sys.stderr, flush=True)
