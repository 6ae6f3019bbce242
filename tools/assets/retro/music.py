"""The game's music: three loops in D."""
from ..common import instruments as band
from ..common.sequencer import Track
from ..common.synth import Sound


def dusk() -> Sound:
    track = Track(tempo=76, bars=8)
    track.notes(band.pad, "D2+A2+F3 Bb1+F2+D3 C2+G2+E3 A1+E2+C3", step=8, gain=0.35)
    chords = ("D3 A3 D4 F4", "Bb2 F3 Bb3 D4", "C3 G3 C4 E4", "A2 E3 A3 C4")
    track.notes(band.pluck, " ".join(f"{chord} " * 4 for chord in chords), gain=0.25, position=-0.3)
    track.notes(band.flute,
                "A4 - - D5 | E5 F5 E5 - | D5 - - F4 | G4 - . . | G4 - C5 E5 | D5 - C5 - | A4 - - - | . . . .",
                step=1, gain=0.25, position=0.3, echo_beats=1.5)
    track.hits(band.tom(70), "X.....x.x.......", gain=0.3)
    return track.render(2.6, 0.35)


def depths() -> Sound:
    track = Track(tempo=88, bars=8)
    track.notes(band.pad, "D2+A2 Eb2+Bb2 D2+A2 C2+G2", step=8, gain=0.4)
    track.notes(band.bass, " ".join(f"{root} . . {root} . . {root} . " * 2 for root in ("D2", "Eb2", "D2", "C2")),
                gain=0.3)
    track.notes(band.bell,
                "A4 . . D5 | . . F5 . | Eb5 . . Bb4 | . G4 . . | A4 . F4 . | . D5 . . | C5 . G4 . | Eb4 . . .",
                step=1, gain=0.2, position=0.2, echo_beats=0.75)
    track.hits(band.hat(), "..x...X...x..xX.", gain=0.12, position=-0.4)
    return track.render(3.2, 0.45)


def colossus() -> Sound:
    track = Track(tempo=132, bars=8)
    track.hits(band.kick(), "X.....X.X.......", gain=0.6)
    track.hits(band.tom(98), "....X..x....X.xx", gain=0.5, position=0.3)
    roots = ("D", "D", "Eb", "D", "Bb", "C", "Eb", "A")
    track.notes(band.bass, " ".join(f"{n}2 {n}2 {n}1 {n}2 {n}2 {n}1 {n}2 {n}1" for n in roots), gain=0.4)
    track.notes(band.pad, "D3+A3+D4 - Eb3+Bb3+G4 D3+A3+F4 Bb2+F3+D4 C3+G3+E4 Eb3+Bb3+G4 A2+E3+C#4", step=4, gain=0.35)
    track.notes(band.lead,
                "D5 - A4 D5 | F5 - E5 D5 | Eb5 - Bb4 G4 | A4 - - . | Bb4 - D5 F5 | G5 - E5 C5 | Eb5 - G5 Eb5 "
                "| C#5 - A4 -", step=1, gain=0.25, echo_beats=0.75)
    return track.render(1.6, 0.2)
