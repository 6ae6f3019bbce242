"""Instruments, each a function of a frequency and how long the note is held, and drums."""
import numpy as np

from .synth import (Sound, band_pass, distort, envelope, high_pass, low_pass, mix, noise, phase, saw, sine, square,
                    sweep, times)


def _vibrato(frequency: float, seconds: float) -> Sound:
    return np.asarray(frequency * (1 + 0.005 * sine(5.5, seconds) * np.minimum(times(seconds) * 3, 1)))


def pluck(frequency: float, seconds: float) -> Sound:
    """A harp or guitar string: the higher a harmonic, the sooner it dies."""
    partials = [envelope(sine(frequency * n, seconds + 0.5), 0.002, 0.35 / n ** 0.8, release=0.3) * np.sin(n * 0.7) / n
                for n in range(1, 13) if frequency * n < 16000]
    return mix(*partials)


def bell(frequency: float, seconds: float) -> Sound:
    length = seconds + 1.2
    clang = envelope(sine(frequency * 3.5, length), 0, 0.2) * 1.5
    return envelope(np.sin(2 * np.pi * phase(frequency, length) + clang), 0.002, 0.3, release=0.4) * 0.7


def flute(frequency: float, seconds: float) -> Sound:
    length = seconds + 0.08
    pitch = _vibrato(frequency, length)
    tone = sine(pitch, length) + 0.2 * sine(pitch * 2, length) + 0.06 * sine(pitch * 3, length)
    return envelope(tone + 0.25 * band_pass(noise(length), frequency * 2, 4), 0.05, 0.5, 0.7, 0.1) * 0.7


def lead(frequency: float, seconds: float) -> Sound:
    return envelope(low_pass(square(_vibrato(frequency, seconds), seconds, 0.3), 3500), 0.005, 0.15, 0.6, 0.04) * 0.5


def pad(frequency: float, seconds: float) -> Sound:
    """Strings: three sawtooths a little out of tune."""
    length = seconds + 0.5
    voices = mix(*(saw(frequency * (1 + 0.004 * i), length, i / 5) for i in (-1, 0, 1)))
    return envelope(low_pass(voices, 1400), 0.35, release=0.6) * 0.3


def bass(frequency: float, seconds: float) -> Sound:
    growl = low_pass(saw(frequency, seconds), frequency * (2 + 10 * 0.5 ** (times(seconds) / 0.05)), 1.5)
    return envelope(0.6 * (sine(frequency, seconds) - growl), 0.004, 0.3, 0.5, 0.03)


def kick() -> Sound:
    return distort(envelope(sine(48 + 130 * 0.5 ** (times(0.35) / 0.018), 0.35), 0.001, 0.06, release=0.08), 1.8)


def snare() -> Sound:
    body = envelope(sine(sweep(210, 150, 0.15), 0.15), 0.001, 0.025)
    return mix(body * 0.5, envelope(high_pass(noise(0.28, 1), 1400), 0.001, 0.04) * 0.7)


def hat(seconds: float = 0.07) -> Sound:
    """Closed; about 0.4 seconds gives an open one."""
    return envelope(high_pass(noise(seconds, 2), 7500), 0.001, seconds / 5) * 0.5


def tom(frequency: float = 110) -> Sound:
    return envelope(sine(sweep(frequency * 1.4, frequency * 0.8, 0.4), 0.4), 0.001, 0.07, release=0.1)
