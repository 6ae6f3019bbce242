"""Turns a sketch of a place into its layers of tiles."""
import math
import random
from typing import Callable

from . import terrain
from .tiled import Map

Cell = tuple[int, int]
Region = Callable[[float, float], bool]


def oval(cx: float, cy: float, rx: float, ry: float) -> Region:
    return lambda x, y: ((x - cx) / rx) ** 2 + ((y - cy) / ry) ** 2 <= 1


def box(left: float, top: float, right: float, bottom: float) -> Region:
    return lambda x, y: left <= x <= right and top <= y <= bottom


def trail(radius: float, *points: tuple[float, float]) -> Region:
    def near(x: float, y: float) -> bool:
        for (ax, ay), (bx, by) in zip(points, points[1:]):
            along = min(max(((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2), 0), 1)
            if math.hypot(ax + (bx - ax) * along - x, ay + (by - ay) * along - y) <= radius:
                return True
        return False

    return near


def union(*regions: Region) -> Region:
    return lambda x, y: any(region(x, y) for region in regions)


def _corners(region: Region, cell: Cell) -> int:
    return sum(region(cell[0] + bit % 2, cell[1] + bit // 2) << bit for bit in range(4))


def _edged(place: Map, region: Region, first: int, fills: list[int], dice: random.Random) -> dict[Cell, int]:
    corners = {cell: _corners(region, cell) for cell in place.cells}
    return {
        cell: 1 + (dice.choice(fills) if bits == 15 and fills else first + bits)
        for cell, bits in corners.items()
        if bits
    }


def outdoors(
    place: Map, clearing: Region, path: Region, water: Region, plaza: Region, bridges: list[Cell], trees: list[str]
) -> None:
    """Whatever is outside the clearing and the water is wood that cannot be entered. A bridge is its far cells."""
    dice = random.Random(place.width)
    lush = {(x, y): math.sin(x * 0.7 + math.sin(y * 0.5) * 2) + math.sin(y * 0.8) > 1 for x, y in place.cells}
    place.layer(
        "Grass",
        {
            cell: 1 + (
                terrain.FLOWERS + dice.randrange(6)
                if dice.random() < (0.4 if lush[cell] else 0.015)
                else dice.choice((0, 0, 0, 1, 2, 3, 4, 5))
            )
            for cell in place.cells
        },
    )
    is_open = union(clearing, water)
    place.layer("Thicket", _edged(place, lambda x, y: not is_open(x, y), terrain.THICKET, [], dice))
    paths = _edged(place, path, terrain.PATH, [terrain.PATH_FILL + i for i in range(8)], dice)
    place.layer("Paths", paths)
    place.layer("Plaza", _edged(place, plaza, terrain.PLAZA, [], dice))
    wet = _edged(place, water, terrain.WATER, [terrain.WATER + 15, terrain.WATER_FILL], dice)
    planks = {(x, y + part): 1 + terrain.BRIDGE + part for x, y in bridges for part in (0, 1)}
    place.layer("Water", {cell: gid for cell, gid in wet.items() if cell not in planks})
    place.layer("Water under bridges", {cell: gid for cell, gid in wet.items() if cell in planks}, solid=False)
    place.layer("Bridges", planks)
    wood = {cell for cell in place.cells if _corners(is_open, cell) == 0}
    place.layer("Walls", dict.fromkeys(wood, 1 + terrain.THICKET + 15), visible=False, solid=True)
    for x, y in place.cells:
        hides_the_way = any(clearing(x + 0.5, y - rise) and path(x + 0.5, y - rise) for rise in (0, 1, 2))
        if (x, y) in place.standing:
            continue
        if (x, y) in wood:
            if y % 2 == 0 and (x + y // 2) % 2 == 0 and not hides_the_way:
                place.stand(dice.choice(trees), (x, y))
            elif any(_corners(is_open, (x + dx, y + dy)) for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))):
                place.stand("bush" if dice.random() < 0.9 else "rock", (x, y))
        elif (x, y) in wet and (x, y) not in planks and (x, y) not in paths and dice.random() < 0.11:
            place.stand("lily" if _corners(water, (x, y)) == 15 else "reeds", (x, y))
        elif (x, y) not in wet and (x, y) not in paths and _corners(is_open, (x, y)) != 15 and dice.random() < 0.08:
            place.stand("toadstool", (x, y))


def indoors(place: Map, floor: Region, first: int, rugs: list[tuple[int, int, int, int]]) -> None:
    """Walls show a face two cells high above the floor. Rugs are left, top, right and bottom."""
    dice = random.Random(place.height)

    def is_open(x: int, y: int) -> bool:
        return floor(x, y) or floor(x, y + 1) or floor(x, y + 2)

    floors, walls = {}, {}
    for x, y in place.cells:
        if floor(x, y):
            floors[x, y] = (
                1
                + first
                + (
                    terrain.FLOOR + dice.choice((0, 0, 0, 3, 5, *range(8)))
                    if floor(x, y - 1)
                    else terrain.FLOOR_IN_SHADE
                )
            )
        elif is_open(x, y):
            walls[x, y] = 1 + first + (terrain.FACE_FOOT if floor(x, y + 1) else terrain.FACE_TOP) + (x % 5 == 2)
        else:
            walls[x, y] = (
                1
                + first
                + sum(is_open(x + dx, y + dy) << bit for bit, (dx, dy) in enumerate(((0, -1), (1, 0), (0, 1), (-1, 0))))
            )
    place.layer("Floor", floors)
    place.layer(
        "Rugs",
        {
            (x, y): 1 + terrain.RUG + (x > left) + (x == right) + 3 * ((y > top) + (y == bottom))
            for left, top, right, bottom in rugs
            for x in range(left, right + 1)
            for y in range(top, bottom + 1)
        },
    )
    place.layer("Walls", walls, solid=True)
