"""Builds flat-shaded models from convex pieces, and saves them as binary glTF with vertex colours."""
from contextlib import contextmanager
from enum import IntEnum
from pathlib import Path
from typing import Any, Iterator, NamedTuple, Optional, Sequence, Union

import numpy as np

from ..common.gltf import Glb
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


class Part:
    """A node. Its polygons are rows of position, texture coordinate and sRGB colour, kept by whether they glow."""

    def __init__(self, name: str, pivot: Field, is_child: bool) -> None:
        self.name, self.pivot, self.is_child = name, pivot.round(3), is_child
        self.polygons: dict[bool, list[Field]] = {}

    def primitive(self, glb: Glb, is_glowing: bool, is_textured: bool) -> dict[str, Any]:
        indices: list[int] = []
        normals: list[Field] = []
        for polygon in self.polygons[is_glowing]:
            indices += [len(normals) + corner for i in range(2, len(polygon)) for corner in (0, i - 1, i)]
            normal = _normal(polygon[:, :3] - polygon[0, :3])
            normals += [_unit(normal) if np.linalg.norm(normal) > 1e-9 else np.array([0.0, 1, 0])] * len(polygon)
        rows = np.vstack(self.polygons[is_glowing])
        color = np.clip(rows[:, 5:], 0, 1)
        linear = np.where(color < 0.04045, color / 12.92, ((color + 0.055) / 1.055) ** 2.4)
        attributes = {"POSITION": glb.accessor(rows[:, :3] - self.pivot), "NORMAL": glb.accessor(normals),
                      "COLOR_0": glb.accessor(np.column_stack([linear, np.ones(len(rows))]) * 65535 + 0.5, "<u2", True)}
        if is_textured:
            attributes["TEXCOORD_0"] = glb.accessor(rows[:, 3:5] * 65535 + 0.5, "<u2", True)
        return {"attributes": attributes, "indices": glb.accessor(indices, "<u2"), "material": int(is_glowing)}


class Model:
    """Y is up and the front is +Z."""

    def __init__(self) -> None:
        self.matrix: Field = np.eye(4)
        self.parts = [Part("fixed", np.zeros(3), False)]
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
        self.parts.append(Part(f"{motion} {amount:g} {phase:g}", self._transform(pivot), is_child))

    def polygon(self, points: Sequence[Vector], color: Color, coordinates: Sequence[tuple[float, float]]) -> None:
        rows = np.column_stack([self._transform(np.asarray(points)), coordinates, [color] * len(points)]).round(3)
        polygons = self.parts[-1].polygons.setdefault(self.is_glowing, [])
        polygons.append(rows[::-1] if np.linalg.det(self.matrix) < 0 else rows)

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
        self.is_glowing = finish.tile == Tile.GLOW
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

    def export(self, texture: Optional[str]) -> Glb:
        glb = Glb()
        parts = [part for part in self.parts if part.polygons]
        nodes: list[dict[str, Any]] = []
        roots = []
        for i, part in enumerate(parts):
            offset = part.pivot - parts[i - 1].pivot if part.is_child else part.pivot
            nodes.append({"name": part.name, "mesh": i, "translation": offset.round(3).tolist()})
            if part.is_child:
                nodes[i - 1]["children"] = [i]
            else:
                roots.append(i)
        surface: dict[str, Any] = {"metallicFactor": 0, "roughnessFactor": 0.8}
        if texture:
            surface["baseColorTexture"] = {"index": 0}
            glb.document |= {"images": [{"uri": texture}], "textures": [{"source": 0}]}
        glb.document |= {
            "scene": 0, "scenes": [{"nodes": roots}], "nodes": nodes, "extensionsUsed": ["KHR_materials_unlit"],
            "materials": [{"name": "lit", "pbrMetallicRoughness": surface},
                          {"name": "glow", "pbrMetallicRoughness": surface, "extensions": {"KHR_materials_unlit": {}}}],
            "meshes": [{"primitives": [part.primitive(glb, glows, bool(texture)) for glows in part.polygons]}
                       for part in parts]}
        return glb

    def save(self, path: Path, texture: str = "../textures/fittings.png") -> None:
        path.write_bytes(self.export(texture).encode())
