"""Oscillators, envelopes, filters, effects and sound files. Times are in seconds and frequencies in hertz.

A sound is an array of samples at RATE: one dimension for mono, or (frames, 2) for stereo. Noise is seeded, so a
generator makes the same sounds every time.
"""
import subprocess
import wave
from pathlib import Path
from typing import Callable, Union

import numpy as np
from numpy.typing import NDArray

Sound = NDArray[np.float64]
Frequency = Union[float, Sound]  # steady, or one value a sample
RATE = 44100


def frames(seconds: float) -> int:
    return round(seconds * RATE)


def times(seconds: float) -> Sound:
    return np.arange(frames(seconds), dtype=np.float64) / RATE


def sweep(start: float, end: float, seconds: float) -> Sound:
    """A frequency that glides evenly in pitch."""
    return np.asarray(start * (end / start) ** (times(seconds) / seconds))


def phase(frequency: Frequency, seconds: float) -> Sound:
    """The cycles completed before each sample."""
    step = np.broadcast_to(frequency, frames(seconds)) / RATE
    return np.asarray(np.cumsum(step) - step)


def sine(frequency: Frequency, seconds: float) -> Sound:
    return np.asarray(np.sin(2 * np.pi * phase(frequency, seconds)))


def triangle(frequency: Frequency, seconds: float) -> Sound:
    return np.asarray(np.arcsin(sine(frequency, seconds)) * 2 / np.pi)


def saw(frequency: Frequency, seconds: float, offset: float = 0) -> Sound:
    """A sawtooth with its steps rounded, so that high notes do not alias."""
    at, step = (phase(frequency, seconds) + offset) % 1, np.asarray(frequency) / RATE
    return np.asarray(2 * at - 1 + np.maximum(1 - at / step, 0) ** 2 - np.maximum(1 - (1 - at) / step, 0) ** 2)


def square(frequency: Frequency, seconds: float, width: float = 0.5) -> Sound:
    return saw(frequency, seconds) - saw(frequency, seconds, width)


def noise(seconds: float, seed: int = 0) -> Sound:
    return np.random.default_rng(seed).uniform(-1, 1, frames(seconds))


def envelope(sound: Sound, attack: float = 0.002, half_life: float = np.inf, sustain: float = 0,
             release: float = 0.01) -> Sound:
    """Shapes a mono sound: it rises, dies away toward the sustain level, and fades out at its end."""
    t = times(len(sound) / RATE)
    edges = np.minimum(t / max(attack, 1e-9), 1) * np.minimum(t[::-1] / max(release, 1e-9), 1)
    return np.asarray(sound * edges * (sustain + (1 - sustain) * 0.5 ** (t / half_life)))


def _filter(sound: Sound, cutoff: Frequency, resonance: float, output: Callable[[float, float, float], float]) -> Sound:
    """A state-variable filter of a mono sound, which stays stable while its cutoff moves."""
    gains = np.tan(np.pi * np.minimum(np.broadcast_to(cutoff, len(sound)) / RATE, 0.49))
    result, first, second = [], 0.0, 0.0
    for x, g in zip(sound.tolist(), gains.tolist()):
        band = (first + g * (x - second)) / (1 + g * (g + 1 / resonance))
        low = second + g * band
        first, second = 2 * band - first, 2 * low - second
        result.append(output(x, low, band / resonance))
    return np.array(result)


def low_pass(sound: Sound, cutoff: Frequency, resonance: float = 0.707) -> Sound:
    return _filter(sound, cutoff, resonance, lambda x, low, band: low)


def band_pass(sound: Sound, cutoff: Frequency, resonance: float = 2) -> Sound:
    return _filter(sound, cutoff, resonance, lambda x, low, band: band)


def high_pass(sound: Sound, cutoff: Frequency, resonance: float = 0.707) -> Sound:
    return _filter(sound, cutoff, resonance, lambda x, low, band: x - low - band)


def distort(sound: Sound, drive: float) -> Sound:
    return np.asarray(np.tanh(sound * drive) / np.tanh(drive))


def pan(sound: Sound, position: float = 0) -> Sound:
    """A mono sound as stereo, from -1 (left) to 1 (right)."""
    angle = (position + 1) * np.pi / 4
    return np.outer(sound, [np.cos(angle), np.sin(angle)])


def delay(sound: Sound, seconds: float) -> Sound:
    return np.concatenate([np.zeros((frames(seconds), *sound.shape[1:])), sound])


def mix(*sounds: Sound) -> Sound:
    """The sum of sounds of any lengths, all mono or all stereo."""
    result = np.zeros((max(map(len, sounds)), *sounds[0].shape[1:]))
    for sound in sounds:
        result[:len(sound)] += sound
    return result


def echo(sound: Sound, seconds: float, feedback: float = 0.35, repeats: int = 5) -> Sound:
    return mix(*(delay(sound, seconds * i) * feedback ** i for i in range(repeats + 1)))


def reverb(sound: Sound, seconds: float = 1.5, wet: float = 0.25, seed: int = 1) -> Sound:
    """Adds a room whose sound takes `seconds` to die away, and that much tail."""
    if sound.ndim == 2:
        return np.stack([reverb(sound[:, side], seconds, wet, seed + side) for side in range(2)], axis=1)
    room = envelope(low_pass(noise(seconds, seed), sweep(7000, 900, seconds)), 0.02, seconds / 10)
    size = len(sound) + len(room)
    padded = 1 << size.bit_length()
    tail = np.fft.irfft(np.fft.rfft(sound, padded) * np.fft.rfft(room / np.linalg.norm(room), padded))
    return mix(sound, tail[:size] * wet)


def wrap(sound: Sound, seconds: float) -> Sound:
    """A seamless loop of this length: whatever rings on past the end is heard over the start."""
    size = frames(seconds)
    return mix(np.zeros((size, *sound.shape[1:])), *(sound[at:at + size] for at in range(0, len(sound), size)))


def write(path: Path, sound: Sound, peak: float = 0.85, quality: int = 2) -> None:
    """Scales the sound to `peak` and saves it as 16-bit .wav or, through oggenc from vorbis-tools, as .ogg."""
    data = np.round(sound * (32767 * peak / max(float(np.abs(sound).max()), 1e-9))).astype("<i2").tobytes()
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".ogg":
        subprocess.run(["oggenc", "--quiet", "--raw", f"--raw-chan={sound.ndim}", f"--raw-rate={RATE}", "--serial=1",
                        f"--quality={quality}", f"--output={path}", "-"], input=data, check=True)
        return
    with wave.open(str(path), "wb") as file:
        file.setparams((sound.ndim, 2, RATE, 0, "NONE", ""))
        file.writeframes(data)
