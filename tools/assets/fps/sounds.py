"""Sound effects and music."""
from pathlib import Path

from ..common import instruments as band
from ..common.sequencer import Track, note
from ..common.synth import (Sound, band_pass, delay, distort, envelope, high_pass, low_pass, mix, noise, reverb, saw,
                            sine, square, sweep, write)


def thump(start: float, end: float, seconds: float) -> Sound:
    return envelope(sine(sweep(start, end, seconds), seconds), 0.001, seconds / 5)


def rush(start: float, end: float, seconds: float, seed: int = 0) -> Sound:
    return envelope(low_pass(noise(seconds, seed), sweep(start, end, seconds)), 0.001, seconds / 6)


def zap(start: float, end: float, seconds: float) -> Sound:
    return envelope(low_pass(saw(sweep(start, end, seconds), seconds), 5000), 0.001, seconds / 4)


def clank(pitch: float, seconds: float) -> Sound:
    partials = [envelope(sine(pitch * ratio, seconds), 0.0005, seconds / 6 / ratio ** 0.5) / ratio
                for ratio in (1, 1.59, 2.37, 3.43, 4.9)]
    return mix(*partials, rush(9000, 3000, 0.04, 3))


def beeps(notes: str, step: float) -> Sound:
    return mix(*(delay(envelope(low_pass(square(note(name), step * 2.5), 3000), 0.003, step * 0.6), i * step)
                 for i, name in enumerate(notes.split())))


def growl(start: float, end: float, rate: float, seconds: float) -> Sound:
    voice = saw(sweep(start, end, seconds), seconds) * (1 + square(rate, seconds) * 0.6)
    return envelope(distort(band_pass(voice, start * 4), 3), 0.02, seconds / 2, release=0.08)


def effects() -> dict[str, Sound]:
    hiss = envelope(band_pass(noise(0.5, 2), sweep(2600, 700, 0.5), 1), 0.04, 0.16, release=0.1)
    return {
        "rifle": distort(mix(zap(1900, 160, 0.13) * 0.6, thump(190, 55, 0.16), rush(9000, 900, 0.14)), 2),
        "scattergun": mix(distort(mix(thump(140, 36, 0.4), rush(8000, 300, 0.55) * 1.8), 3),
                          delay(clank(520, 0.1), 0.36) * 0.16, delay(clank(740, 0.1), 0.5) * 0.2),
        "launcher": distort(mix(thump(320, 42, 0.45), zap(180, 900, 0.3) * 0.4, rush(3000, 400, 0.45)), 2),
        "blast": distort(mix(thump(100, 26, 1.1), rush(5000, 90, 1.4, 5) * 2.4), 3),
        "impact": mix(rush(8000, 1500, 0.09), clank(1700, 0.12) * 0.25),
        "hit": clank(880, 0.16),
        "kill": distort(mix(thump(150, 40, 0.5), rush(7000, 250, 0.7, 4) * 1.4, zap(1300, 60, 0.6) * 0.3,
                            delay(clank(430, 0.3), 0.42) * 0.2, delay(clank(610, 0.3), 0.58) * 0.12), 2),
        "dry_fire": clank(1300, 0.05),
        "switch": mix(clank(420, 0.09), delay(clank(680, 0.1), 0.13)),
        "step": mix(thump(105, 55, 0.1), rush(1500, 300, 0.11, 6) * 0.9, clank(290, 0.13) * 0.08),
        "jump": envelope(band_pass(noise(0.2, 7), sweep(400, 1400, 0.2)), 0.03, 0.05),
        "hurt": distort(mix(thump(170, 48, 0.28), high_pass(rush(6000, 900, 0.2), 500), zap(240, 110, 0.2) * 0.4), 3),
        "death": mix(zap(420, 28, 1.8), thump(90, 25, 1.2)),
        "pickup": beeps("E5 B5 E6", 0.05),
        "door": mix(hiss, clank(150, 0.2) * 0.3, delay(thump(95, 50, 0.2), 0.4) * 0.6),
        "locked": beeps("A#2 A#2", 0.14),
        "exit": mix(beeps("D4 A4 D5 F5 A5 D6", 0.09), delay(band.bell(note("D6"), 0), 0.45)),
        "select": beeps("A5", 0.025),
        "accept": beeps("D5 A5", 0.05),
        "skitter_notice": growl(620, 1100, 34, 0.35),
        "skitter_attack": mix(clank(1150, 0.1), delay(clank(930, 0.14), 0.05), zap(2500, 700, 0.1) * 0.4),
        "drone_notice": beeps("C6 F#6 C6 F#6", 0.06),
        "drone_attack": zap(2400, 330, 0.24),
        "warden_notice": growl(88, 56, 17, 0.95),
        "warden_attack": distort(mix(zap(700, 80, 0.3), thump(150, 45, 0.3)), 2.5),
    }


def title() -> Sound:
    track = Track(tempo=76, bars=8)
    track.notes(band.pad, "D3+A3+F4 Bb2+F3+D4 F3+C4+A4 C3+G3+E4", step=8, gain=0.35)
    track.notes(band.bass, "D2 Bb1 F2 C2", step=8, gain=0.25)
    track.notes(band.bell, "A4 . D5 E5 F5 . . . | D5 . . . . . F4 G4 | A4 . C5 . F5 . E5 . | E5 . . . G4 . . .", step=1,
                gain=0.16, position=0.3, echo_beats=0.75)
    return track.render(3.5, 0.45)


def fight(tempo: int, roots: str, chords: str, tune: str, kicks: str) -> Sound:
    """Eight bars over four chords."""
    track = Track(tempo=tempo, bars=8)
    track.notes(band.bass, " ".join(f"{root}1 {root}1 {root}2 {root}1 . {root}1 {root}2 . " * 4
                                    for root in roots.split()), step=0.25, gain=0.5)
    track.notes(band.pad, chords, step=8, gain=0.22)
    track.notes(band.pluck, " ".join((chord.replace("+", " ") + " . ") * 4 for chord in chords.split()), gain=0.25,
                position=-0.4, echo_beats=0.75)
    track.notes(band.lead, tune, step=1, gain=0.16, position=0.3, echo_beats=0.75)
    track.hits(band.kick(), kicks, gain=0.7)
    track.hits(band.snare(), "....X.......X...|....X.......X..x", gain=0.35)
    track.hits(band.hat(), "x.X.x.Xx", gain=0.25, position=0.4)
    return track.render(1.8, 0.2)


def write_all(folder: Path) -> None:
    for name, sound in effects().items():
        write(folder / f"sounds/{name}.ogg", reverb(sound, 0.5, 0.12))
    songs = {
        "title": title(),
        "dock": fight(104, "D D Bb A", "D3+A3+F4 D3+A3+E4 Bb2+F3+D4 A2+E3+C4",
                      ". . . . A4 - D5 - | E5 - - - . . . . | F5 - - - D5 - Bb4 - | A4 - - - . . . .",
                      "X.....x.X......."),
        "foundry": fight(116, "E F E G", "E3+B3+G4 F3+C4+A4 E3+B3+G4 G3+D4+Bb4",
                         "E4 - - . G4 - F4 - | F4 - - - . . . . | B4 - - . G4 - E4 - | Bb4 - - - G4 - . .",
                         "X..x..X...X..x.."),
        "core": fight(132, "C Ab F G", "C3+G3+Eb4 Ab2+Eb3+C4 F3+C4+Ab4 G3+D4+B4",
                      "G4 - C5 - Eb5 - D5 C5 | C5 - - - Ab4 - . . | F5 - Eb5 - C5 - Ab4 C5 | D5 - - - B4 - G4 -",
                      "X...X...X...X..x"),
    }
    for name, song in songs.items():
        write(folder / f"music/{name}.ogg", song, quality=1)
