"""Writes the model viewer's cat, a Manx with no tail: a skinned GLB with the clips idle, walk and pounce."""
from math import cos, pi, sin
from pathlib import Path
from typing import Any, Callable

import numpy as np
from numpy.typing import NDArray

from ..common.gltf import Glb

Array = NDArray[np.float64]
Point = tuple[float, float, float]
Pose = dict[str, Point]  # radians about x, y and z for each bone; "lift" moves the hips instead

ROOT = Path(__file__).resolve().parents[3]
OUTPUTS = (ROOT / "examples/content/model-viewer/cat.glb", ROOT / "tools/templates/third-person/content/cat.glb")
COLOURS = {"fur": 0xE8913A, "stripe": 0xB85F22, "cream": 0xFFF0D8, "pink": 0xF08A90, "eye": 0x9AD850, "dark": 0x20181C}
KEYS_PER_SECOND = 24

# Each bone's parent and its place in the model. The cat faces +Z, and its hind legs are the longer pair.
BONES: dict[str, tuple[str, Point]] = {
    "hips": ("", (0, 0.56, -0.26)), "chest": ("hips", (0, 0.53, 0.18)), "head": ("chest", (0, 0.68, 0.36))}
for side, x in (("left", 1), ("right", -1)):
    BONES |= {
        f"{side} ear": ("head", (0.13 * x, 0.94, 0.43)),
        f"{side} arm": ("chest", (0.12 * x, 0.47, 0.22)), f"{side} wrist": (f"{side} arm", (0.12 * x, 0.23, 0.22)),
        f"{side} thigh": ("hips", (0.14 * x, 0.52, -0.27)), f"{side} hock": (f"{side} thigh", (0.15 * x, 0.23, -0.35)),
    }
NAMES = list(BONES)


class Surface:
    """The triangles of one material."""

    def __init__(self) -> None:
        self.vertices: list[list[float]] = []  # position, normal, two joints and the second one's weight
        self.triangles: list[int] = []


def blob(surface: Surface, start: Point, end: Point, radii: tuple[float, float], bones: tuple[str, str],
         squash: Point = (1, 1, 1)) -> None:
    """A tapering capsule whose skin passes from one bone to the other along its length."""
    a, b = np.array(start), np.array(end)
    length = float(np.linalg.norm(b - a))
    axis = (b - a) / length if length else np.array([0.0, 1, 0])
    across = np.cross(axis, [0.6, 0.1, 0.8])
    across /= np.linalg.norm(across)
    around = 18 if radii[0] > 0.12 else 10
    slope = np.arcsin(np.clip((radii[0] - radii[1]) / length, -1, 1)) if length else 0
    rings = [(0.0, t) for t in np.linspace(-pi / 2, slope, around // 3 + 1)]
    rings += [(t, slope) for t in ((0.25, 0.5, 0.75, 1.0) if length else ())]
    rings += [(1.0, t) for t in np.linspace(slope, pi / 2, around // 3 + 1)[1:]]
    first = len(surface.vertices)
    for along, latitude in rings:
        for turn in np.arange(around) * 2 * pi / around:
            outward = (across * cos(turn) + np.cross(axis, across) * sin(turn)) * cos(latitude) + axis * sin(latitude)
            position = a + (b - a) * along + outward * (radii[0] + (radii[1] - radii[0]) * along) * squash
            normal = outward / squash / np.linalg.norm(outward / squash)
            surface.vertices.append([*position, *normal, NAMES.index(bones[0]), NAMES.index(bones[1]), along])
    for ring in range(len(rings) - 1):
        for i in range(around):
            p, q = first + ring * around + i, first + ring * around + (i + 1) % around
            surface.triangles += [p, q, q + around, p, q + around, p + around]


def build_cat() -> dict[str, Surface]:
    surfaces = {name: Surface() for name in COLOURS}

    def ball(colour: str, centre: Point, radius: float, bone: str, squash: Point = (1, 1, 1)) -> None:
        blob(surfaces[colour], centre, centre, (radius, radius), (bone, bone), squash)

    blob(surfaces["fur"], (0, 0.56, -0.24), (0, 0.53, 0.16), (0.21, 0.195), ("hips", "chest"))
    ball("cream", (0, 0.53, 0.245), 0.145, "chest", (0.9, 1.1, 0.95))
    ball("fur", (0, 0.80, 0.43), 0.21, "head", (1.14, 0.94, 0.98))
    ball("stripe", (0, 0.67, -0.42), 0.05, "hips")
    ball("pink", (0, 0.775, 0.648), 0.024, "head", (1.25, 0.8, 0.8))
    for z, bone in ((-0.27, "hips"), (-0.15, "hips"), (0.06, "chest")):
        ball("stripe", (0, 0.585 - 0.075 * (z + 0.27), z), 0.194 - 0.035 * (z + 0.27), bone, (1.03, 1.02, 0.42))
    for side, x in (("left", 1), ("right", -1)):
        ear, arm, wrist, thigh, hock = (f"{side} {part}" for part in ("ear", "arm", "wrist", "thigh", "hock"))
        ball("cream", (0.042 * x, 0.735, 0.595), 0.056, "head", (1.1, 0.85, 1))
        ball("eye", (0.098 * x, 0.835, 0.59), 0.047, "head", (1, 1.1, 0.65))
        ball("dark", (0.1 * x, 0.835, 0.607), 0.031, "head", (0.8, 1.25, 0.6))
        ball("cream", (0.112 * x, 0.853, 0.621), 0.009, "head")
        skin, flat = ("head", ear), (1, 1, 0.45)
        blob(surfaces["fur"], (0.125 * x, 0.92, 0.43), (0.19 * x, 1.09, 0.43), (0.09, 0.014), skin, flat)
        blob(surfaces["pink"], (0.135 * x, 0.95, 0.46), (0.18 * x, 1.06, 0.44), (0.052, 0.008), skin, flat)
        blob(surfaces["fur"], BONES[arm][1], BONES[wrist][1], (0.085, 0.058), (arm, arm))
        blob(surfaces["fur"], BONES[wrist][1], (0.12 * x, 0.07, 0.225), (0.058, 0.05), (wrist, wrist))
        ball("cream", (0.12 * x, 0.052, 0.245), 0.064, wrist, (1, 0.8, 1.25))
        blob(surfaces["fur"], BONES[thigh][1], BONES[hock][1], (0.135, 0.06), (thigh, thigh), (0.8, 1, 1))
        blob(surfaces["fur"], BONES[hock][1], (0.15 * x, 0.07, -0.3), (0.052, 0.048), (hock, hock))
        ball("cream", (0.15 * x, 0.052, -0.275), 0.064, hock, (1, 0.8, 1.3))
    return surfaces


def idle(turn: float) -> Pose:
    flick = max(0, sin(turn)) ** 24
    return {"lift": (0, 0.004 * sin(2 * turn), 0), "head": (0.05 * sin(2 * turn), 0.45 * sin(turn), 0.14 * cos(turn)),
            "left ear": (0, 0, -0.7 * flick)}


def walk(turn: float) -> Pose:
    pose: Pose = {"lift": (0, 0.01 * cos(2 * turn) - 0.012, 0), "hips": (0, 0.05 * sin(turn), 0),
                  "chest": (0, -0.1 * sin(turn), 0), "head": (0.1 + 0.04 * sin(2 * turn), 0.05 * sin(turn), 0)}
    for side, phase in (("left", turn), ("right", turn + pi)):
        pose |= {f"{side} arm": (0.45 * sin(phase), 0, 0), f"{side} wrist": (0.9 * max(0, -cos(phase)), 0, 0),
                 f"{side} thigh": (-0.4 * sin(phase + 0.5), 0, 0),
                 f"{side} hock": (-0.7 * max(0, cos(phase + 0.5)), 0, 0)}
    return pose


def pounce(turn: float) -> Pose:
    flight = max(0, sin(turn))
    pose: Pose = {"lift": (0, 0.3 * flight - 0.03, 0), "hips": (-0.3 * flight * cos(turn), 0, 0),
                  "head": (0.15 - 0.3 * flight, 0, 0)}
    for side in ("left", "right"):
        pose |= {f"{side} arm": (-0.5 * sin(turn) - 0.5 * flight, 0, 0), f"{side} wrist": (0.5 * flight, 0, 0),
                 f"{side} thigh": (0.5 * sin(turn) + 0.4 * flight, 0, 0), f"{side} hock": (0.4 * flight, 0, 0),
                 f"{side} ear": (-0.6 * flight, 0, 0)}
    return pose


def quaternion(angles: Point) -> list[float]:
    (sx, sy, sz), (cx, cy, cz) = [sin(a / 2) for a in angles], [cos(a / 2) for a in angles]
    return [sx * cy * cz + cx * sy * sz, cx * sy * cz - sx * cy * sz, cx * cy * sz - sx * sy * cz,
            cx * cy * cz + sx * sy * sz]


def primitive(glb: Glb, surface: Surface, material: int) -> dict[str, Any]:
    vertices = np.array(surface.vertices)
    second = np.where(vertices[:, 6] == vertices[:, 7], 0, vertices[:, 8])
    zeros = np.zeros(len(vertices))
    return {"material": material, "indices": glb.accessor(surface.triangles, "<u2"), "attributes": {
        "POSITION": glb.accessor(vertices[:, :3]), "NORMAL": glb.accessor(vertices[:, 3:6]),
        "JOINTS_0": glb.accessor(np.column_stack([vertices[:, 6], vertices[:, 7] * (second > 0), zeros, zeros]), "u1"),
        "WEIGHTS_0": glb.accessor(np.column_stack([1 - second, second, zeros, zeros]))}}


def animation(glb: Glb, motion: Callable[[float], Pose], seconds: float) -> dict[str, Any]:
    times = np.linspace(0, seconds, round(seconds * KEYS_PER_SECOND) + 1)
    poses = [motion(2 * pi * time / seconds) for time in times]
    clock = glb.accessor(times)
    samplers: list[dict[str, int]] = []
    channels = []
    for name in poses[0]:
        is_lift = name == "lift"
        values = [np.add(BONES["hips"][1], pose[name]) if is_lift else quaternion(pose[name]) for pose in poses]
        target = {"node": 0 if is_lift else NAMES.index(name), "path": "translation" if is_lift else "rotation"}
        channels.append({"sampler": len(samplers), "target": target})
        samplers.append({"input": clock, "output": glb.accessor(values)})
    return {"name": motion.__name__, "samplers": samplers, "channels": channels}


def node(name: str) -> dict[str, Any]:
    parent, place = BONES[name]
    children = [i for i, other in enumerate(NAMES) if BONES[other][0] == name]
    offset = np.subtract(place, BONES[parent][1] if parent else 0).round(4).tolist()
    return {"name": name, "translation": offset} | ({"children": children} if children else {})


def material(name: str) -> dict[str, Any]:
    linear = [round(((COLOURS[name] >> shift & 255) / 255) ** 2.2, 4) for shift in (16, 8, 0)]
    roughness = 0.2 if name in ("eye", "dark") else 0.9
    return {"name": name, "pbrMetallicRoughness": {
        "baseColorFactor": [*linear, 1], "metallicFactor": 0, "roughnessFactor": roughness}}


def main() -> None:
    glb = Glb()
    inverse_binds = [[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1] for _, (x, y, z) in BONES.values()]
    glb.document |= {
        "scene": 0, "scenes": [{"nodes": [0, len(NAMES)]}],
        "nodes": [node(name) for name in NAMES] + [{"name": "cat", "mesh": 0, "skin": 0}],
        "skins": [{"joints": list(range(len(NAMES))), "inverseBindMatrices": glb.accessor(inverse_binds)}],
        "materials": [material(name) for name in COLOURS],
        "meshes": [{"primitives": [primitive(glb, surface, i) for i, surface in enumerate(build_cat().values())]}],
        "animations": [animation(glb, idle, 5), animation(glb, walk, 1), animation(glb, pounce, 0.75)],
    }
    for output in OUTPUTS:
        output.parent.mkdir(parents=True, exist_ok=True)
        output.write_bytes(glb.encode())


if __name__ == "__main__":
    main()
