"""Trims for walls and ceilings, and the station's furniture. A wall's trim has the wall at z = 0."""
from pathlib import Path
from typing import Sequence

import numpy as np

from .modelling import Finish, Model, Tile, glowing
from .paint import AMBER, BLACK, CYAN, DARK, GREEN, ORANGE, PALE, RED, SLATE, STEEL, VIOLET, WHITE, Color

FRAME, TRIM, SHELL, PAINT = Finish((0.38, 0.41, 0.47)), Finish(STEEL), Finish(WHITE, Tile.PANEL), Finish(ORANGE)
SHADE, GRILLE, STRIPES = Finish(DARK), Finish(STEEL, Tile.VENT), Finish((1, 1, 1), Tile.HAZARD)
LAMPLIGHT: Color = (0.92, 0.98, 1)


def moulding(m: Model, profile: Sequence[tuple[float, float]], finishes: Sequence[Finish], inside_y: float) -> None:
    """Runs (z, y) points along a cell's wall, with a finish for each strip between them."""
    for (z0, y0), (z1, y1), finish in zip(profile, profile[1:], finishes):
        for left, right in ((-1, 0), (0, 1)) if finish.tile in (Tile.PANEL, Tile.VENT) else ((-1, 1),):
            m.face([(left, y0, z0), (right, y0, z0), (right, y1, z1), (left, y1, z1)], finish, (0, inside_y, -0.1))
    for x in (-1, 1):
        m.face([(x, inside_y, 0), *((x, y, z) for z, y in profile)], FRAME, (0, 0, 0))


def skirting() -> Model:
    m = Model()
    moulding(m, [(0.27, 0), (0.27, 0.12), (0, 0.55)], [SHADE, GRILLE], 0)
    return m


def cornice(color: Color) -> Model:
    m = Model()
    moulding(m, [(0, -0.72), (0.1, -0.68), (0.14, -0.63), (0.7, 0)],
             [SHADE, glowing(color), Finish(PALE, Tile.PANEL)], 0)
    return m


def pipes() -> Model:
    m = Model()
    m.rod((-1, -0.35, 0.3), (1, -0.35, 0.3), 0.2, Finish(STEEL, Tile.PLAIN), has_ends=False)
    m.rod((-1, -0.72, 0.16), (1, -0.72, 0.16), 0.1, Finish(ORANGE, Tile.PLAIN), has_ends=False)
    return m


def rib(color: Color, reach: float) -> Model:
    """It is 4 m tall, and leans out by `reach` at the top."""
    m = Model()
    m.loft([[(-0.2, y, 0), (-0.13, y, z), (0.13, y, z), (0.2, y, 0)]
            for y, z in ((0, 0.36), (0.55, 0.36), (0.9, 0.2), (2.9, 0.2), (4, reach))], FRAME)
    m.plate((0, 1.95, 0.205), 0.05, 0.7, glowing(color))
    return m


def parapet() -> Model:
    m = Model()
    m.hull([(-0.1, 0, 2, 0.7), (0.45, 0.15, 2, 0.4)], FRAME, 0)
    m.plate((0, 0.15, 0.455), 0.5, 0.07, glowing(AMBER))
    return m


def kerb() -> Model:
    m = Model()
    for x in (-0.5, 0.5):
        m.face([(x - 0.5, 0.012, 0), (x + 0.5, 0.012, 0), (x + 0.5, 0.012, 0.28), (x - 0.5, 0.012, 0.28)], STRIPES,
               (0, -1, 0))
    return m


def beam() -> Model:
    m = Model()
    m.loft([[(x, 0, -0.25), (x, -0.32, -0.14), (x, -0.32, 0.14), (x, 0, 0.25)] for x in (-1, 1)], FRAME, False)
    return m


def door_frame() -> Model:
    m = Model()
    for _ in m.mirrored():
        m.box((0.96, 1.5, 0), (0.2, 3, 0.7), FRAME)
        for z in (-0.27, 0.27):
            m.loft([[(0.45, 3, z + dz), (0.9, 3, z + dz), (0.9, 2.35, z + dz)] for dz in (-0.09, 0.09)], FRAME)
    m.box((0, 2.9, 0), (1.8, 0.2, 0.68), FRAME)
    m.box((0, 0, 0), (1.8, 0.04, 0.6), STRIPES)
    return m


def door_leaf(color: Color, paint: Color) -> Model:
    """Its closing edge is at x = -0.5. The panels come first, so that what they hide is never shaded."""
    m = Model()
    m.box((0.05, 2.25, 0), (0.84, 1.1, 0.24), SHELL, 0.15)
    m.box((0.05, 1.35, 0), (0.84, 0.6, 0.26), Finish(paint), 0.15)
    m.box((0.05, 0.55, 0), (0.84, 0.9, 0.24), Finish(PALE, Tile.VENT), 0.15)
    m.box((0, 1.5, 0), (1, 3, 0.16), SHADE)
    m.box((-0.45, 1.5, 0), (0.04, 2.4, 0.19), glowing(color))
    m.box((-0.36, 1.35, 0), (0.28, 0.42, 0.29), glowing(color), 0.3)
    return m


def exit_pad() -> Model:
    m = Model()
    m.lathe([(1.05, 0), (0.9, 0.1)], FRAME, 12)
    m.lathe([(0.78, 0.1), (0.76, 0.11)], glowing(GREEN), 12)
    m.lathe([(0.64, 0.1), (0.6, 0.13)], GRILLE, 12)
    return m


def lamp(color: Color) -> Model:
    m = Model()
    with m.placed(pitch=90):
        m.hull([(0, 0, 1.5, 0.8), (0.16, 0, 1.3, 0.6)], SHADE)
        for y in (-0.12, 0.12):
            m.plate((0, y, 0.165), 1.05, 0.15, glowing(color))
    return m


def sconce(color: Color) -> Model:
    m = Model()
    m.hull([(0, 0, 0.9, 0.45), (0.3, 0, 0.76, 0.3)], SHADE)
    m.box((0, -0.02, 0.3), (0.6, 0.15, 0.06), glowing(color), 0.25)
    return m


def mast() -> Model:
    m = Model()
    m.lathe([(0.4, 0), (0.34, 0.5), (0.14, 0.8), (0.09, 5)], FRAME, 6)
    m.lathe([(0.15, 1.2), (0.14, 1.8)], PAINT, 6)
    m.lathe([(0.16, 4.6), (0.22, 5)], glowing(LAMPLIGHT), 6)
    m.lathe([(0.42, 5), (0.1, 5.2), (0.01, 6)], SHADE, 6)
    return m


def console() -> Model:
    m = Model()
    m.block((0, 0.45, 0), (1.4, 0.9, 0.6), Finish(SLATE, Tile.VENT), 0.08)
    with m.placed((0, 1.1, 0), pitch=-40):
        m.block((0, 0, 0), (1.7, 0.8, 0.18), Finish(WHITE), 0.05)
        for x in (-0.38, 0.38):
            m.plate((x, 0, 0.095), 0.72, 0.6, Finish((1, 1, 1), Tile.SCREEN))
    return m


def tank(color: Color) -> Model:
    m = Model()
    m.lathe([(0.8, 0), (0.8, 0.5), (0.6, 0.8)], GRILLE)
    m.lathe([(0.42, 0.8), (0.42, 2.7)], glowing(color), has_ends=False)
    m.lathe([(0.6, 2.7), (0.8, 3), (0.8, 3.4), (0.3, 3.7), (0.3, 4)], Finish(PALE, Tile.PANEL))
    for y in (1.2, 1.7, 2.2):
        m.lathe([(0.5, y), (0.5, y + 0.12)], SHADE)
    for _ in m.around(4, 45):
        m.box((0, 1.75, 0.58), (0.16, 2.1, 0.14), FRAME)
    return m


def crates() -> Model:
    m = Model()
    for at, size, yaw, color in (((-0.1, 0.5, 0), (1.5, 1, 1.2), 4, PALE),
                                 ((0.1, 1.32, 0), (0.9, 0.64, 0.8), -20, ORANGE)):
        with m.placed(at, yaw):
            m.block((0, 0, 0), size, Finish(color, Tile.PANEL), 0.07)
            for _ in m.mirrored():
                m.box((size[0] * 0.3, 0, 0), (0.1, size[1] + 0.03, size[2] + 0.03), SHADE)
    return m


def barrel() -> Model:
    m = Model()
    m.lathe([(0.34, 0), (0.42, 0.1), (0.42, 0.5)], Finish((0.8, 0.16, 0.1), Tile.PANEL))
    m.lathe([(0.36, 0.5), (0.36, 0.66)], glowing(AMBER), has_ends=False)
    m.lathe([(0.42, 0.66), (0.42, 0.84)], STRIPES)
    m.lathe([(0.42, 0.84), (0.42, 1.12), (0.3, 1.24)], Finish((0.8, 0.16, 0.1)))
    m.lathe([(0.16, 1.24), (0.14, 1.32)], SHADE)
    return m


def reactor() -> Model:
    """It is 12 m tall."""
    m = Model()
    m.lathe([(2.9, 0), (2.9, 1.2), (2.2, 2.2), (1.3, 2.6)], GRILLE, 12)
    m.lathe([(0.7, 2.6), (0.7, 9)], glowing((0.8, 0.97, 1)), 12, False)
    m.lathe([(1.3, 8.6), (2.3, 9.2), (2.9, 10.2), (2.9, 12)], Finish(PALE, Tile.PANEL), 12)
    for y, radius in ((3.6, 1.3), (5.5, 1.8), (7.4, 1.3)):
        m.lathe([(radius - 0.3, y - 0.3), (radius, y - 0.08)], FRAME, 12)
        m.lathe([(radius, y - 0.08), (radius, y + 0.08)], glowing(VIOLET), 12, False)
        m.lathe([(radius, y + 0.08), (radius - 0.3, y + 0.3)], FRAME, 12)
    for _ in m.around(4, 45):
        m.loft([[(-0.25, y, z - 0.3), (-0.18, y, z + 0.3), (0.18, y, z + 0.3), (0.25, y, z - 0.3)]
                for y, z in ((1, 2.4), (3.4, 3), (5.5, 3), (7.6, 3), (10, 2.4))], Finish(WHITE, Tile.PANEL))
        m.plate((0, 5.5, 3.31), 0.1, 3.4, glowing(CYAN))
    return m


def crucible() -> Model:
    """It hangs from a ceiling, and pours 9 m."""
    m = Model()
    m.lathe([(0.35, -4.2), (1.1, -3.6), (1.5, -2.4), (1.5, -1.6)], Finish(STEEL, Tile.PANEL), 10)
    m.lathe([(1.53, -2.3), (1.53, -2.15)], glowing(AMBER), 10, False)
    m.lathe([(1.6, -1.7), (1.6, -1.3)], STRIPES, 10)
    m.lathe([(0.4, -9), (0.15, -8.8), (0.2, -4.2)], glowing((1, 0.66, 0.26)), has_ends=False)
    for _ in m.around(4, 45):
        m.rod((0, -1.6, 1.3), (0, 0, 0.9), 0.12, SHADE)
    return m


def shuttle() -> Model:
    m = Model()
    m.hull([(-4.4, 2.3, 1.8, 1.3), (-3, 2.2, 2.9, 2.2), (-1, 2.1, 3, 2.3), (1.2, 2.1, 3, 2.3), (3, 1.85, 2.3, 1.7),
            (4.9, 1.4, 1, 0.55)], SHELL)
    m.hull([(1.3, 2.8, 1.9, 1), (2.6, 2.55, 1.7, 0.9), (4, 1.85, 0.9, 0.5)],
           Finish((0.1, 0.22, 0.34), Tile.PLAIN), 0.3)
    m.hull([(-0.2, 2.1, 3.05, 2.35), (0.6, 2.1, 3.05, 2.35)], PAINT)
    for side in m.mirrored():
        m.loft([[(x, y + dy, z) for dy, z in ((0, front), (0.16, front - 0.7), (0, back), (-0.16, front - 0.7))]
                for x, y, front, back in ((1.3, 2.5, 1, -2.8), (3.2, 2.4, -0.6, -2.9), (4.9, 2.9, -2.3, -3.3))], SHELL)
        m.box((4.9, 2.9, -2.8), (0.14, 0.14, 0.9), glowing(RED if side > 0 else GREEN))
        m.loft([[(x + dx, y, z) for dx, z in ((0, front), (0.1, back), (-0.1, back))]
                for x, y, front, back in ((0.8, 3, -1.6, -3.8), (1.5, 5, -3.8, -4.7))], PAINT)
        with m.placed((2.5, 1.85, -1.7), pitch=90):
            m.lathe([(0.45, -2.2), (0.68, -1.6), (0.68, 0.8)], Finish(SLATE, Tile.PANEL))
            m.lathe([(0.7, 0.8), (0.58, 1.5)], PAINT)
            m.lathe([(0.4, -2.22), (0.44, 1.52)], glowing(CYAN))
            m.lathe([(0.3, 1.5), (0.05, 1.9)], SHADE)
        for z in (-2.4, 2):
            m.rod((1, 1.3, z), (1.5, 0.1, z), 0.13, TRIM)
            m.block((1.5, 0.08, z), (0.5, 0.16, 1), SHADE, 0.05)
    return m


def tower() -> Model:
    m = Model()
    m.lathe([(1.6, 0), (1.1, 2), (0.8, 7), (1.2, 8), (2.3, 9)], Finish(PALE, Tile.PANEL))
    m.lathe([(2.1, 9), (2.3, 9.7)], glowing(AMBER), has_ends=False)
    m.lathe([(2.6, 9.7), (2.2, 10.3), (0.4, 10.8), (0.04, 14.5)], FRAME)
    m.lathe([(0.98, 4.6), (0.9, 6)], PAINT, has_ends=False)
    for _ in m.around(8, 22.5):
        m.rod((0, 9, 2.2), (0, 9.7, 2.4), 0.12, SHADE, sides=4)
    return m


def dish() -> Model:
    m = Model()
    m.lathe([(0.9, 0), (0.4, 1), (0.3, 2.6)], FRAME)
    with m.placed((0, 2.8, 0), 40, 50):
        m.lathe([(0.3, -0.2), (1.5, 0.2), (2.3, 0.8)], SHELL, 12)
        for _ in m.around(3):
            m.rod((0, 0.8, 2), (0, 2.4, 0), 0.04, SHADE, sides=4)
    return m


def boulders() -> Model:
    m, random = Model(), np.random.default_rng(4)
    for x, z, radius, height in ((0, 0, 1.7, 3.6), (1.3, 0.9, 1.1, 1.8), (-1.2, 0.6, 0.9, 1.2)):
        m.loft([[np.asarray((x + np.sin(a) * radius * r, y * height, z + np.cos(a) * radius * r))
                 + random.uniform(-0.16, 0.16, 3) * radius for a in np.arange(6) * np.pi / 3]
                for r, y in ((1, -0.2), (0.85, 0.5), (0.35, 1))], Finish((0.55, 0.45, 0.45), Tile.ROUGH))
    return m


def write(folder: Path) -> None:
    models = {
        "skirting": skirting(), "pipes": pipes(), "parapet": parapet(), "kerb": kerb(), "beam": beam(),
        "door_frame": door_frame(), "door_none": door_leaf(CYAN, ORANGE), "door_red": door_leaf(RED, (0.7, 0.1, 0.1)),
        "door_blue": door_leaf((0.3, 0.55, 1), (0.12, 0.25, 0.8)), "exit": exit_pad(), "lamp": lamp(LAMPLIGHT),
        "lamp_amber": lamp(AMBER), "sconce": sconce(AMBER), "alarm": sconce(RED), "mast": mast(), "console": console(),
        "crates": crates(), "barrel": barrel(), "reactor": reactor(), "crucible": crucible(), "shuttle": shuttle(),
        "tower": tower(), "dish": dish(), "boulders": boulders(), "buttress": rib(BLACK, 0.3),
    }
    for name, color in {"cyan": CYAN, "amber": AMBER, "violet": VIOLET}.items():
        models |= {f"cornice_{name}": cornice(color), f"rib_{name}": rib(color, 1), f"tank_{name}": tank(color)}
    for name, model in models.items():
        model.save(folder / f"models/{name}.glb")
