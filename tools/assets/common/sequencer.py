"""Turns note patterns into music that loops without a seam."""
from functools import lru_cache
from typing import Callable

import numpy as np

from .synth import RATE, Sound, echo, frames, pan, reverb, wrap

Instrument = Callable[[float, float], Sound]


def note(name: str) -> float:
    """The frequency of a note such as A4, F#3 or Bb2."""
    semitone = "C D EF G A B".index(name[0]) + name.count("#") - name.count("b")
    return float(440 * 2 ** ((semitone - 9) / 12 + int(name[-1]) - 4))


class Track:
    """A stereo loop of bars of four beats. A pattern repeats until the track is full; | in one is ignored."""

    def __init__(self, tempo: float, bars: int) -> None:
        self.beat = 60 / tempo
        self.beats = bars * 4
        self.sound: Sound = np.zeros((frames(self.beats * self.beat), 2))

    def notes(self, instrument: Instrument, pattern: str, step: float = 0.5, gain: float = 1, position: float = 0,
              echo_beats: float = 0) -> None:
        """Each word lasts `step` beats: a note, a chord as C4+E4+G4, - to hold the last one, or . for a rest."""
        words = self._fill(pattern.replace("|", " ").split(), step)
        play = lru_cache(maxsize=None)(instrument)
        for at, word in enumerate(words):
            if word in ("-", "."):
                continue
            held = next(i for i, later in enumerate([*words[at + 1:], "."], 1) if later != "-")
            for name in word.split("+"):
                sound = play(note(name), held * step * self.beat) * gain
                self._add(echo(sound, echo_beats * self.beat) if echo_beats else sound, at * step, position)

    def hits(self, sound: Sound, pattern: str, step: float = 0.25, gain: float = 1, position: float = 0) -> None:
        """Each character lasts `step` beats: X for a hard hit, x for a soft one, or . for a rest."""
        for at, mark in enumerate(self._fill([c for c in pattern if c not in "| "], step)):
            if mark != ".":
                self._add(sound * gain * {"X": 1, "x": 0.5}[mark], at * step, position)

    def render(self, room_seconds: float = 1.8, wet: float = 0.25) -> Sound:
        return wrap(reverb(self.sound, room_seconds, wet), len(self.sound) / RATE)

    def _fill(self, words: list[str], step: float) -> list[str]:
        return [words[i % len(words)] for i in range(round(self.beats / step))]

    def _add(self, sound: Sound, beat: float, position: float) -> None:
        where = (frames(beat * self.beat) + np.arange(len(sound))) % len(self.sound)
        np.add.at(self.sound, where, pan(sound, position))
