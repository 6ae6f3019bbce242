"""Particles, the HUD's icons and the title."""
from pathlib import Path

import numpy as np
from PIL import Image

from .paint import Field, Surface, blur, clouds, ramp, to_image


def white(alpha: Field) -> Image.Image:
    return to_image(np.dstack([np.ones((*alpha.shape, 3)), alpha]))


def sparks() -> Image.Image:
    """One row, in the order of the game's SparkShape."""
    y, x = (np.mgrid[:128, :128] - 63.5) / 62
    radius, angle = np.hypot(x, y), np.arctan2(y, x)
    fade = ramp(radius, 1, 0)
    glow = fade ** 1.7 * (0.6 + 0.4 * np.exp(-radius * 4))
    dot = ramp(radius, 0.95, 0.25) ** 1.5
    petals = 0.42 + 0.58 * np.abs(np.cos(angle * 2.5)) ** 5 * (0.8 + 0.2 * np.sin(angle * 2))
    flash = ramp(radius / petals, 1, 0.25) ** 1.5 + glow * 0.5
    smoke = ramp(fade + clouds((128, 128), 9, 4) * 0.13, 0.15, 0.9) * ramp(fade, 0, 0.2)
    ring = np.exp(-((radius - 0.82) / 0.06) ** 2) + ramp(radius, 0.3, 0.8) ** 3 * (radius < 0.82) * 0.3
    streak = np.exp(-(y * 3) ** 2) * ramp(np.abs(x), 1, 0) ** 2
    down = (y + 1) / 2
    shaft = ramp(np.abs(x) / (0.22 + 0.78 * ramp(down, 0, 1)), 1, 0.1) ** 1.5 * ramp(down, 1, 0) ** 1.4
    return white(np.hstack([glow, dot, flash, smoke, ring, streak, shaft * ramp(down, 0, 0.03), glow * 0]))


def icons() -> Image.Image:
    """Health, a key, and each weapon's ammunition."""
    s = Surface(1, 1, (0, 0, 0), 64)
    cross = np.minimum(s.box(0.36, 0.08, 0.64, 0.92, 0.04), s.box(0.08, 0.36, 0.92, 0.64, 0.04))
    key = np.maximum(s.box(0.06, 0.2, 0.94, 0.8, 0.1), -np.minimum(s.band(0.32, 0.42), s.box(0.6, 0.54, 0.82, 0.68)))
    cells = np.minimum.reduce([np.maximum(s.box(x, 0.1, x + 0.2, 1.2, 0.1), s.y - 0.9) for x in (0.1, 0.4, 0.7)])
    shells = np.maximum(np.minimum(s.box(0.14, 0.1, 0.44, 0.9, 0.04), s.box(0.56, 0.1, 0.86, 0.9, 0.04)),
                        -s.band(0.64, 0.71))
    plasma = np.minimum(np.abs(s.disc(0.5, 0.5, 0.37)) - 0.05, s.disc(0.5, 0.5, 0.22))
    return white(np.hstack([ramp(shape * 64, 0.5, -0.5) for shape in (cross, key, cells, shells, plasma)]))


def title() -> Image.Image:
    s = Surface(4, 1, (0, 0, 0))
    letters = ramp(s.lettering("RINGFALL", 2, 0.53, 0.6) * s.density, 0.5, -0.5)
    across, up = s.x - 2, s.y - 0.5 + (s.x - 2) * 0.13
    orbit = np.hypot(across / 1.92, up / 0.24)
    ring = ramp(np.abs(orbit - 1), 0.028, 0.012) * np.where(up > 0, 1, 1 - ramp(blur(letters, 5), 0, 0.15))
    letters *= 1 - (up > 0) * ramp(np.abs(orbit - 1), 0.1, 0.08)
    metal = np.dstack([1 - ramp(s.y, 0.35, 0.8) * fall for fall in (0.42, 0.14, 0)])
    shadow = np.clip(blur(letters, 12) * 1.1, 0, 0.7)
    alpha = np.maximum(np.maximum(letters, ring), shadow)
    color = metal * letters[..., None] + np.asarray((1, 0.55, 0.16)) * ring[..., None]
    return to_image(np.dstack([color / np.maximum(alpha, 1e-3)[..., None], alpha]))


def write(folder: Path) -> None:
    for name, image in {"sparks": sparks(), "icons": icons(), "title": title()}.items():
        image.save(folder / f"textures/{name}.png", optimize=True)
