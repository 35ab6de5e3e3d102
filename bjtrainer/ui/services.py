"""What a screen is handed."""

from typing import NamedTuple

from bjtrainer.records.profile import Profile
from bjtrainer.ui.engine import Engine
from bjtrainer.ui.jobs import JobRunner
from bjtrainer.ui.preferences import Preferences


class Services(NamedTuple):
    """The ``profile`` is used only through ``jobs``, on the records lane."""

    preferences: Preferences
    engine: Engine
    jobs: JobRunner
    profile: Profile
