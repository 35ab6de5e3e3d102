"""The clock that the window hands to all that needs the time."""

from datetime import datetime


def now() -> datetime:
    return datetime.now().astimezone()
