"""The real runner, engine and profile, as a fixture."""

import pytest

from bjtrainer.records.profile import Profile
from bjtrainer.ui.engine import Engine
from bjtrainer.ui.jobs import JobRunner
from bjtrainer.ui.preferences import Preferences
from bjtrainer.ui.services import Navigator, Services


@pytest.fixture
def services(qtbot, data_folder):
    """A job that fails without being expected to fails the test."""
    with Profile.open(data_folder) as profile:
        jobs, failures = JobRunner(), []
        jobs.failed.connect(failures.append)
        engine = Engine(profile, jobs)
        engine.load()
        yield Services(
            Preferences(profile.settings(), profile, jobs), engine, jobs, profile, Navigator()
        )
        jobs.shut_down()
    assert not [failure for failure in failures if failure.startswith("Something went wrong")]
