"""Starting the desktop app."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6 import QtCore, QtGui, QtWidgets
from PySide6.QtCore import QLockFile, Qt
from PySide6.QtWidgets import QApplication, QMessageBox

from bjtrainer.errors import InputError
from bjtrainer.game.rules import Rules
from bjtrainer.records.profile import Profile
from bjtrainer.ui.style import app_icon, apply_style
from bjtrainer.ui.welcome.first_launch import welcome_a_newcomer
from bjtrainer.ui.window import Window

# How long a worker in plain Python may keep the GIL from the GUI thread. A paint asks for it
# dozens of times, so the usual 5 ms adds up to a stall.
_GIL_SWITCH_SECONDS = 0.0002
_TITLE_BAR = 30


def application() -> QApplication:
    sys.setswitchinterval(_GIL_SWITCH_SECONDS)
    # Qt's loop would swallow Ctrl+C. Every finished round is already on disk.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _make_every_qt_class()
    app = QApplication(["bjtrainer"])
    apply_style(app)
    app.setWindowIcon(app_icon())
    return app


def _make_every_qt_class() -> None:
    """PySide makes a class on its first use, which is not safe if a worker's import does so too."""
    for module in (QtCore, QtGui, QtWidgets):
        for name in dir(module):
            getattr(module, name)


@contextmanager
def sole_use_of(folder: Path) -> Iterator[Profile]:
    """Two windows on one profile would each overwrite the other's bankroll."""
    with Profile.open(folder) as profile:
        lock = QLockFile(str(folder / "window.lock"))
        lock.setStaleLockTime(0)
        if not lock.tryLock(0):
            raise InputError(f"Another bjtrainer window is using the profile in {folder}")
        try:
            yield profile
        finally:
            lock.unlock()


def run(folder: Path, rules: Rules | None, seed: int | None) -> int:
    app = application()
    try:
        with sole_use_of(folder) as profile:
            settings = profile.settings()
            window = Window(profile, settings, seed=seed)
            if rules:
                window.preferences.change(settings.with_rules(rules))
            welcome_a_newcomer(window, profile, asks_game=rules is None)
            if window.screen().availableGeometry().height() < window.height() + _TITLE_BAR:
                window.setWindowState(Qt.WindowState.WindowMaximized)
            window.show()
            status = app.exec()
            window.close()
            return status
    except InputError as error:
        # With no screen to show it on, the message would wait for a click for ever.
        if app.platformName() != "offscreen":
            _explain(str(error))
        raise


def _explain(message: str) -> None:
    box = QMessageBox(QMessageBox.Icon.Warning, "bjtrainer cannot start", message)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.exec()
