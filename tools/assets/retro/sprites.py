"""The enemies, pick-ups, scenery and weapon."""
from dataclasses import replace

import numpy as np

from . import textures
from .sculpt import Limb, Material, Point, render
from .textures import Array

BRONZE = Material(textures.BRONZE, 0.5)
GOLD = Material(textures.GOLD, 0.6)
ENAMEL = Material(textures.TEAL, 0.45)
IRON = Material((0.22, 0.22, 0.27), 0.25)
STONE = Material(textures.CREAM)
LEATHER = Material((0.42, 0.25, 0.14), 0.08)
EMBER = Material((1, 0.42, 0.06), glows=True)
SPARK = Material((0.2, 0.9, 0.8), glows=True)
JEWELS = {"BKEY": (0.15, 0.4, 1), "YKEY": textures.YELLOW, "RKEY": textures.RED}

# Rotations 6 to 8 are 4 to 2 mirrored.
ROTATIONS = ("{0}1", "{0}2{0}8", "{0}3{0}7", "{0}4{0}6", "{0}5")
DEATH = (0.25, 0.55, 0.8, 1)  # how far it has gone in each frame


def ring(material: Material, centre: Point, radius: float, thickness: float, upright: bool = False) -> list[Limb]:
    offsets = [(radius * np.cos(a), radius * np.sin(a)) for a in np.linspace(0, 2 * np.pi, 17)]
    points = [(centre[0] + a, centre[1] + b * (not upright), centre[2] + b * upright) for a, b in offsets]
    return [Limb(material, a, thickness, b) for a, b in zip(points, points[1:])]


def sentinel(stride: float = 0, aim: float = 0) -> list[Limb]:
    """A bronze guard with a furnace in its chest."""
    limbs = [
        Limb(IRON, (0, 0, 27), 5.5, (0, 0, 36)), Limb(ENAMEL, (-3, 0, 27), 5, (3, 0, 27)),
        Limb(BRONZE, (-3.5, 0, 41), 8.5, (3.5, 0, 41)), Limb(EMBER, (0, -6, 40), 4),
        *ring(GOLD, (0, -8, 40), 4.6, 1.1, True), Limb(BRONZE, (0, -1, 52), 5, (0, -1, 54)),
        Limb(IRON, (-2, -3.6, 53), 2.6, (2, -3.6, 53)), Limb(EMBER, (-2.2, -5.6, 53), 1.1, (2.2, -5.6, 53)),
        Limb(ENAMEL, (0, -3, 59), 1.6, (0, 5, 58), 2.6), Limb(IRON, (0, 8, 38), 4, (0, 9, 50), 2.2),
    ]
    for side in (-1, 1):
        swing = stride * side
        knee, foot = (side * 6.5, -2 - 6 * swing, 15), (side * 7, -9 * swing, 3.5)
        elbow = (side * 16, 2 + 4 * swing - 9 * aim, 34 + 6 * aim)
        hand = (side * (16 - 9 * aim), -3 + 7 * swing - 16 * aim, 24 + 16 * aim)
        limbs += [
            Limb(IRON, (side * 5, 0, 26), 3.4, knee, 2.6), Limb(GOLD, knee, 3.5), Limb(BRONZE, knee, 3, foot, 4),
            Limb(ENAMEL, foot, 3.5, (foot[0], foot[1] - 5, 2.5), 2.5), Limb(ENAMEL, (side * 13, 0, 46), 5.8),
            Limb(GOLD, (side * 14, 0, 49), 2.2, (side * 18, 0, 55), 0.5), Limb(IRON, (side * 14, 0, 44), 2.6, elbow),
            Limb(BRONZE, elbow, 3, hand, 4.2),
        ]
    return limbs + ([Limb(EMBER, (0, -23, 40), 6 * aim ** 2)] if aim > 0.5 else [])


def wasp(flap: float, sting: float = 0) -> list[Limb]:
    """A clockwork one, as large as a dog."""
    tail = (0, 11 - 14 * sting, 26)
    limbs = [
        Limb(BRONZE, (0, 0, 38), 6.5), Limb(IRON, (0, -8, 40), 4.8), Limb(GOLD, (0, 6, 34), 4, tail, 6),
        *ring(IRON, tail, 5.4, 1.2), Limb(IRON, tail, 3, (0, tail[1] - 6 - 6 * sting, 15 + 5 * sting), 0.5),
    ]
    for side in (-1, 1):
        limbs += [
            Limb(EMBER, (side * 2.8, -11, 41), 2.3), Limb(GOLD, (side * 2, -9, 44), 0.7, (side * 6, -14, 51)),
            Limb(ENAMEL, (side * 4, 0, 42), 1, (side * 21, 3, 45 + 9 * flap), 3.8),
            Limb(ENAMEL, (side * 4, 2, 41), 1, (side * 16, 8, 39 + 6 * flap), 2.8),
            Limb(IRON, (side * 4, -3, 34), 1, (side * 8, -8, 27), 0.7),
        ]
    return limbs


def idol(glare: float) -> list[Limb]:
    """A stone post with one eye, which swells before it fires."""
    return [Limb(STONE, (0, 0, 4), 13, (0, 0, 26), 7), *ring(ENAMEL, (0, 0, 13), 11, 2), Limb(BRONZE, (0, 0, 40), 11),
            *ring(GOLD, (0, -8, 40), 7.5, 1.6, True), Limb(EMBER, (0, -8, 40), 4 + 3.5 * glare),
            *(Limb(GOLD, (x, 0, 47), 2.6, (x * 1.9, 0, 60 - abs(x) / 2), 0.5) for x in (-7, 0, 7))]


def colossus(limbs: list[Limb]) -> list[Limb]:
    """A sentinel of twice the size, in iron and gold."""
    def doubled(point: Point) -> Point:
        return 2 * point[0], 2 * point[1], 2 * point[2]

    finishes = {BRONZE: IRON, ENAMEL: GOLD, GOLD: EMBER, IRON: BRONZE}
    return [Limb(finishes.get(limb.material, limb.material), doubled(limb.start), 2 * limb.radius,
                 doubled(limb.end or limb.start), 2 * (limb.end_radius or limb.radius)) for limb in limbs]


def wrecked(limbs: list[Limb], progress: float) -> list[Limb]:
    """Flies apart, and lands as a heap with its fire out."""
    random = np.random.default_rng(5)
    pieces = []
    for limb in limbs:
        push, rest = random.uniform(-9, 9, 2), random.uniform(0, 4)

        def fallen(point: Point) -> Point:
            z = point[2] + (limb.radius * 0.7 + rest - point[2]) * progress ** 2
            return point[0] + push[0] * progress, point[1] + push[1] * progress, z

        material = IRON if limb.material.glows and progress == 1 else limb.material
        pieces.append(replace(limb, material=material, start=fallen(limb.start), end=fallen(limb.end or limb.start)))
    return pieces + (burst(EMBER, 26 * progress, 38 - 14 * progress, 3) if progress < 1 else [])


def burst(material: Material, radius: float, height: float, seed: int) -> list[Limb]:
    offsets = np.random.default_rng(seed).normal(0, radius / 2.4, (14, 2))
    return [Limb(material, (x, -14, height + z), max(3.6 - np.hypot(x, z) / 4, 0.9)) for x, z in offsets]


def set_alight(picture: Array, size: int, reach: float, frame: int) -> Array:
    """Puts a flame in the square at the top of a picture, behind what is there. `reach` is in 32nds of the square."""
    x, y = (axis * 32 / size for axis in textures.grid(size, size))
    flicker = np.roll(textures.noise(size, size, 9, 7, 0.5), -size // 4 * frame, 0)
    heat = y / 30 - ((x - 16) / reach) ** 2 + 0.2 * flicker - 0.15
    flame = textures.gradient(heat, (0.8, 0.15, 0.03), (1, 0.5, 0.06), (1, 0.85, 0.3), (1, 1, 0.8))
    burning = (heat > 0.05) & (picture[:size, :, 3] == 0)
    picture[:size][burning] = np.dstack([flame, np.ones_like(heat)])[burning]
    return picture


def brazier(frame: int) -> Array:
    limbs = [Limb(IRON, (0, 0, 27), 6), *ring(GOLD, (0, 0, 33), 10, 1.6), *ring(BRONZE, (0, 0, 30), 8, 2.4)]
    limbs += [Limb(BRONZE, (x * 0.3, y * 0.3, 26), 1.8, (x, y, 1.5), 1.3) for x, y in ((-10, 3), (10, 3), (0, -10))]
    return set_alight(render(limbs, 32, 64), 32, 9.5, frame)


def lamp(frame: int | None) -> Array:
    """The great lamp: cold, or with a frame of its flame."""
    limbs = [Limb(BRONZE, (0, 0, 2), 16, (0, 0, 26), 6), Limb(IRON, (-12, 0, 40), 12, (12, 0, 40))]
    for i, material in enumerate((BRONZE, ENAMEL, BRONZE, GOLD)):
        limbs += ring(material, (0, 0, 30 + 7 * i), 14 + 8 * i, 4.5)
    picture = render(limbs, 96, 152)
    return picture if frame is None else set_alight(picture, 96, 13, frame)


def cypress() -> Array:
    random = np.random.default_rng(8)
    limbs = [Limb(LEATHER, (0, 0, 0), 4, (0, 0, 40), 2.5)]
    for up, turn, tone in random.uniform(0, 1, (420, 3)):
        reach = 17 * np.sin(np.pi * (0.06 + 0.94 * up) ** 0.6)
        x, y = reach * np.cos(turn * np.pi), -reach * np.sin(turn * np.pi)
        leaf = Material(np.array((0.22, 0.40, 0.17)) * (0.75 + 0.4 * tone - x / 55))
        limbs.append(Limb(leaf, (x, y, 22 + up * 104), 3.2, (x * 1.05, y, 29 + up * 104), 1))
    return render(limbs, 48, 136)


def urn() -> Array:
    limbs = [Limb(ENAMEL, (0, 0, 5), 5, (0, 0, 19), 11), Limb(ENAMEL, (0, 0, 26), 5, (0, 0, 31), 4.5)]
    limbs += ring(GOLD, (0, 0, 35), 5.5, 1.6) + ring(GOLD, (0, 0, 19), 10.6, 1) + ring(STONE, (0, 0, 1.5), 6, 2)
    return render(limbs, 28, 40)


def pick_ups() -> dict[str, Array]:
    flask = [Limb(Material((0.85, 0.1, 0.14), 0.9), (0, 0, 7), 7), Limb(STONE, (0, 0, 13), 2.4, (0, 0, 17)),
             *ring(GOLD, (0, 0, 14), 2.6, 1), Limb(LEATHER, (0, 0, 19), 2)]
    cells = [limb for x in (-6, 0, 6) for limb in (
        Limb(SPARK, (x, 0, 4), 2.6, (x, 0, 12)), Limb(BRONZE, (x, 0, 2), 3.1), Limb(GOLD, (x, 0, 14), 2.9))]
    pictures = {"FLSKA0": render(flask, 16, 22), "CELLA0": render(cells, 20, 18)}
    for i, frame in enumerate("ABCDEF"):
        for name, colour in JEWELS.items():
            key = [*ring(GOLD, (0, 0, 31), 5.5, 1.6, True), Limb(Material(colour, glows=True), (0, 0, 31), 4.2),
                   Limb(GOLD, (0, 0, 25), 1.5, (0, 0, 10)), *(Limb(GOLD, (0, 0, z), 1.3, (5, 0, z)) for z in (11, 15))]
            pictures[f"{name}{frame}0"] = render(key, 20, 40, i * np.pi / 3)
        angles = (np.arange(8) + i / 6) * np.pi / 4
        rays = [Limb(GOLD, (0, 0, 26), 3.4, (14 * np.cos(a), 0, 26 + 14 * np.sin(a)), 0.6) for a in angles]
        pictures[f"SUNS{frame}0"] = render([*rays, Limb(EMBER, (0, -2, 26), 7)], 32, 42)
    return pictures


def all_sprites() -> dict[str, Array]:
    """By lump name. Enemies walk in frames A to D, attack in E and F, and die in G to J."""
    poses = {
        "SENT": [sentinel(stride) for stride in (1, 0, -1, 0)] + [sentinel(0, 0.7), sentinel(0, 1)],
        "WASP": [wasp(flap) for flap in (1, 0, -1, 0)] + [wasp(1, 0.4), wasp(-1, 1)],
    }
    sprites = {"TREEA0": cypress(), "URNSA0": urn(), **pick_ups()}
    for name, frames in poses.items():
        for frame, limbs in zip("ABCDEF", frames):
            for i, rotation in enumerate(ROTATIONS):
                sprites[name + rotation.format(frame)] = render(limbs, 64, 64, -i * np.pi / 4)
        for frame, progress in zip("GHIJ", DEATH):
            sprites[f"{name}{frame}0"] = render(wrecked(frames[1], progress), 64, 64)
    # These two always face the player, so one view of them is enough.
    ruins = [wrecked(idol(0), progress) for progress in DEATH]
    for frame, limbs in zip("ABCDEFGHIJ", [idol(0)] * 4 + [idol(0.4), idol(1)] + ruins):
        sprites[f"IDOL{frame}0"] = render(limbs, 64, 64)
    ruins = [wrecked(sentinel(), progress) for progress in DEATH]
    for frame, limbs in zip("ABCDEFGHIJ", poses["SENT"] + ruins):
        sprites[f"COLO{frame}0"] = render(colossus(limbs), 128, 128)
    sprites["LAMPE0"] = lamp(None)
    for i, frame in enumerate("ABCD"):
        sprites[f"LAMP{frame}0"] = lamp(i)
        sprites[f"FIRE{frame}0"] = brazier(i)
        sprites[f"BOLT{frame}0"] = render([Limb(EMBER, (0, -20, 10), 5.5), *burst(EMBER, 8, 10, i)], 24, 20)
        sprites[f"PUFF{frame}0"] = render(burst(SPARK, 3 + 3 * i, 12, 9)[:14 - 3 * i], 28, 24)
    return sprites


def weapon(is_firing: bool) -> Array:
    """A brass spark gun in a gloved hand, seen from behind and above."""
    limbs = [Limb(LEATHER, (26, -80, -26), 22, (8, -38, -16), 17), Limb(IRON, (0, -40, 0), 16, (0, 84, 0), 6),
             Limb(BRONZE, (0, -42, 3), 18, (0, -8, 3), 15), Limb(SPARK, (0, -30, 17), 5.5, (0, -8, 15), 4.5),
             Limb(GOLD, (0, 80, 6), 1.6, (0, 80, 13), 1)]
    for side in (-1, 1):
        limbs.append(Limb(ENAMEL, (side * 17, -34, -2), 8, (side * 8, 66, -1), 3.2))
        limbs += [Limb(LEATHER, (side * 17, y, -14), 7, (side * 22, y + 4, -5), 5.5) for y in (-40, -27, -14)]
    for y, radius in ((-20, 17), (14, 12.5), (32, 11), (50, 9.5), (80, 7)):
        limbs += ring(GOLD, (0, y, 2 * (y < 0)), radius, 2.1, True)
    limbs += [limb for y, radius in ((23, 11), (41, 9.5)) for limb in ring(SPARK, (0, y, 0), radius, 1.5, True)]
    if is_firing:
        spikes = [(22 * np.cos(a), 100, 20 * np.sin(a)) for a in np.linspace(0, 2 * np.pi, 10)]
        limbs += [Limb(SPARK, (0, 100, 0), 10, tip, 1) for tip in spikes]
    return render(limbs, 112, 112, 0.06, 0.55, -30)
