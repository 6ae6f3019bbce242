"""The game's one palette, and drawing in whole pixels."""
from pathlib import Path
from typing import Sequence

import numpy as np
import numpy.typing as npt
from PIL import Image, ImageDraw

CONTENT = Path(__file__).resolve().parents[3] / "games/rpg/content"

Color = tuple[int, int, int, int]
Mask = npt.NDArray[np.bool_]
Field = npt.NDArray[np.float64]


def _colors(text: str) -> list[Color]:
    return [(int(word[:2], 16), int(word[2:4], 16), int(word[4:], 16), 255) for word in text.split()]


INK, NIGHT, SLATE, STONE, MIST, CLOUD, WHITE = _colors("1f1a2e 302c4c 484b6c 6b7390 9aa5b8 cfd6dc fbf6e9")
PINE, FERN, LEAF, GRASS, LIME = _colors("1d4044 2a6448 47924c 68ae52 a2cf66")
BARK, WOOD, TAN, SAND, CREAM = _colors("4a2f35 7a4a3a b07a4a d9ab6c f2d9a0")
WINE, RED, CORAL, AMBER, YELLOW = _colors("6e2a45 b83c48 e8704f f5a742 fde27a")
DEEP, BLUE, SKY, FOAM = _colors("25407a 3474b8 4aa3d4 a3e0e8")
PLUM, VIOLET, PINK, SKIN, BLUSH = _colors("4f3370 8458b0 e89ab8 f5c29a d98c70")
CLEAR: Color = (0, 0, 0, 0)
SHADOW: Color = (*INK[:3], 72)

Ramp = Sequence[Color]  # darkest first
ROCK = (NIGHT, SLATE, STONE, MIST, CLOUD)
FIRE = (RED, CORAL, AMBER, YELLOW, WHITE)
SPIRIT = (DEEP, BLUE, SKY, FOAM, WHITE)


class Art:
    """A picture. Whatever is drawn outside it is lost."""

    def __init__(self, width: int, height: int, color: Color = CLEAR) -> None:
        self.width, self.height = width, height
        self.pixels = np.full((height, width, 4), color, np.uint8)
        self.y, self.x = np.mgrid[:height, :width]

    @property
    def solid(self) -> Mask:
        return np.asarray(self.pixels[..., 3] == 255)

    def where(self, color: Color) -> Mask:
        return np.asarray((self.pixels == color).all(axis=2))

    def fill(self, mask: Mask, color: Color) -> "Art":
        self.pixels[mask] = color
        return self

    def rect(self, x: int, y: int, width: int, height: int, color: Color) -> "Art":
        return self.fill((self.x >= x) & (self.x < x + width) & (self.y >= y) & (self.y < y + height), color)

    def dot(self, x: int, y: int, color: Color) -> "Art":
        return self.rect(x, y, 1, 1, color)

    def oval(self, x: float, y: float, rx: float, ry: float) -> Mask:
        return np.asarray(((self.x + 0.5 - x) / rx) ** 2 + ((self.y + 0.5 - y) / ry) ** 2 <= 1)

    def polygon(self, *points: tuple[float, float]) -> Mask:
        image = Image.new("1", (self.width, self.height))
        (ImageDraw.Draw(image).polygon if len(points) > 2 else ImageDraw.Draw(image).line)(points, fill=1)
        return np.array(image, dtype=np.bool_)

    def shade(self, mask: Mask, light: Field, ramp: Ramp) -> "Art":
        """Colours the mask by a light from 0 to 1."""
        index = np.clip((light * len(ramp)).astype(int), 0, len(ramp) - 1)
        self.pixels[mask] = np.array(ramp, np.uint8)[index][mask]
        return self

    def ball(self, x: float, y: float, rx: float, ry: float, ramp: Ramp) -> "Art":
        """An oval lit from the upper left."""
        distance = np.hypot((self.x + 0.5 - x) / rx + 0.35, (self.y + 0.5 - y) / ry + 0.5)
        return self.shade(self.oval(x, y, rx, ry), 1 - distance / 1.55, ramp)

    def stamp(self, x: int, y: int, rows: str, key: dict[str, Color]) -> "Art":
        """Draws rows of letters, separated by white space; those that are not in the key are left alone."""
        for j, row in enumerate(rows.split()):
            for i, letter in enumerate(row):
                if letter in key:
                    self.dot(x + i, y + j, key[letter])
        return self

    def paste(self, other: "Art", x: int, y: int) -> "Art":
        layer = Image.new("RGBA", (self.width, self.height))
        layer.paste(Image.fromarray(other.pixels), (x, y))
        self.pixels = np.array(Image.alpha_composite(Image.fromarray(self.pixels), layer))
        return self

    def outline(self, color: Color = INK) -> "Art":
        return self.fill(grown(self.solid) & ~self.solid, color)

    def shadow(self, x: float, y: float, rx: float, ry: float) -> "Art":
        return self.fill(self.oval(x, y, rx, ry) & ~self.solid, SHADOW)

    def crop(self, x: int, y: int, width: int, height: int) -> "Art":
        return Art(width, height).paste(self, -x, -y)

    def save(self, name: str) -> None:
        Image.fromarray(self.pixels).save(CONTENT / "art" / f"{name}.png", optimize=True)


def shifted(mask: Mask, dx: int, dy: int) -> Mask:
    pad = max(abs(dx), abs(dy))
    height, width = mask.shape
    return np.asarray(np.pad(mask, pad)[pad - dy:pad - dy + height, pad - dx:pad - dx + width])


def grown(mask: Mask) -> Mask:
    return mask | shifted(mask, 1, 0) | shifted(mask, -1, 0) | shifted(mask, 0, 1) | shifted(mask, 0, -1)


def sheet(frames: Sequence[Art], columns: int) -> Art:
    width, height = frames[0].width, frames[0].height
    result = Art(width * columns, height * -(-len(frames) // columns))
    for i, frame in enumerate(frames):
        x, y = i % columns * width, i // columns * height
        result.pixels[y:y + height, x:x + width] = frame.pixels
    return result


def flame(art: Art, x: float, y: float, size: float, frame: int, ramp: Ramp = FIRE) -> Art:
    """One of four frames of a fire whose base is at (x, y)."""
    rise = (y - art.y - 0.5) / (size * 3)
    across = art.x + 0.5 - x - np.sin(rise * 5 - frame * np.pi / 2) * size * 0.35 * rise
    width = size * np.sqrt(np.clip(rise * 4, 0, 1)) * np.clip(1.15 + 0.08 * (frame % 2) - rise, 0, 1)
    heat = 1 - np.abs(across) / np.maximum(width, 1e-6)
    return art.shade(heat > 0, heat * (1.3 - rise), ramp)
