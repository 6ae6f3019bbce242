"""Builds flat-shaded models from convex pieces, and saves them as OBJ files with vertex colours."""
from contextlib import contextmanager
from enum import IntEnum
from pathlib import Path
from typing import Iterator, NamedTuple, Sequence, Union

import numpy as np

from .paint import Color, Field

Vector = Union[Sequence[float], Field]


class Tile(IntEnum):
    """The tiles of fittings.png, four to a row."""
    PLAIN = 0
    EDGED = 1
    PANEL = 2
    VENT = 3
    HAZARD = 4
    GLOW = 5
    SCREEN = 6
    ROUGH = 7


class Finish(NamedTuple):
    color: Color
    tile: Tile = Tile.EDGED


def glowing(color: Color) -> Finish:
    return Finish(color, Tile.GLOW)


def _unit(vector: Field) -> Field:
    return np.asarray(vector / max(float(np.linalg.norm(vector)), 1e-9))


def _normal(points: Field) -> Field:
    return np.asarray(np.cross(points, np.roll(points, -1, 0)).sum(axis=0))


def _numbers(values: Vector) -> str:
    return " ".join(f"{round(value, 3) + 0:g}" for value in values)


class Model:
    """Y is up and the front is +Z."""

    def __init__(self) -> None:
        self.matrix: Field = np.eye(4)
        self.positions: dict[str, int] = {}
        self.coordinates: dict[str, int] = {}
        self.lines: list[str] = []
        self.is_glowing = False

    @contextmanager
    def placed(self, at: Vector = (0, 0, 0), yaw: float = 0, pitch: float = 0, roll: float = 0,
               scale: Vector = (1, 1, 1)) -> Iterator[None]:
        """Angles are in degrees."""
        before, local = self.matrix, np.diag([*scale, 1.0])
        for degrees, (i, j) in ((roll, (0, 1)), (pitch, (1, 2)), (yaw, (2, 0))):
            turn, cos, sin = np.eye(4), np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
            turn[i, i], turn[i, j], turn[j, i], turn[j, j] = cos, -sin, sin, cos
            local = turn @ local
        local[:3, 3] = at
        self.matrix = before @ local
        yield
        self.matrix = before

    def mirrored(self) -> Iterator[int]:
        """Runs a loop's body twice, the second time reflected in X."""
        for side in (1, -1):
            with self.placed(scale=(side, 1, 1)):
                yield side

    def around(self, count: int, start: float = 0) -> Iterator[int]:
        """Runs a loop's body at even turns about Y."""
        for i in range(count):
            with self.placed(yaw=start + 360 * i / count):
                yield i

    def _transform(self, points: Vector) -> Field:
        return np.asarray(np.asarray(points) @ self.matrix[:3, :3].T + self.matrix[:3, 3])

    def part(self, motion: str, pivot: Vector = (0, 0, 0), amount: float = 0, phase: float = 0,
             is_child: bool = False) -> None:
        """Starts a part that the game moves about a pivot. A child moves with the part before it too."""
        self.lines += [f"o {motion}_{len(self.lines)}",
                       f"#joint {motion} {_numbers([*self._transform(pivot), amount, phase, is_child])}"]

    def polygon(self, points: Sequence[Vector], color: Color, coordinates: Sequence[tuple[float, float]]) -> None:
        corners = []
        for point, (u, v) in zip(points, coordinates):
            position = self.positions.setdefault(f"v {_numbers([*self._transform(point), *color])}",
                                                 len(self.positions) + 1)
            coordinate = self.coordinates.setdefault(f"vt {_numbers((u, 1 - v))}", len(self.coordinates) + 1)
            corners.append(f"{position}/{coordinate}")
        self.lines.append("f " + " ".join(corners[::-1] if np.linalg.det(self.matrix) < 0 else corners))

    def face(self, corners: Sequence[Vector], finish: Finish, inside: Vector) -> None:
        """A face turned away from `inside`, with its tile stretched over it."""
        points = np.asarray(corners, dtype=np.float64)
        if np.linalg.norm(_normal(points)) < 1e-7:
            return
        if _normal(points) @ (points.mean(axis=0) - np.asarray(inside)) < 0:
            points = points[::-1]
        normal = _unit(_normal(points))
        edges = [_unit(edge) for edge in np.roll(points, -1, 0) - points if np.any(edge)]
        across = max(edges, key=lambda edge: float(np.cross((0, 1, -0.1), normal) @ edge))
        flat = np.column_stack([points @ across, points @ np.cross(across, normal)])
        flat = (flat - flat.min(axis=0)) / np.ptp(flat, axis=0)
        if self.is_glowing != (finish.tile == Tile.GLOW):
            self.is_glowing = not self.is_glowing
            self.lines.append("usemtl glow" if self.is_glowing else "usemtl metal")
        flat = np.round(flat, 1) * 0.94 + 0.03  # clear of the next tile
        self.polygon(list(points), finish.color,
                     [((finish.tile % 4 + u) / 4, (finish.tile // 4 + v) / 2) for u, v in flat])

    def loft(self, rings: Sequence[Sequence[Vector]], finish: Finish, has_ends: bool = True) -> None:
        """Joins convex outlines that have the same number of points."""
        for a, b in zip(rings, rings[1:]):
            inside = np.mean(np.asarray([*a, *b]), axis=0)
            for i in range(len(a)):
                self.face([a[i - 1], a[i], b[i], b[i - 1]], finish, inside)
        for end, other in ((rings[0], rings[-1]), (rings[-1], rings[0])) if has_ends else ():
            self.face(end, finish, np.mean(np.asarray(other), axis=0))

    def hull(self, sections: Sequence[tuple[float, float, float, float]], finish: Finish, cut: float = 0.25,
             x: float = 0) -> None:
        """A body along Z through sections of (z, y, width, height), whose corners are cut by that share."""
        rings = []
        for z, y, width, height in sections:
            w, h, c = width / 2, height / 2, min(width, height) * cut
            half = [(w - c, h), (w, h - c), (w, c - h), (w - c, -h)] if cut else [(w, h), (w, -h)]
            rings.append([(x + dx, y + dy, z) for dx, dy in half + [(-dx, -dy) for dx, dy in half]])
        self.loft(rings, finish)

    def box(self, center: Vector, size: Vector, finish: Finish, cut: float = 0) -> None:
        self.hull([(center[2] + side * size[2] / 2, center[1], size[0], size[1]) for side in (-1, 1)], finish, cut,
                  center[0])

    def block(self, center: Vector, size: Vector, finish: Finish, bevel: float) -> None:
        """A box with all its edges bevelled."""
        (x, y, z), (width, height, depth) = center, size
        self.hull([(z + side * (depth / 2 - inset), y, width - 2 * (bevel - inset), height - 2 * (bevel - inset))
                   for side, inset in ((-1, 0), (-1, bevel), (1, bevel), (1, 0))],
                  finish, bevel / min(width, height), x)

    def lathe(self, profile: Sequence[tuple[float, float]], finish: Finish, sides: int = 8,
              has_ends: bool = True) -> None:
        """Turns (radius, y) points about Y."""
        angles = (np.arange(sides) + 0.5) * 2 * np.pi / sides
        self.loft([[(r * np.sin(a), y, r * np.cos(a)) for a in angles] for r, y in profile], finish, has_ends)

    def rod(self, start: Vector, end: Vector, radius: float, finish: Finish, taper: float = 1, sides: int = 6,
            has_ends: bool = True) -> None:
        x, y, z = np.subtract(end, start)
        with self.placed(start, np.degrees(np.arctan2(x, z)), np.degrees(np.arctan2(np.hypot(x, z), y))):
            self.lathe([(radius, 0), (radius * taper, float(np.linalg.norm((x, y, z))))], finish, sides, has_ends)

    def plate(self, center: Vector, width: float, height: float, finish: Finish) -> None:
        """One face, looking along +Z."""
        x, y, z = center
        self.face([(x + dx * width / 2, y + dy * height / 2, z) for dx, dy in ((-1, -1), (1, -1), (1, 1), (-1, 1))],
                  finish, (x, y, z - 1))

    def save(self, path: Path) -> None:
        path.write_text("\n".join([*self.positions, *self.coordinates, *self.lines]) + "\n")
