"""Draws the textures of manx-physics."""
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

Field = NDArray[np.float64]

OUTPUT = Path(__file__).resolve().parents[3] / "games" / "physics" / "content"
HORIZON = 0xD6E8F5  # the game's fog has this colour too


def directions(width: int) -> Field:
    """The unit vector at each pixel of a map that wraps round a sphere."""
    longitude, polar = np.meshgrid((np.arange(width) + 0.5) * 2 * np.pi / width,
                                   (np.arange(width // 2) + 0.5) * 2 * np.pi / width)
    return np.dstack([np.sin(polar) * np.cos(longitude), np.cos(polar), np.sin(polar) * np.sin(longitude)])


def waves(points: Field, seed: int, frequency: float, octaves: int) -> Field:
    """Noise with a standard deviation of 1, from plane waves, so that it has no seam on a sphere."""
    random = np.random.default_rng(seed)
    total = np.zeros(points.shape[:2])
    for octave in range(octaves):
        for _ in range(12):
            heading = random.normal(size=3) * frequency * 2 ** octave
            total += np.sin(points @ heading + random.uniform(0, 7)) / 2 ** octave
    result: Field = total / total.std()
    return result


def gradient(values: Field, stops: dict[float, int]) -> Field:
    channels = [[colour >> shift & 255 for colour in stops.values()] for shift in (16, 8, 0)]
    return np.dstack([np.interp(values, list(stops), channel) for channel in channels])


def picture(pixels: Field) -> Image.Image:
    return Image.fromarray((np.clip(pixels, 0, 255) + 0.5).astype(np.uint8))


def tiles() -> Image.Image:
    image = Image.new("L", (128, 128), 212)
    pen = ImageDraw.Draw(image)
    for x in (0, 1):
        for y in (0, 1):
            pen.rectangle((64 * x + 1, 64 * y + 1, 64 * x + 62, 64 * y + 62), fill=255 if x == y else 238)
    return image


def crate() -> Image.Image:
    image = Image.new("RGB", (256, 256), (92, 58, 30))
    pen = ImageDraw.Draw(image)
    for plank, shade in enumerate((0, 12, -6, 8, 2)):
        pen.rectangle((30 + 39 * plank, 0, 66 + 39 * plank, 256), fill=(196 + shade, 138 + shade, 76 + shade))
    pen.line((20, 236, 236, 20), fill=(110, 70, 36), width=46)
    pen.line((20, 236, 236, 20), fill=(226, 170, 102), width=36)
    pen.rectangle((0, 0, 255, 255), outline=(110, 70, 36), width=36)
    pen.rectangle((3, 3, 252, 252), outline=(234, 180, 112), width=28)
    for x in (17, 238):
        for y in (17, 238):
            pen.ellipse((x - 5, y - 5, x + 5, y + 5), fill=(84, 80, 84))
    across, down = np.meshgrid(np.arange(128) / 6, np.arange(128) / 90)
    grain = waves(np.dstack([across, down, down]), 1, 2, 3)
    return picture(np.asarray(image.reduce(2)) * (1 + 0.03 * grain[..., None]))


def planet() -> Image.Image:
    height = np.round(waves(directions(1024), 7, 2.2, 3) * 40) / 40
    return picture(gradient(height, {-1.5: 0x2A7CC4, -0.85: 0x52BCE0, -0.78: 0xC8F0F0, -0.74: 0xF0DEA8, -0.5: 0xEAD49A,
                                     -0.45: 0x8CCC62, 0.6: 0x6CB854, 0.65: 0x58A850, 2.0: 0x48964C})).quantize(64)


def rock() -> Image.Image:
    points = directions(256)
    random = np.random.default_rng(3)
    shade = 172 + 11 * waves(points, 3, 2, 5)
    for _ in range(46):
        centre = random.normal(size=3)
        away = np.linalg.norm(points - centre / np.linalg.norm(centre), axis=2) / (0.06 + 0.26 * random.random() ** 2)
        shade += np.interp(away, [0, 0.75, 0.95, 1.3], [-24, -40, 26, 0])
    return picture(shade)


def sky() -> Image.Image:
    points = directions(512)
    height = points[..., 1]
    blue = gradient(height, {0.01: HORIZON, 0.16: 0x9CC8F0, 0.5: 0x5E9CE6, 1: 0x4480D8})
    cloud = np.clip(waves(points * [1, 4, 1], 5, 3, 4) - 0.55, 0, 1) * np.interp(height, [0.03, 0.14], [0, 0.85])
    return picture(blue + (255 - blue) * cloud[..., None])


def space() -> Image.Image:
    points = directions(512)
    glow = np.exp(-(points @ [0.5, 0.85, 0.1]) ** 2 * 7) * (1 + 0.35 * waves(points, 9, 2.5, 4))
    return picture(gradient(glow, {0: 0x080B1E, 0.6: 0x171C48, 1.2: 0x382A66, 2: 0x7A4680}))


def main() -> None:
    OUTPUT.mkdir(parents=True, exist_ok=True)
    for draw in (tiles, crate, planet, rock, sky, space):
        draw().save(OUTPUT / f"{draw.__name__}.png", optimize=True)


if __name__ == "__main__":
    main()
