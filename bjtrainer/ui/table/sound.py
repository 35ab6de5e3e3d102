"""The sounds of the table. Without an audio device, it is silent."""

import weakref
from collections.abc import Generator
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from bjtrainer.errors import InputError
from bjtrainer.ui.jobs import JobRunner, Lane
from bjtrainer.ui.motion import Motion
from bjtrainer.ui.preferences import Preferences

if TYPE_CHECKING:
    from miniaudio import PlaybackDevice

_BYTES_A_FRAME = 2


class Speaker(QObject):
    """The device is open only while sound is on. A new sound cuts the last one short."""

    def __init__(self, preferences: Preferences, jobs: JobRunner, parent: QObject) -> None:
        super().__init__(parent)
        self._preferences = preferences
        self._jobs = jobs
        self._on = False
        self._samples: dict[Motion, bytes] = {}
        self._unplayed = bytearray()
        self._device: PlaybackDevice | None = None
        preferences.changed.connect(self._follow_settings)
        self._follow_settings()

    def play(self, motion: Motion) -> None:
        if self._on and self._device:
            self._unplayed[:] = self._samples.get(motion, b"")

    def _follow_settings(self) -> None:
        if self._on != self._preferences.settings.sound:
            self._on = not self._on
            self._jobs.run(Lane.QUICK, self._open if self._on else self._close)

    def _open(self) -> None:
        import miniaudio

        from bjtrainer.ui.table.samples import RATE, synthesise

        self._samples, stream = synthesise(), _stream(self._unplayed)
        next(stream)
        try:
            device = miniaudio.PlaybackDevice(nchannels=1, sample_rate=RATE, buffersize_msec=40)
            # Its thread must not call into an interpreter that is shutting down.
            weakref.finalize(self, device.close)
            device.start(stream)
        except miniaudio.MiniaudioError as error:
            raise InputError("No audio device would open, so the table stays silent.") from error
        self._device = device

    def _close(self) -> None:
        device, self._device = self._device, None
        if device:
            device.close()


def _stream(unplayed: bytearray) -> Generator[bytes, int, None]:
    frames = yield b""
    while True:
        size = frames * _BYTES_A_FRAME
        chunk = bytes(unplayed[:size]).ljust(size, b"\0")
        del unplayed[:size]
        frames = yield chunk
