"""Wall textures, flats and the sky. Each is colour and relief, lit from the top left, and tiles."""
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Colour = Sequence[float]

SAND = (0.80, 0.62, 0.42)
CREAM = (0.86, 0.76, 0.60)
SLATE = (0.36, 0.43, 0.52)
TEAL = (0.10, 0.50, 0.50)
BRONZE = (0.66, 0.44, 0.20)
GOLD = (0.95, 0.74, 0.28)
MOSS = (0.28, 0.42, 0.16)
BLUE = (0.25, 0.50, 1.0)
YELLOW = (1.0, 0.88, 0.1)
RED = (1.0, 0.12, 0.1)
GLOW = (0.45, 1.0, 0.90)


def grid(width: int, height: int) -> tuple[Array, Array]:
    y, x = np.mgrid[:height, :width] + 0.5
    return x, y


def noise(width: int, height: int, size: float, seed: int, stretch: float = 1) -> Array:
    """Cloudy noise of deviation 1, with features about `size` texels tall and `stretch` times as wide."""
    frequency = np.hypot(np.fft.fftfreq(width, 1)[None, :] * stretch, np.fft.fftfreq(height, 1)[:, None])
    white = np.fft.fft2(np.random.default_rng(seed).normal(size=(height, width)))
    field = np.fft.ifft2(white / (1 + (frequency * size * 2) ** 2)).real
    return np.asarray((field - field.mean()) / field.std())


def ramp(value: Array, low: float, high: float) -> Array:
    return np.asarray(np.clip((value - low) / (high - low), 0, 1))


def paint(image: Array, colour: Colour | Array, amount: Array | NDArray[np.bool_]) -> Array:
    return np.asarray(image + (np.asarray(colour) - image) * amount[..., None])


def gradient(value: Array, *colours: Colour) -> Array:
    stops = np.linspace(0, 1, len(colours))
    return np.stack([np.interp(value, stops, [colour[i] for colour in colours]) for i in range(3)], -1)


def lit(colour: Array, relief: Array) -> Array:
    slope = sum(weight * (np.roll(relief, -1, axis) - np.roll(relief, 1, axis)) for axis, weight in ((0, 1), (1, 0.6)))
    return np.asarray(colour * np.clip(1 + 0.22 * slope, 0.4, 1.45)[..., None])


def stone(width: int, height: int, colour: Colour, seed: int) -> Array:
    shade = 1 + 0.05 * noise(width, height, 14, seed) + 0.03 * noise(width, height, 1, seed + 1)
    return np.asarray(np.asarray(colour) * shade[..., None])


def masonry(size: int, block: tuple[int, int], colour: Colour, seed: int, stagger: float = 0.5) -> Array:
    x, y = grid(size, size)
    row = y // block[1]
    x = np.mod(x + row % 2 * block[0] * stagger, float(size))
    edge = np.minimum(np.minimum(x % block[0], -x % block[0]), np.minimum(y % block[1], -y % block[1]))
    edge = edge + 0.4 * noise(size, size, 4, seed + 2)
    tints = np.random.default_rng(seed).normal(size=(size, size, 2)) @ [[0.065, 0.07, 0.07], [0.015, 0, -0.025]]
    image = stone(size, size, colour, seed) * (1 + tints[row.astype(int), (x // block[0]).astype(int)])
    image = paint(image, np.asarray(colour) * 0.42, 1 - ramp(edge, 0.2, 1.3))
    return lit(image, 1.3 * ramp(edge, 0, 2.5) + 0.25 * noise(size, size, 6, seed + 3))


def cobbles(size: int, count: int, colour: Colour, seed: int) -> Array:
    x, y = grid(size, size)
    random = np.random.default_rng(seed)
    cells = np.mgrid[:count, :count].reshape(2, -1).T
    points = (cells + random.uniform(0.1, 0.9, cells.shape)) * size / count
    across, down = ((axis[..., None] - points[:, i] + size / 2) % size - size / 2 for i, axis in enumerate((x, y)))
    distances = np.hypot(across, down)
    edge = np.diff(np.sort(distances)[..., :2])[..., 0] + 0.4 * noise(size, size, 4, seed)
    image = stone(size, size, colour, seed) * random.uniform(0.86, 1.1, len(points))[distances.argmin(-1)][..., None]
    return lit(paint(image, np.asarray(MOSS) * 0.7, 1 - ramp(edge, 0.5, 2.2)), ramp(edge, 0, 5))


def mossy(image: Array, seed: int) -> Array:
    size = len(image)
    growth = noise(size, size, 30, seed, 0.4) + 0.5 * noise(size, size, 1.5, seed + 1)
    return paint(image, stone(size, size, MOSS, seed) * (0.4 + image.mean(-1, keepdims=True)), ramp(growth, 0.5, 1.4))


def frieze() -> Array:
    """Sandstone under a band of glazed key pattern."""
    key = ["........", "#######.", "#.....#.", "#.###.#.", "#.#...#.", "#.#####.", "#.......", "########"]
    pattern = np.tile(np.kron([[letter == "#" for letter in row] for row in key], np.ones((2, 2))), (1, 8))
    image = masonry(128, (32, 16), SAND, 1)
    band, relief = stone(128, 32, CREAM, 5), np.full((32, 128), 2.0)
    band[6:26], relief[6:26] = stone(128, 20, TEAL, 6), 0
    band[7:23] = paint(band[7:23], GOLD, pattern)
    relief[7:23] = pattern * 0.6
    relief[31] = 0
    image[:32] = lit(band, relief)
    image[32:36] *= np.array([0.55, 0.7, 0.85, 0.95])[:, None, None]
    return image


def column() -> Array:
    x, y = grid(64, 128)
    from_joint = np.minimum(y, 128 - y)
    relief = np.where(from_joint < 8, 3 * ramp(from_joint, 0, 2), 2 * np.abs(np.sin(x * np.pi / 8)) - 1)
    return lit(paint(stone(64, 128, CREAM, 7), TEAL, (np.abs(from_joint - 4.5) < 1.6) * 0.9), relief)


def kerb() -> Array:
    x, y = grid(64, 16)
    relief = 1.5 * (y < 4) + ramp(np.minimum(x % 32, -x % 32), 0, 1.5)
    return np.asarray(lit(stone(64, 16, CREAM, 9), relief) * (0.95 - y / 60)[..., None])


def door(jewel: Colour) -> Array:
    x, y = grid(128, 128)
    across = np.abs(x - 64)
    radius = np.hypot(across, y - 68)
    image = np.asarray((0.38, 0.21, 0.12)) * (1 + 0.13 * noise(128, 128, 30, 11, 0.04))[..., None]
    relief = ramp(np.minimum(x % 16, -x % 16), 0, 1.5)
    metal = (across > 57) | (across < 4) | (np.abs(np.abs(y - 66) - 44) < 6) | (radius < 27)
    rivets = ramp(np.hypot(x % 16 - 8, np.abs(y - 66) - 44), 3, 0)
    rays = np.cos(np.arctan2(across, y - 68) * 12) * (np.abs(radius - 17) < 6)
    relief = np.where(metal, 2.5 + 2 * rivets + 0.7 * rays + 1.5 * (np.abs(radius - 25) < 2), relief)
    image = paint(paint(image, stone(128, 128, BRONZE, 12), metal), GOLD, ramp(rays, 0, 1))
    image = paint(lit(image, relief), np.asarray(jewel) * 0.55, radius < 10)
    return paint(paint(image, jewel, ramp(radius, 9, 3)), (1, 1, 1), ramp(np.hypot(x - 61, y - 65), 3, 0.5))


def plates(colour: Colour) -> Array:
    x, y = grid(64, 64)
    rivets = ramp(np.hypot(np.abs(x % 32 - 16) - 11, np.abs(y % 32 - 16) - 11), 2.5, 0)
    edge = 16 - np.maximum(np.abs(x % 32 - 16), np.abs(y % 32 - 16))
    return lit(stone(64, 64, colour, 13), 2 * ramp(edge, 0, 2) + 2.5 * rivets)


def lever(is_on: bool) -> Array:
    x, y = grid(64, 64)
    across, knob = np.abs(x - 32), 46 if is_on else 24
    image = paint(plates(SLATE), stone(64, 64, BRONZE, 14), (across < 17) & (np.abs(y - 32) < 27))
    image = paint(image, (0.08, 0.06, 0.06), (across < 4) & (np.abs(y - 35) < 15))
    handle = ((across < 2) & (np.abs(y - (knob + 35) / 2) < 6)) | ((across < 10) & (np.abs(y - knob) < 3))
    image = lit(paint(image, GOLD, handle), 2.0 * handle + 2.0 * ((across < 17) & (np.abs(y - 32) < 27)))
    return paint(image, GLOW if is_on else (1, 0.3, 0.1), ramp(np.hypot(across, y - 12), 5, 2))


def eye(is_hit: bool) -> Array:
    """A target, to be shot."""
    x, y = grid(64, 64)
    radius, lids = np.hypot(x - 32, y - 32), np.abs(y - 32) + (x - 32) ** 2 / 44
    image = lit(paint(plates(SLATE), GOLD, lids < 21), 2.0 * (lids < 21))
    image = paint(paint(image, (1, 0.97, 0.85), lids < 17), GLOW if is_hit else (1, 0.2, 0.08), ramp(radius, 15, 13))
    return paint(image, (0.08, 0.06, 0.06), ramp(radius, 6, 4))


def gate() -> Array:
    """Plain metal, which has no handle: something elsewhere opens it."""
    x, y = grid(128, 128)
    chevrons = (y > 104) & ((np.abs(x - 64) + y) % 24 < 12)
    bars = np.abs(x % 32 - 16) < 4
    image = paint(np.tile(plates(SLATE), (2, 2, 1)), stone(128, 128, BRONZE, 16), bars & (y <= 104))
    return lit(paint(image, GOLD, chevrons), 2.0 * (bars | (y > 104)))


def grate() -> Array:
    x, y = grid(32, 48)
    bars = np.minimum(np.abs(np.hypot(x % 32 - 16, y - 26) - 13), np.abs(np.abs(y - 25) - 21) - 1)
    bars = np.minimum(bars, np.abs(x % 16 - 8) - 0.5)
    return np.dstack([lit(stone(32, 48, BRONZE, 15), 2 * ramp(bars, 1.5, 0)), bars < 1.2])


def ripples(frame: int, seed: int, *colours: Colour) -> Array:
    turn = frame * np.pi / 2
    field = noise(64, 64, 16, seed) + 0.4 * (np.cos(turn) * noise(64, 64, 12, seed + 1) +
                                             np.sin(turn) * noise(64, 64, 12, seed + 2))
    return gradient(np.exp(-np.abs(field) * 1.7), *colours)


def waterfall(frame: int) -> Array:
    streaks = np.roll(noise(64, 64, 24, 20, 0.08), frame * 16, 0)
    return gradient(ramp(streaks, -2, 2.6), (0.05, 0.25, 0.38), (0.12, 0.48, 0.60), (0.4, 0.75, 0.8), (0.9, 1, 1))


def tiles() -> Array:
    x, y = grid(64, 64)
    diamond = np.abs(x - 32) + np.abs(y - 32)
    image = masonry(64, (32, 32), CREAM, 21, 0)
    image = paint(image, stone(64, 64, TEAL, 22), (diamond < 14) | (diamond > 57))
    return paint(image, GOLD, diamond < 5)


def coffers() -> Array:
    x, y = grid(64, 64)
    ring = np.maximum(np.abs(x - 32), np.abs(y - 32))
    star = np.sqrt(np.abs(x - 32)) + np.sqrt(np.abs(y - 32)) < 3.6
    image = paint(paint(stone(64, 64, SAND, 23), stone(64, 64, (0.12, 0.2, 0.36), 24), ring < 19), GOLD, star)
    return lit(image, 1.5 * (ring > 19) + 1.5 * (ring > 25))


def pad() -> Array:
    x, y = grid(64, 64)
    radius = np.hypot(x - 32, y - 32)
    return paint(plates(SLATE) * 0.6, GLOW, ramp(np.cos(radius * 0.7), 0.1, 1) * (radius < 30))


def portal(frame: int) -> Array:
    x, y = grid(128, 128)
    radius = np.hypot(x - 64, y - 64)
    swirl = np.sin(3 * np.arctan2(y - 64, x - 64) + radius / 6 + frame * np.pi / 2) + 0.3 * noise(128, 128, 8, 25)
    return gradient(ramp(swirl * 14 - radius, -85, 0), (0.03, 0.08, 0.22), TEAL, GLOW, (1, 1, 1))


def sky() -> Array:
    """Dusk over two ranges. The horizon is 28 rows from the bottom."""
    width, height = 1024, 256
    x, y = grid(width, height)
    sun = np.hypot((x - 330 + width / 2) % width - width / 2, (y - 168) * 1.15)
    warmth = ramp(y, 20, 215) ** 1.6 * 0.8 + 0.3 * np.exp(-sun / 110)
    image = gradient(warmth, (0.13, 0.14, 0.34), (0.34, 0.26, 0.52), (0.76, 0.40, 0.48), (1, 0.66, 0.38), (1, 0.9, 0.6))
    image = paint(image, (1, 0.98, 0.85), ramp(sun, 11, 8))
    cloud = noise(width, height, 16, 30, 6)
    underside = ramp(np.roll(cloud, 2, 0) - cloud, -0.2, 0.7) * (0.3 + warmth)
    image = paint(image, paint(image * 0.72, (1, 0.72, 0.52), underside), ramp(cloud, 0.3, 1.1) * ramp(y, 10, 80))
    for seed, base, colour in ((31, 186, (0.50, 0.30, 0.45)), (32, 200, (0.26, 0.19, 0.34))):
        ridge = base - 16 + 20 * np.abs(noise(width, 1, 110, seed)) + noise(width, 1, 6, seed + 5)
        slopes = np.asarray(colour) * (1 + 0.05 * noise(width, height, 10, seed) + (y - ridge) / 250)[..., None]
        image = paint(image, slopes, y > ridge)
    return np.asarray(image + np.random.default_rng(3).uniform(-0.012, 0.012, (height, width, 1)))


def walls() -> dict[str, Array]:
    """Animations are listed in the order of their frames."""
    return {
        "BRICK": masonry(128, (32, 16), SAND, 1), "FRIEZE": frieze(), "COLUMN": column(), "KERB": kerb(),
        "SLATE": masonry(128, (64, 32), SLATE, 2), "MOSSY": mossy(masonry(128, (32, 16), SLATE, 3), 4),
        "DOOR": door(TEAL), "BLUEDOOR": door(BLUE), "YELLDOOR": door(YELLOW), "REDDOOR": door(RED), "GATE": gate(),
        "SW1EYE": eye(False), "SW2EYE": eye(True), "BRONZE": plates(BRONZE), "GRATE": grate(),
        "SW1LEVER": lever(False), "SW2LEVER": lever(True), "SKY1": sky(),
        **{f"WFALL{i + 1}": waterfall(i) for i in range(4)}, **{f"PORTAL{i + 1}": portal(i) for i in range(4)},
    }


def flats() -> dict[str, Array]:
    water = (0.05, 0.27, 0.38), (0.08, 0.38, 0.48), (0.14, 0.50, 0.58), (0.55, 0.82, 0.82)
    lava = (0.16, 0.05, 0.04), (0.62, 0.10, 0.03), (1, 0.42, 0.05), (1, 0.9, 0.4)
    grass = 0.5 + 0.1 * noise(64, 64, 12, 40) + 0.14 * noise(64, 64, 1, 41)
    return {
        "TILES": tiles(), "COFFERS": coffers(), "PAD": pad(), "PLATES": plates(BRONZE),
        "COBBLES": cobbles(64, 3, (0.62, 0.54, 0.46), 42), "SLABS": masonry(64, (32, 32), CREAM, 43, 0),
        "DARKSLAB": masonry(64, (32, 32), SLATE, 44),
        "GRASS": gradient(grass, (0.1, 0.2, 0.1), MOSS, (0.55, 0.62, 0.25)),
        "F_SKY1": np.full((64, 64, 3), 0.3),
        **{f"FWATER{i + 1}": ripples(i, 50, *water) for i in range(4)},
        **{f"LAVA{i + 1}": ripples(i, 60, *lava) for i in range(4)},
    }
