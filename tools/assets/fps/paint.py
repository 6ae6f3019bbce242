"""A surface that is painted in metres with colour, relief and glow, then lit into one picture."""
from pathlib import Path
from typing import Optional

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from . import font

Field = NDArray[np.float64]
Color = tuple[float, float, float]

WHITE: Color = (0.86, 0.87, 0.86)
PALE: Color = (0.66, 0.69, 0.72)
STEEL: Color = (0.47, 0.51, 0.56)
SLATE: Color = (0.30, 0.33, 0.38)
DARK: Color = (0.16, 0.18, 0.21)
BLACK: Color = (0.06, 0.07, 0.09)
ORANGE: Color = (0.95, 0.42, 0.10)
YELLOW: Color = (0.95, 0.72, 0.14)
RUST: Color = (0.46, 0.30, 0.22)
TEAL: Color = (0.16, 0.45, 0.50)
CYAN: Color = (0.45, 0.92, 1.0)
AMBER: Color = (1.0, 0.70, 0.30)
VIOLET: Color = (0.80, 0.52, 1.0)
RED: Color = (1.0, 0.22, 0.16)
GREEN: Color = (0.45, 1.0, 0.55)
BLUE: Color = (0.25, 0.50, 1.0)


def blur(field: Field, pixels: float, tall: float = 1) -> Field:
    """A Gaussian blur that wraps round, `tall` times as strong from top to bottom."""
    fy, fx = np.fft.fftfreq(field.shape[0], 1)[:, None] * tall, np.fft.rfftfreq(field.shape[1], 1)
    return np.fft.irfft2(np.fft.rfft2(field) * np.exp(-2 * (np.pi * pixels) ** 2 * (fx ** 2 + fy ** 2)), field.shape)


def clouds(shape: tuple[int, ...], pixels: float, seed: int, octaves: int = 4, tall: float = 1) -> Field:
    """Noise that tiles, with a deviation of about 1."""
    random = np.random.default_rng(seed)
    layers = (blur(random.normal(size=shape), pixels / 2 ** i, tall) for i in range(octaves))
    return np.asarray(sum(layer / layer.std() * 0.6 ** i for i, layer in enumerate(layers)) * 0.8)


def ramp(field: Field, low: float, high: float) -> Field:
    return np.asarray(np.clip((field - low) / (high - low), 0, 1))


def to_image(channels: Field) -> Image.Image:
    return Image.fromarray(np.round(np.clip(channels, 0, 1) * 255).astype(np.uint8))


class Surface:
    """Shapes are distance fields, negative inside. y runs down from the top."""

    def __init__(self, width: float, height: float, color: Color, density: int = 256) -> None:
        self.density = density
        self.y, self.x = (np.mgrid[:round(height * density), :round(width * density)] + 0.5) / density
        self.color: Field = np.ones((*self.x.shape, 3)) * color
        self.relief: Field = np.zeros(self.x.shape)
        self.glow: Field = np.zeros(self.x.shape)

    def box(self, left: float, top: float, right: float, bottom: float, chamfer: float = 0) -> Field:
        dx, dy = np.maximum(left - self.x, self.x - right), np.maximum(top - self.y, self.y - bottom)
        return np.asarray(np.maximum(np.maximum(dx, dy), (dx + dy + chamfer) * 0.707))

    def band(self, top: float, bottom: float) -> Field:
        return self.box(-9, top, 99, bottom)

    def disc(self, x: float, y: float, radius: float) -> Field:
        return np.asarray(np.hypot(self.x - x, self.y - y) - radius)

    def lettering(self, text: str, x: float, y: float, size: float) -> Field:
        image = Image.new("L", self.x.shape[::-1])
        ImageDraw.Draw(image).text((x * self.density, y * self.density), text, 255, font.at_size(size * self.density),
                                   anchor="mm")
        return np.asarray((0.5 - np.asarray(image) / 255) / self.density)

    def paint(self, shape: Field, color: Color, opacity: float = 1, glow: float = 0) -> None:
        cover = ramp(shape * self.density, 0.5, -0.5) * opacity
        self.color += (np.asarray(color) - self.color) * cover[..., None]
        self.glow += (glow - self.glow) * cover

    def plate(self, shape: Field, color: Optional[Color], height: float = 0.02, bevel: float = 0.018) -> None:
        """Raises a shape, or sinks it if the height is negative."""
        if color:
            self.paint(shape, color)
        self.relief += ramp(shape, 0, -bevel) * height

    def lamp(self, shape: Field, color: Color) -> None:
        self.plate(shape - 0.025, BLACK, -0.015)
        self.paint(shape, color, glow=1)
        self.paint(shape + 0.014, (1, 1, 1), 0.6, glow=1)

    def bolts(self, xs: tuple[float, ...], ys: tuple[float, ...]) -> None:
        for x in xs:
            for y in ys:
                self.plate(self.disc(x, y, 0.03), SLATE, -0.01, 0.01)
                self.plate(self.disc(x, y, 0.018), PALE, 0.015, 0.012)

    def vent(self, shape: Field, pitch: float = 0.08, color: Color = SLATE) -> None:
        self.plate(shape, BLACK, -0.04)
        self.plate(np.maximum(shape + 0.02, np.abs(self.y % pitch - pitch / 2) - pitch * 0.28), color, 0.025)

    def hazard(self, shape: Field, pitch: float = 0.25) -> None:
        self.paint(shape, DARK)
        self.paint(np.maximum(shape, np.abs((self.x + self.y) % pitch - pitch / 2) - pitch / 4), YELLOW)

    def render(self, grime: float = 1, seed: int = 1) -> Field:
        """RGBA, lit from above. Alpha falls from 1 to a half where the surface glows."""
        shape, density = self.relief.shape, self.density
        down = (np.roll(self.relief, -1, 0) - np.roll(self.relief, 1, 0)) * density / 2
        right = (np.roll(self.relief, -1, 1) - np.roll(self.relief, 1, 1)) * density / 2
        bevels = np.tanh(down * 0.8 + right * 0.3) * 0.42 + np.tanh(np.hypot(down, right)) * 0.08
        hollows = np.clip((blur(self.relief, density * 0.04) - self.relief) * 26, 0, 0.6)
        stains = ramp(clouds(shape, density * 0.14, seed, 6), 0, 2.5) * 0.13
        streaks = ramp(clouds(shape, density * 0.02, seed + 1, 3, 14), 0.4, 2.5) * 0.07
        scuffs = ramp(clouds(shape, density * 0.012, seed + 2, 2), 1.5, 2.2) * np.tanh(np.hypot(down, right)) * 0.4
        light = (1 + bevels) * (1 - hollows) * (1 - (stains + streaks - scuffs) * grime)
        color = self.color * (light + (1 - light) * self.glow)[..., None]

        spill = np.dstack([blur(self.color[..., i] * self.glow, density * 0.05) for i in range(3)])
        strength = np.clip(spill.max(axis=2) * 1.1, 0, 1) * (1 - self.glow)
        hue = spill / np.maximum(spill.max(axis=2), 1e-6)[..., None]
        color += (hue ** 2 - color) * strength[..., None] * 0.8
        return np.dstack([color, 1 - np.clip(self.glow + strength, 0, 1) / 2])


def save(path: Path, rgba: Field) -> None:
    """Saves at half size, which smooths the edges."""
    rows, columns = rgba.shape[0] // 2, rgba.shape[1] // 2
    small = np.clip(rgba, 0, 1).reshape(rows, 2, columns, 2, 4).mean(axis=(1, 3))
    to_image(np.round(small * 127) / 127).save(path, optimize=True)
