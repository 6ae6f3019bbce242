"""Draws planets: one PNG each for the loading-screen example, and a sheet of three for sprites-and-text."""
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Field = NDArray[np.float64]

CONTENT = Path(__file__).resolve().parents[3] / "examples" / "content"
ON_SHEET = ("titan", "haven", "rust")
SIZE = 128
RADIUS = 0.84  # of half the picture; the rest is for the atmosphere
LIGHT = np.array([-0.55, -0.45, 0.70])


class Planet(NamedTuple):
    name: str
    ramp: tuple[int, ...]  # surface colours, from low to high
    air: int
    banding: float  # 1 for continents; more stretches them into belts


PLANETS = (
    Planet("cinder", (0x1A1216, 0x2E1C1E, 0x44261F, 0xE2501A, 0xFFD060), 0xFF6A2A, 1),
    Planet("dune", (0x7A4526, 0xB0703A, 0xD9A05B, 0xF2D49B), 0xF0B878, 2),
    Planet("haven", (0x0C2A66, 0x14459A, 0x1F6FBF, 0x4C9A48, 0x2E6B34, 0xEDEFE6), 0x78B8FF, 1),
    Planet("rust", (0x4A1F18, 0x8C3A22, 0xC05C32, 0xE2A070), 0xE88860, 1),
    Planet("titan", (0x7A4A30, 0xE8CFA0, 0xC08850, 0xF6EBD0, 0xA05A38), 0xF4DCB0, 7),
    Planet("mire", (0x10302A, 0x1E5A3C, 0x6AA032, 0xCCE070), 0x9AE880, 1.5),
    Planet("veil", (0x2A1A5C, 0x6A3AA8, 0xC070D0, 0x5A38A0, 0xF0C8F0), 0xC898FF, 5),
    Planet("rime", (0x2C5A88, 0x6AA8D0, 0xC8E8F6, 0xFFFFFF), 0xC0E8FF, 1),
)


def rgb(colour: int) -> Field:
    return np.array([colour >> 16, colour >> 8 & 255, colour & 255]) / 255


def terrain(points: Field, random: np.random.Generator) -> Field:
    """Heights from about 0 to 1: a sum of plane waves, finer ones fainter."""
    height = np.zeros(points.shape[:2])
    for octave in range(5):
        for _ in range(10):
            height += 0.56**octave * np.sin(points @ random.normal(size=3) * 2 * 2**octave + random.uniform(0, 7))
    return 0.5 + height / 11


def draw(planet: Planet, random: np.random.Generator) -> Image.Image:
    axis = ((np.arange(SIZE) + 0.5) / SIZE * 2 - 1) / RADIUS
    x, y = np.meshgrid(axis, axis)
    distance = np.hypot(x, y)
    normal = np.dstack([x, y, np.sqrt(np.clip(1 - distance**2, 0, 1))])
    stretch = np.array([planet.banding**-0.7, planet.banding**0.5, planet.banding**-0.7])
    height = terrain(normal * stretch, random)
    ramp = np.array([rgb(colour) for colour in planet.ramp])
    surface = np.dstack([np.interp(height, np.linspace(0, 1, len(ramp)), ramp[:, i]) for i in range(3)])

    haze = np.clip(distance, 0, 1)[..., None] ** 8 * 0.6
    lit = (surface * (1 - haze) + rgb(planet.air) * haze) * (0.1 + np.clip(normal @ LIGHT, 0, 1) ** 0.7)[..., None]
    solid = np.clip((1 - distance) * SIZE * RADIUS / 2 + 0.5, 0, 1)[..., None]
    glow = np.clip((1 / RADIUS - distance) / (1 / RADIUS - 1), 0, 1) ** 2 * np.clip(0.25 + normal @ LIGHT * 0.4, 0, 1)
    alpha = solid + glow[..., None] * (1 - solid)
    colour = (lit * solid + rgb(planet.air) * (alpha - solid)) / np.maximum(alpha, 1e-6)
    return Image.fromarray((np.clip(np.dstack([colour, alpha]), 0, 1) * 255 + 0.5).astype(np.uint8), "RGBA")


def main() -> None:
    sheet = Image.new("RGBA", (SIZE * len(ON_SHEET), SIZE))
    for seed, planet in enumerate(PLANETS):
        picture = draw(planet, np.random.default_rng(seed))
        picture.save(CONTENT / "loading-screen" / f"{planet.name}.png", optimize=True)
        if planet.name in ON_SHEET:
            sheet.paste(picture, (SIZE * ON_SHEET.index(planet.name), 0))
    sheet.save(CONTENT / "sprites-and-text" / "planets.png", optimize=True)


if __name__ == "__main__":
    main()
