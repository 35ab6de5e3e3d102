"""The real window as a fixture, with the means to play it by keys."""

from dataclasses import replace

import pytest
from PySide6.QtWidgets import QLabel

from bjtrainer.records.profile import Profile
from bjtrainer.training.speed import Speed
from bjtrainer.ui.selftest.player import press
from bjtrainer.ui.window import Window

COMPILE_MS = 180_000


class User:
    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window
        self.table = window.table
        self.page = window.table.felt_page

    @property
    def turn(self):
        self.qtbot.waitUntil(lambda: self.table.awaiting is not None, timeout=COMPILE_MS)
        return self.table.awaiting

    def press(self, *keys):
        """Each key waits for an open prompt. Returns the turn that follows the last."""
        for key in keys:
            assert self.turn
            press(self.window, key)
        return self.turn

    def words(self, widget=None):
        labels = (widget or self.window).findChildren(QLabel)
        return " | ".join(label.text() for label in labels if label.isVisible())


@pytest.fixture
def open_window(qtbot, data_folder):
    """Opens the window on the test's profile, closing the one before."""
    opened = []

    def close():
        for window, profile in opened:
            window.close()
            profile.close()
        opened.clear()

    def open_(settings=None, speed=Speed.INSTANT, seed=1):
        close()
        profile = Profile.open(data_folder)
        stored = profile.settings()
        window = Window(profile, replace(settings or stored, speed=speed), seed=seed)
        opened.append((window, profile))
        qtbot.addWidget(window)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return User(qtbot, window)

    yield open_
    close()
