"""The game's sound effects."""
from ..common.instruments import bell
from ..common.sequencer import note
from ..common.synth import (Sound, band_pass, delay, distort, echo, envelope, low_pass, mix, noise, saw, sine, square,
                            sweep)


def clang(pitch: float, seconds: float) -> Sound:
    """Struck metal, whose partials are not in tune with each other."""
    return mix(*(envelope(sine(pitch * ratio, seconds), half_life=seconds / (5 + i * 2)) / (1 + i)
                 for i, ratio in enumerate((1, 2.76, 4.1, 5.4))))


def all_sounds() -> dict[str, Sound]:
    grind = low_pass(noise(1.3, 1), 420, 2) * (1 + 0.5 * sine(17, 1.3)) + 0.12 * low_pass(saw(52, 1.3), 300)
    return {
        "shot": distort(mix(envelope(saw(sweep(1500, 110, 0.25), 0.25), half_life=0.05),
                            envelope(low_pass(noise(0.3), sweep(7000, 400, 0.3)), half_life=0.04)), 2.5),
        "bolt": envelope(band_pass(noise(0.5, 2), sweep(300, 1400, 0.5), 3), 0.04, 0.14),
        "hit": clang(620, 0.25),
        "wreck": mix(envelope(low_pass(noise(0.8, 3), sweep(2500, 120, 0.8)), half_life=0.12) * 2,
                     *(delay(clang(pitch, 0.3), 0.2 + i * 0.11) * 0.4 for i, pitch in enumerate((430, 710, 540, 880)))),
        "hurt": distort(envelope(low_pass(square(sweep(170, 70, 0.25), 0.25), 700), half_life=0.08), 2),
        "door": envelope(grind, 0.08, release=0.3),
        "thud": envelope(mix(sine(sweep(110, 40, 0.3), 0.3), low_pass(noise(0.3, 4), 500)), half_life=0.05),
        "switch": mix(clang(900, 0.06), delay(clang(380, 0.15), 0.07)),
        "pick-up": mix(bell(note("E5"), 0), delay(bell(note("B5"), 0), 0.07)),
        "teleport": echo(envelope(sine(sweep(200, 1800, 0.4) * (1 + 0.1 * sine(30, 0.4)), 0.4), 0.05, 0.2), 0.09),
    }
