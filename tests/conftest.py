import os

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test touches a person's profile."""
    folder = tmp_path / "data"
    monkeypatch.setenv("BJTRAINER_DATA_DIR", str(folder))
    return folder
