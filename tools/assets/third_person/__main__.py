"""Writes the level of the third-person template: islands in the sky, with empty nodes for the start and the rings."""
from math import cos, radians, sin
from pathlib import Path

import numpy as np

from ..fps.modelling import Finish, Model, glowing

OUTPUT = Path(__file__).resolve().parents[2] / "templates/third-person/content/level.glb"
GRASS, SOIL, ROCK = Finish((0.47, 0.70, 0.30)), Finish((0.55, 0.40, 0.27)), Finish((0.52, 0.49, 0.50))
STONE, PAVING = Finish((0.86, 0.82, 0.73)), Finish((0.78, 0.70, 0.56))
WOOD, TILE = Finish((0.47, 0.31, 0.20)), Finish((0.80, 0.33, 0.24))
LEAVES = Finish((0.24, 0.52, 0.30)), Finish((0.36, 0.60, 0.26)), Finish((0.93, 0.62, 0.68))

ISLANDS = [(0, 0, -4, 13), (15.2, 0.5, -8, 1.7), (18.6, 1.1, -10.6, 1.7), (22, 1.7, -16, 4), (-17.5, -0.6, -9, 3.4),
           (-34, 5, -48, 7), (30, -4, -60, 9)]
TREES = [(-8, 0, 2), (-10, 0, -3), (-6.5, 0, -3.5), (8.5, 0, 1.5), (7, 0, -3), (-7.5, 0, -11), (7.5, 0, -12),
         (23.5, 1.7, -17.5), (-18.8, -0.6, -10.3), (-34, 5, -48), (-31, 5, -46), (28, -4, -60), (33, -4, -58)]
RINGS = [(0, 0.7, 1), (0, 0.7, -2), (0, 1.6, -10), (4.2, 2.5, -6.5), (15.2, 1.3, -8), (21.5, 2.5, -15),
         (-17, 0.2, -8.5), (-9, 0.7, -7)]
LAMP = (0, 3.7, -10)


def temple(model: Model) -> None:
    for step in range(3):
        model.lathe([(4.2 - 0.5 * step, 0.27 * step), (4.2 - 0.5 * step, 0.27 * step + 0.27)], STONE, 12)
    for _ in model.around(6, 30):
        with model.placed((0, 0.8, 2.6)):
            model.lathe([(0.36, 0), (0.36, 0.2), (0.25, 0.28), (0.21, 2.9), (0.36, 3.05), (0.36, 3.2)], STONE, 10)
    model.lathe([(3.15, 4), (3.15, 4.35)], STONE, 12)
    model.lathe([(3.7, 4.35), (1.5, 5.3), (0.05, 6.6)], TILE, 12)
    model.lathe([(0.05, 3.8), (0.2, 3.9), (0.2, 4)], glowing((1, 0.85, 0.55)))


def tree(model: Model, leaves: Finish) -> None:
    model.lathe([(0.32, 0), (0.2, 0.5), (0.15, 2.2)], WOOD, 6)
    for x, y, z, radius in ((0, 3.1, 0, 1.3), (0.9, 2.5, 0.2, 0.85), (-0.7, 2.6, -0.5, 0.9)):
        with model.placed((x, y, z), pitch=40 * x, scale=(radius,) * 3):
            model.lathe([(0.4, -0.85), (0.95, -0.35), (0.92, 0.35), (0.42, 0.85)], leaves, 7)


def build() -> Model:
    model, random = Model(), np.random.default_rng(1)
    for x, y, z, radius in ISLANDS:
        with model.placed((x, y, z)):
            sides = 18 if radius > 5 else 9
            model.lathe([(radius, -0.35), (radius, 0)], GRASS, sides)
            model.lathe([(radius * 0.85, -1.3), (radius * 0.97, -0.35)], SOIL, sides)
            model.lathe([(0.1, -1.5 - radius), (radius * 0.6, -1.3 - radius / 2), (radius * 0.85, -1.3)], ROCK, sides)
    with model.placed((0, 0, -10)):
        temple(model)
    for i in range(10):
        with model.placed((random.uniform(-0.2, 0.2), 0, 6.5 - 1.25 * i), yaw=random.uniform(0, 60)):
            model.lathe([(0.62, 0), (0.58, 0.04)], PAVING, 6)
    for i, place in enumerate(TREES):
        with model.placed(place, yaw=random.uniform(0, 360), scale=(random.uniform(0.9, 1.3),) * 3):
            tree(model, LEAVES[i % 3])
    for x, z, height in ((3.2, -4, 0.8), (4.2, -6.5, 1.7), (-3.6, -1, 0.7)):
        with model.placed((x, 0, z), yaw=20 * x):
            model.block((0, height / 2, 0), (1.4, height, 1.4), STONE, 0.08)
    for degrees in range(10, 360, 47):
        with model.placed((11.4 * sin(radians(degrees)), 0, 11.4 * cos(radians(degrees)) - 4), yaw=degrees):
            model.lathe([(0.55, 0), (0.6, 0.25), (0.3, 0.55)], ROCK, 5)
    return model


def main() -> None:
    glb = build().export(None)
    nodes = glb.document["nodes"]
    nodes[0]["name"] = "level"
    nodes += [{"name": "start", "translation": (0, 0.1, 5)},
              {"name": "lamp", "translation": LAMP, "extensions": {"KHR_lights_punctual": {"light": 0}}}]
    nodes += [{"name": f"ring.{i:03}", "translation": place} for i, place in enumerate(RINGS)]
    glb.document["scenes"] = [{"nodes": list(range(len(nodes)))}]
    glb.document["extensionsUsed"].append("KHR_lights_punctual")
    glb.document["extensions"] = {"KHR_lights_punctual": {"lights": [
        {"type": "point", "color": (1, 0.65, 0.3), "intensity": 12, "range": 7}]}}
    OUTPUT.write_bytes(glb.encode())


if __name__ == "__main__":
    main()
