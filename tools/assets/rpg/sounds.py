"""Music and sound effects."""
from ..common import instruments as band
from ..common.sequencer import Track, note
from ..common.synth import Sound, band_pass, delay, distort, envelope, low_pass, mix, noise, reverb
from ..common.synth import sine, square, sweep, triangle, write
from .paint import CONTENT


def _arpeggios(chords: str, pattern: tuple[int, ...]) -> str:
    return " ".join(chord.split("+")[i] for chord in chords.split() for i in pattern)


def village() -> Sound:
    track = Track(tempo=92, bars=8)
    chords = "G2+D3+G3+B3 E2+B2+E3+G3 C3+G3+C4+E4 D3+A3+D4+F#4 G2+D3+G3+B3 B2+F#3+B3+D4 C3+G3+C4+E4 D3+A3+D4+F#4"
    track.notes(band.pluck, _arpeggios(chords, (0, 1, 2, 3, 2, 1, 2, 1)), gain=0.45, position=-0.3)
    track.notes(band.pad, chords, step=4, gain=0.12)
    track.notes(
        band.flute,
        (
            "B4 - - D5 G5 - F#5 E5 | E5 - - - B4 - . . | C5 - E5 G5 E5 - D5 C5 | A4 - - - - - . . | "
            "B4 - - D5 G5 - A5 B5 | F#5 - - - D5 - . . | E5 - G5 E5 C5 - B4 C5 | A4 - D5 - F#4 - A4 ."
        ),
        gain=0.4,
        position=0.25,
    )
    return track.render(2.0, 0.3)


def wood() -> Sound:
    track = Track(tempo=116, bars=8)
    chords = "D3+A3+D4+F4 C3+G3+C4+E4 Bb2+F3+Bb3+D4 C3+G3+C4+E4 D3+A3+D4+F4 F3+A3+C4+F4 G2+D3+G3+B3 A2+E3+A3+C#4"
    track.notes(band.pluck, _arpeggios(chords, (0, 2, 1, 3, 0, 2, 3, 1)), gain=0.4, position=0.3)
    track.notes(
        band.bass, " ".join(f"{root} . {root} {root}" for root in "D2 C2 Bb1 C2 D2 F2 G1 A1".split()), step=1, gain=0.3
    )
    track.hits(band.tom(90), "X.....x.X...x...", gain=0.35)
    track.hits(band.hat(), "..x.", gain=0.2, position=-0.4)
    track.notes(
        band.flute,
        (
            "D5 - A4 D5 E5 F5 - E5 | G5 - - E5 C5 - . . | D5 - F5 D5 Bb4 - C5 D5 | E5 - - - G4 - . . | "
            "D5 - A4 D5 F5 A5 - G5 | A5 - - F5 C5 - . F5 | G5 - D5 B4 D5 - G5 F5 | E5 - - - C#5 - A4 ."
        ),
        gain=0.42,
        position=-0.2,
    )
    return track.render(1.5, 0.22)


def barrow() -> Sound:
    track = Track(tempo=66, bars=4)
    track.notes(band.pad, "E2+B2+G3 C2+G2+E3 A1+E2+C3 B1+F#2+D#3", step=4, gain=0.4)
    track.notes(
        band.bell,
        "B4 . . G4 . E5 . . | E5 . . C5 . G4 . . | A4 . C5 . E5 . F5 . | D#5 . . B4 . F#4 . .",
        gain=0.25,
        echo_beats=0.75,
    )
    track.hits(band.tom(55), "X.x.............", gain=0.4)
    return track.render(3.0, 0.45)


def battle() -> Sound:
    track = Track(tempo=148, bars=8)
    track.hits(band.kick(), "X..xX...X..xX...", gain=0.6)
    track.hits(band.snare(), "....X.......X.x.", gain=0.4)
    track.hits(band.hat(), "x.X.", gain=0.25, position=0.4)
    track.notes(band.bass, " ".join(f"{n}1 {n}1 {n}2 {n}1 " * 2 for n in "E E F E A G F B".split()), gain=0.45)
    track.notes(
        band.lead,
        (
            "E5 - - B4 E5 F#5 G5 - | F#5 E5 - B4 - - . . | F5 - - C5 F5 G5 A5 - | G5 F5 E5 - - - . . | "
            "A5 - E5 C5 A4 C5 E5 A5 | G5 - D5 B4 G4 B4 D5 G5 | F5 - C5 A4 F5 - E5 - | D#5 - F#5 - B5 - - ."
        ),
        gain=0.35,
        echo_beats=0.75,
    )
    return track.render(1.2, 0.15)


def _chime(notes: str, gap: float) -> Sound:
    return mix(
        *(delay(envelope(triangle(note(name), 0.4), 0.002, 0.08), gap * i) for i, name in enumerate(notes.split()))
    )


def _thump(start: float, end: float, seconds: float) -> Sound:
    tone = square(sweep(start, end, seconds), seconds) * 0.6 + noise(seconds)
    return distort(envelope(low_pass(tone, sweep(4000, 300, seconds)), 0.001, seconds / 4), 2)


def write_all() -> None:
    for name, song in (("village", village), ("wood", wood), ("barrow", barrow), ("battle", battle)):
        write(CONTENT / "audio" / f"{name}.ogg", song(), quality=0)
    effects = {
        "swing": (envelope(band_pass(noise(0.18), sweep(700, 3800, 0.18)), 0.04, 0.04), 0.45),
        "hit": (_thump(420, 120, 0.14), 0.6),
        "hurt": (_thump(260, 60, 0.3), 0.75),
        "defeat": (_thump(700, 50, 0.4), 0.55),
        "unlock": (mix(_thump(900, 500, 0.06), delay(_thump(110, 45, 0.5), 0.12)), 0.6),
        "cast": (reverb(envelope(sine(sweep(300, 1300, 0.35), 0.35) * sine(31, 0.35), 0.05, 0.15), 0.6), 0.45),
        "coin": (_chime("B5 E6", 0.06), 0.35),
        "heal": (_chime("G4 B4 D5 G5 B5", 0.05), 0.45),
        "item": (_chime("D5 F#5 A5 D6", 0.09), 0.5),
        "quest": (_chime("G4 D5 G5 A5 B5 D6", 0.11), 0.5),
        "select": (_chime("A5", 0), 0.2),
        "refuse": (_chime("E3 C3", 0.09), 0.45),
        "speak": (envelope(triangle(440, 0.04), 0.003, 0.015), 0.15),
    }
    for name, (sound, peak) in effects.items():
        write(CONTENT / "audio" / f"{name}.ogg", sound, peak=peak)
