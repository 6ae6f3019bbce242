"""Ground tiles. Those with edges are numbered by their corners: 1 and 2 along the top, 4 and 8 along the bottom."""
import random

import numpy as np

from . import paint as p
from .paint import Art, Color, Mask, grown, shifted

SIZE = 16
PAD = 8
WATER_FRAMES = 4

# Where each run of tiles begins in the sheet, which is 16 wide.
GRASS, FLOWERS, BRIDGE, PATH, THICKET, PLAZA, WATER = 0, 6, 12, 16, 32, 48, 64
PATH_FILL, WATER_FILL, CRYPT, HOUSE, RUG = 128, 136, 144, 176, 208
# After CRYPT or HOUSE, whose first 16 are the tops of walls.
FLOOR, FACE_TOP, FACE_FOOT, FLOOR_IN_SHADE = 16, 24, 26, 28


def _canvas(corners: int, roughness: float) -> tuple[Art, Mask]:
    """A tile with room around it, and the part inside the terrain."""
    art = Art(SIZE + 2 * PAD, SIZE + 2 * PAD)
    u, v = (np.clip((axis + 0.5 - PAD - 2) / (SIZE - 4), 0, 1) for axis in (art.x, art.y))
    weights = [(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v]
    field = sum(weight * (corners >> bit & 1) for bit, weight in enumerate(weights))
    x, y = art.x * np.pi / 8, art.y * np.pi / 8
    return (
        art,
        field + roughness * (np.sin(2 * x + 1) + np.sin(2 * y) + np.sin(x + y) + 0.7 * np.sin(3 * y - 3 * x)) > 0.47,
    )


def _cut(art: Art) -> Art:
    return art.crop(PAD, PAD, SIZE, SIZE)


def grass(variant: int) -> Art:
    art, dice = Art(SIZE, SIZE, p.GRASS), random.Random(variant)
    tufts = ["l.l .l.", "..l l.l l..", ".L. LlL", "L.L", "l...l .l.l. .l.l."]
    for i in range((0, 1, 1, 2, 2, 3)[variant % 6]):
        art.stamp(dice.randrange(11), i * 5 + dice.randrange(3), tufts[(variant + i) % 5], {"l": p.LEAF, "L": p.LIME})
    return art


def flowers(variant: int) -> Art:
    art = Art(SIZE, SIZE, p.GRASS)
    petal = (p.WHITE, p.PINK, p.YELLOW)[variant // 2]
    for x, y in (((2, 2), (10, 8)), ((9, 1), (2, 7), (11, 10)))[variant % 2]:
        art.stamp(x, y, ".p. pcp .p. lf. .l.", {"p": petal, "c": p.AMBER, "l": p.LEAF, "f": p.FERN})
    return art


def path(corners: int, variant: int = 0) -> Art:
    art, inside = _canvas(corners, 0.035)
    art.fill(grown(inside), p.LEAF).fill(inside, p.SAND).fill(inside & ~shifted(inside, 0, 1), p.TAN)
    art.fill(inside & ~shifted(inside, 0, -1), p.CREAM)
    dice = random.Random(corners * 8 + variant)
    for _ in range(variant % 4 if corners == 15 else 1):
        x, y = PAD + dice.randrange(13), PAD + dice.randrange(13)
        if inside[y - 1:y + 4, x - 1:x + 4].all():
            art.stamp(x, y, dice.choice(["cc tt", "t", ".c. ttt", "cc", "tt"]), {"c": p.CREAM, "t": p.TAN})
    return _cut(art)


def thicket(corners: int) -> Art:
    art, inside = _canvas(corners, 0.07)
    art.fill(grown(inside) & ((art.x + art.y) % 2 == 0), p.LEAF).fill(inside, p.LEAF)
    for x, y in ((2, 3), (10, 10)):
        if inside[PAD + y, PAD + x]:
            art.stamp(PAD + x, PAD + y, "f.f .f.", {"f": p.FERN})
    return _cut(art)


def plaza(corners: int) -> Art:
    art, inside = _canvas(corners, 0.02)
    stones = [(3, 3), (11, 2), (7, 8), (15, 8), (2, 13), (10, 13)]
    distances = np.array([np.hypot((art.x - x + 8) % 16 - 8, ((art.y - y + 8) % 16 - 8) * 1.3) for x, y in stones])
    nearest = np.sort(distances, axis=0)
    joint = nearest[1] - nearest[0] < 0.95
    art.fill(inside, p.MIST).fill(inside & shifted(joint, 0, 1) & (distances.argmin(axis=0) % 2 == 0), p.CLOUD)
    art.fill(inside & joint, p.STONE).fill(grown(inside) & ~inside, p.STONE)
    return _cut(art.fill(shifted(inside, 0, 2) & ~grown(inside), p.LEAF))


def water(corners: int, frame: int, variant: int = 0) -> Art:
    art, inside = _canvas(corners, 0.025)
    surface = inside & shifted(inside, 0, 4)
    art.fill(grown(inside), p.FERN).fill(inside, p.WOOD).fill(inside & ~shifted(inside, 0, 2), p.TAN)
    art.fill(inside & ~surface & (art.x % 4 == 0) & shifted(inside, 0, 1), p.WOOD).fill(surface, p.BLUE)
    reach = [grown(~surface)]
    for _ in range(3):
        reach.append(grown(reach[-1]))
    art.fill(surface & reach[2 + frame // 2], p.SKY)
    lapping = np.sin((art.x + art.y) * np.pi / 8 + frame * np.pi / 2) > 0.2
    art.fill(surface & (reach[0] | (reach[1] & lapping)), p.FOAM)
    if corners == 15:
        ripples = ["..ss..", ".s..s. s....s", ".sffs. s....s", "..ss.. ......"]
        for i, (x, y) in enumerate((((1, 3), (9, 11)), ((7, 5),))[variant]):
            art.stamp(PAD + x, PAD + y, ripples[(frame + 2 * i + variant) % 4], {"s": p.SKY, "f": p.FOAM})
    return _cut(art)


def bridge(part: int) -> Art:
    """The far half of a bridge that runs east to west, then the near half."""
    art = Art(SIZE, SIZE, p.TAN)
    art.fill(art.x % 4 == 3, p.WOOD).fill((art.x % 4 == 0) & ((art.y + art.x) % 7 < 4), p.SAND)
    rail = 0 if part == 0 else 11
    art.rect(0, rail, SIZE, 5, p.BARK).rect(0, rail + 1, SIZE, 1, p.SAND).rect(0, rail + 2, SIZE, 1, p.WOOD)
    return art.rect(6, rail, 4, 5, p.BARK).rect(7, rail, 2, 4, p.TAN).rect(7, rail, 2, 1, p.CREAM)


def wall_top(open_sides: int, rim: tuple[Color, Color, Color]) -> Art:
    """The sides are 1 up, 2 right, 4 down and 8 left."""
    art = Art(SIZE, SIZE, p.INK)
    depth = np.full((SIZE, SIZE), SIZE)
    for bit, distance in enumerate((art.y, 15 - art.x, 15 - art.y, art.x)):
        if open_sides >> bit & 1:
            depth = np.minimum(depth, distance)
    art.fill(depth < 6, rim[0]).fill(depth < 5, rim[1]).fill(depth == 1, rim[2]).fill(depth == 0, rim[0])
    return art.fill(
        (depth < 5) & np.where((depth == art.y) | (depth == 15 - art.y), art.x % 8 == 7, art.y % 8 == 7), rim[0]
    )


def bricks(art: Art, mask: Mask, ramp: p.Ramp, seed: int = 0) -> Art:
    across = art.x + art.y // 4 % 2 * 4
    worn = (across // 8 * 5 + art.y // 4 * 3 + seed) % 4 == 0
    art.fill(mask, ramp[1]).fill(mask & (art.y % 4 == 0) & (across % 8 < 5) & ~worn, ramp[2])
    return art.fill(mask & ((art.y % 4 == 3) | (across % 8 == 7)), ramp[0])


def crypt_floor(variant: int) -> Art:
    art = Art(SIZE, SIZE, p.SLATE)
    art.rect(0, 15, 16, 1, p.NIGHT).rect(15, 0, 1, 16, p.NIGHT).rect(0, 0, 5, 1, p.STONE).rect(0, 0, 1, 3, p.STONE)
    if variant % 4 == 1:
        art.rect(7, 0, 1, 16, p.NIGHT).rect(0, 7, 16, 1, p.NIGHT).rect(8, 8, 3, 1, p.STONE)
    marks = {2: "n.... .nn.. ...n. ..n.n ..n..", 4: "..ff. .fFff ffff. .f...", 6: "ss... nn... ...s. ...n.", 7: "s n"}
    return art.stamp(
        9 - variant, 3 + variant % 3 * 2, marks.get(variant, ""), {"n": p.NIGHT, "s": p.STONE, "f": p.FERN, "F": p.LEAF}
    )


def crypt_face(is_foot: bool, variant: int) -> Art:
    art = Art(SIZE, SIZE)
    bricks(art, art.x >= 0, (p.SLATE, p.STONE, p.MIST), variant)
    if is_foot:
        bricks(art, art.y >= 12, (p.INK, p.NIGHT, p.SLATE))
    else:
        bricks(art, art.y < 4, (p.NIGHT, p.SLATE, p.SLATE))
    moss = "fFFff. .fFf.. .f.F.. .F.f.. .f...." if variant and not is_foot else ""
    return art.stamp(5, 4, moss, {"f": p.FERN, "F": p.LEAF})


def house_floor(variant: int) -> Art:
    art = Art(SIZE, SIZE, p.TAN)
    art.fill(art.y % 4 == 3, p.WOOD).rect(variant * 5 % 16, variant % 4 * 4, 1, 4, p.WOOD)
    return art.rect((variant * 7 + 3) % 11, (variant + 2) % 4 * 4, 5, 1, p.SAND)


def house_face(is_foot: bool, variant: int) -> Art:
    art = Art(SIZE, SIZE, p.CREAM)
    if is_foot:
        art.rect(0, 5, 16, 11, p.WOOD).fill((art.x % 4 == 0) & (art.y > 5), p.BARK).rect(0, 5, 16, 1, p.TAN)
        return art.rect(0, 14, 16, 2, p.BARK)
    art.rect(0, 0, 16, 3, p.SAND)
    if variant:
        art.rect(2, 4, 12, 12, p.WOOD).rect(3, 5, 10, 9, p.SKY).fill(art.polygon((4, 11), (10, 5)), p.FOAM)
        art.rect(7, 5, 2, 9, p.WOOD).rect(3, 9, 10, 1, p.WOOD)
    return art


def rug() -> list[Art]:
    """Nine slices."""
    art = Art(48, 48)
    depth = np.minimum(np.minimum(art.x, 47 - art.x), np.minimum(art.y, 47 - art.y))
    art.fill(depth >= 2, p.WINE).fill(depth == 4, p.AMBER).fill(depth >= 7, p.RED)
    art.fill((depth >= 9) & (abs(art.x % 16 - 7.5) + abs(art.y % 16 - 7.5) == 4), p.WINE)
    return [art.crop(i % 3 * SIZE, i // 3 * SIZE, SIZE, SIZE) for i in range(9)]


def tiles() -> list[Art]:
    result = [Art(SIZE, SIZE)] * (RUG + 16)

    def put(first: int, run: list[Art]) -> None:
        result[first:first + len(run)] = run

    put(GRASS, [grass(i) for i in range(6)] + [flowers(i) for i in range(6)] + [bridge(0), bridge(1)])
    put(PATH, [path(corners) for corners in range(16)])
    put(THICKET, [thicket(corners) for corners in range(16)])
    put(PLAZA, [plaza(corners) for corners in range(16)])
    put(WATER, [water(corners, frame) for frame in range(WATER_FRAMES) for corners in range(16)])
    put(PATH_FILL, [path(15, i) for i in range(8)] + [water(15, frame, 1) for frame in range(WATER_FRAMES)])
    for first, rim, floor, face in (
        (CRYPT, (p.NIGHT, p.STONE, p.MIST), crypt_floor, crypt_face),
        (HOUSE, (p.BARK, p.WOOD, p.TAN), house_floor, house_face),
    ):
        put(first, [wall_top(sides, rim) for sides in range(16)] + [floor(i) for i in range(8)])
        put(first + FACE_TOP, [face(i >= 2, i % 2) for i in range(4)] + [floor(0).paste(Art(SIZE, 5, p.SHADOW), 0, 0)])
    put(RUG, rug())
    return result
