"""Renders a sprite from a model made of tapered capsules. The model faces -y, with x to the right and z up."""
from dataclasses import dataclass

import numpy as np

from .textures import Array, Colour

Point = tuple[float, float, float]
SAMPLES = 2  # each way, for a texel


@dataclass(frozen=True)
class Material:
    colour: Colour
    shine: float = 0
    glows: bool = False


@dataclass(frozen=True)
class Limb:
    material: Material
    start: Point
    radius: float
    end: Point | None = None
    end_radius: float | None = None


def turned(point: Point, yaw: float, tilt: float) -> Array:
    """Turns about z, then leans the top toward the viewer."""
    x, y = point[0] * np.cos(yaw) - point[1] * np.sin(yaw), point[0] * np.sin(yaw) + point[1] * np.cos(yaw)
    return np.array([x, y * np.cos(tilt) - point[2] * np.sin(tilt), y * np.sin(tilt) + point[2] * np.cos(tilt)])


def shade(material: Material, normal: Array) -> Array:
    colour = np.asarray(material.colour)
    if material.glows:
        return np.asarray(colour + (1 - colour) * np.abs(normal[..., 1:2]) ** 5 * 0.7)
    light = np.clip(normal @ [-0.48, -0.56, 0.67], 0, 1)[..., None]
    rim = np.clip(normal @ [0.9, 0.3, 0.1], 0, 1)[..., None] ** 2
    gleam = np.clip(normal @ [-0.27, -0.88, 0.38], 0, 1)[..., None] ** 24
    return np.asarray(colour * (0.3 + 0.85 * light) + rim * [0.1, 0.16, 0.26] + gleam * material.shine)


def render(limbs: list[Limb], width: int, height: int, yaw: float = 0, tilt: float = 0, base: float = 0) -> Array:
    """An RGBA picture whose bottom edge is at the height `base`. A limb is drawn as a row of spheres."""
    rows, columns = np.mgrid[:height * SAMPLES, :width * SAMPLES] + 0.5
    x, z = columns / SAMPLES - width / 2, base + height - rows / SAMPLES
    depth = np.full(x.shape, 1e3)
    image = np.zeros((*x.shape, 3))
    for limb in limbs:
        start, end = turned(limb.start, yaw, tilt), turned(limb.end or limb.start, yaw, tilt)
        end_radius = limb.radius if limb.end_radius is None else limb.end_radius
        for along in np.linspace(0, 1, int(np.linalg.norm(end - start) * 2) + 1):
            centre, radius = start + (end - start) * along, limb.radius + (end_radius - limb.radius) * along
            inside = radius ** 2 - (x - centre[0]) ** 2 - (z - centre[2]) ** 2
            bulge = np.sqrt(np.maximum(inside, 0))
            seen = (inside > 0) & (centre[1] - bulge < depth)
            depth[seen] = centre[1] - bulge[seen]
            normal = np.stack([x[seen] - centre[0], -bulge[seen], z[seen] - centre[2]], -1) / radius
            image[seen] = shade(limb.material, normal)
    # What lies just behind an edge is in its shadow.
    nearest = np.minimum.reduce([np.roll(depth, step, (0, 1)) for step in ((2, 0), (0, 2), (0, -2), (-1, 0))])
    image *= 1 - 0.45 * np.clip((depth - nearest - 2) / 3, 0, 1)[..., None]
    texels = np.dstack([image, depth < 1e3]).reshape(height, SAMPLES, width, SAMPLES, 4).mean((1, 3))
    return np.dstack([texels[..., :3] / np.maximum(texels[..., 3:], 1e-6), texels[..., 3] >= 0.5])
