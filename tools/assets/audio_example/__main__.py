"""Writes examples/content/audio."""
from pathlib import Path

from ..common import instruments as band
from ..common.sequencer import Track, note
from ..common.synth import Sound, delay, low_pass, mix, saw, sine, write

FOLDER = Path(__file__).resolve().parents[3] / "examples/content/audio"


def calm() -> Sound:
    track = Track(tempo=84, bars=4)
    track.notes(band.pad, "A3+C4+E4 F3+A3+C4 G3+C4+E4 G3+B3+D4", step=4, gain=0.3)
    track.notes(band.pluck, "A2 E3 A3 C4 E4 C4 A3 E3 | F2 C3 F3 A3 C4 A3 F3 C3 | "
                "C3 G3 C4 E4 G4 E4 C4 G3 | G2 D3 G3 B3 D4 B3 G3 D3", gain=0.45, position=-0.3)
    track.notes(band.flute, "E5 - D5 C5 | A4 - - C5 | G5 - E5 C5 | D5 - - .", step=1, gain=0.35, position=0.3)
    return track.render(2.5, 0.4)


def brisk() -> Sound:
    track = Track(tempo=128, bars=4)
    track.hits(band.kick(), "X...X...X...X...", gain=0.7)
    track.hits(band.snare(), "....X.......X..x", gain=0.5)
    track.hits(band.hat(), "x.X.", gain=0.4, position=0.4)
    track.notes(band.bass, "A1 A1 A2 A1 " * 2 + "F1 F1 F2 F1 " * 2 + "C2 C2 C3 C2 " * 2 + "G1 G1 G2 G1 " * 2, gain=0.5)
    track.notes(band.lead, "E5 - A4 C5 E5 - D5 C5 | A4 - . C5 F5 - E5 C5 | G5 - E5 C5 G4 - C5 E5 | D5 - B4 G4 B4 - - .",
                gain=0.4, position=-0.2, echo_beats=0.75)
    return track.render(1.2, 0.15)


write(FOLDER / "calm.ogg", calm())
write(FOLDER / "brisk.ogg", brisk())
write(FOLDER / "chime.ogg", mix(band.bell(note("E5"), 0), delay(band.bell(note("A5"), 0), 0.09)))
# The second half has whole cycles and a settled filter, so it loops.
write(FOLDER / "bee.wav", (low_pass(saw(180, 1), 2200, 2) * (1 + 0.25 * sine(12, 1)))[22050:], peak=0.5)
