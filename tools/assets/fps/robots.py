"""The three enemies, and a deathmatch's players. Each part has a joint that the game moves, and flies off at death."""
from pathlib import Path

from .modelling import Finish, Model, Tile, glowing
from .paint import DARK, PALE, SLATE, WHITE, YELLOW

ARMOUR, PLATING = Finish((0.85, 0.14, 0.1), Tile.PANEL), Finish((0.85, 0.14, 0.1))
JOINT, LIMB, BLADE, GRILLE = Finish(DARK), Finish(SLATE), Finish(PALE), Finish(SLATE, Tile.VENT)
EYE, HEAT = glowing((1, 0.3, 0.2)), glowing((1, 0.75, 0.3))


def skitter() -> Model:
    m, shell = Model(), Finish(YELLOW, Tile.PANEL)
    m.part("bob", (0, 0.6, 0), 0.03)
    m.hull([(-0.3, 0.58, 0.4, 0.26), (0.3, 0.58, 0.44, 0.28)], JOINT)
    m.hull([(-0.12, 0.7, 0.56, 0.26), (0.18, 0.7, 0.62, 0.28), (0.5, 0.62, 0.36, 0.12)], shell, 0.35)
    m.hull([(0.25, 0.52, 0.4, 0.2), (0.5, 0.52, 0.3, 0.14)], JOINT)
    for _ in m.mirrored():
        m.box((0.075, 0.52, 0.5), (0.1, 0.06, 0.04), EYE, 0.3)
        m.box((0.17, 0.57, 0.44), (0.05, 0.04, 0.05), EYE)
    m.part("swing", (0, 0.65, -0.2), 0.1)
    m.hull([(-0.82, 0.98, 0.2, 0.14), (-0.58, 0.88, 0.56, 0.42), (-0.2, 0.72, 0.42, 0.3)], shell, 0.3)
    m.hull([(-0.47, 0.835, 0.54, 0.41), (-0.42, 0.815, 0.52, 0.39)], EYE, 0.3)
    for side in m.mirrored():
        m.part("strike", (0.15, 0.45, 0.35), 1.1)
        m.rod((0.15, 0.45, 0.35), (0.24, 0.36, 0.62), 0.05, LIMB, sides=4)
        m.rod((0.24, 0.38, 0.6), (0.08, 0.16, 0.86), 0.06, BLADE, 0.05, 4)
        for i, yaw in enumerate((48, 92, 136)):
            with m.placed((0.18, 0.56, 0.16 - i * 0.16), yaw):
                m.part("scuttle", (0, 0, 0), 0.4 * side, (i + (side > 0)) % 2 * 0.5)
                m.rod((0, 0, 0), (0, 0.26, 0.42), 0.045, JOINT, sides=4)
                m.rod((0, 0.33, 0.4), (0, -0.1, 0.62), 0.085, Finish(YELLOW), 0.65, 4)
                m.rod((0, -0.1, 0.62), (0, -0.56, 0.7), 0.045, JOINT, 0.2, 4)
    return m


def drone() -> Model:
    m = Model()
    with m.placed((0, 1.85, 0)):
        m.part("fixed")
        with m.placed(pitch=90):
            m.lathe([(0.14, -0.5), (0.36, -0.28), (0.43, 0), (0.38, 0.24), (0.28, 0.36)], Finish(WHITE, Tile.PANEL), 10)
            m.lathe([(0.44, -0.08), (0.44, 0.06)], PLATING, 10)
            m.lathe([(0.27, 0.36), (0.22, 0.42)], JOINT, 10)
            m.lathe([(0.16, 0.42), (0.09, 0.47)], EYE, 10)
            m.lathe([(0.06, 0.47), (0.03, 0.485)], HEAT, 6)
        m.rod((0.1, 0.35, -0.15), (0.16, 0.8, -0.35), 0.018, JOINT, sides=4)
        for side in m.mirrored():
            m.part("fixed", (0.7, 0.1, 0))
            m.rod((0.35, 0.05, 0), (0.62, 0.14, 0), 0.07, LIMB, sides=4)
            with m.placed((0.72, 0.12, 0), roll=12):
                m.lathe([(0.14, -0.2), (0.22, -0.05), (0.22, 0.08), (0.08, 0.18)], ARMOUR)
                m.lathe([(0.02, -0.42), (0.11, -0.2)], HEAT, 6)
            m.part("spin", (0.68, 0.33, 0), 30 * side)
            m.box((0.68, 0.33, 0), (0.74, 0.02, 0.07), JOINT)
            m.part("recoil", (0.3, -0.35, 0.1), 0.14, side < 0)
            m.block((0.3, -0.35, 0.05), (0.16, 0.18, 0.4), GRILLE, 0.03)
            m.rod((0.3, -0.35, 0.2), (0.3, -0.35, 0.52), 0.04, JOINT)
    return m


def warden() -> Model:
    m = Model()
    m.part("bob", (0, 1.3, 0), 0.04)
    m.block((0, 1.3, -0.05), (0.62, 0.32, 0.46), JOINT, 0.07)
    m.rod((0, 1.4, -0.05), (0, 1.7, -0.05), 0.22, GRILLE)
    m.part("bob", (0, 2, 0), 0.06)
    m.hull([(-0.5, 2.05, 0.8, 0.6), (-0.3, 2.02, 1.1, 0.86), (0.22, 2, 1.1, 0.8), (0.52, 1.92, 0.62, 0.42)], ARMOUR)
    m.box((0, 1.88, 0.52), (0.4, 0.24, 0.05), GRILLE)
    m.box((0, 1.88, 0.54), (0.14, 0.14, 0.05), HEAT, 0.3)
    for _ in m.mirrored():
        m.rod((0.28, 2.1, -0.52), (0.32, 2.75, -0.6), 0.11, LIMB)
        m.rod((0.32, 2.75, -0.6), (0.322, 2.79, -0.605), 0.08, HEAT)
    m.part("bob", (0, 2.4, 0.2), 0.07)
    m.hull([(-0.1, 2.44, 0.46, 0.3), (0.3, 2.42, 0.5, 0.34), (0.52, 2.34, 0.38, 0.2)], Finish(WHITE))
    m.box((0, 2.34, 0.5), (0.36, 0.13, 0.07), JOINT)
    m.box((0, 2.345, 0.53), (0.3, 0.055, 0.04), EYE)
    for side in m.mirrored():
        m.part("aim", (0.75, 2.15, 0), 0.55)
        with m.placed((0.78, 2.25, 0), roll=-18):
            m.block((0, 0, 0), (0.52, 0.42, 0.7), Finish(WHITE, Tile.PANEL), 0.1)
            m.box((0, 0.02, 0), (0.54, 0.1, 0.72), PLATING, 0.2)
        m.rod((0.8, 2.1, -0.05), (0.8, 1.7, -0.1), 0.11, JOINT)
        m.part("recoil", (0.8, 1.65, 0.2), 0.18, side < 0, is_child=True)
        m.block((0.8, 1.65, 0.12), (0.34, 0.36, 0.8), ARMOUR, 0.07)
        m.rod((0.8, 1.65, 0.5), (0.8, 1.65, 1), 0.12, GRILLE, sides=8)
        m.rod((0.8, 1.65, 1), (0.8, 1.65, 1.01), 0.075, HEAT, sides=8)

        phase = 0.5 * (side > 0)
        m.part("swing", (0.4, 1.3, 0), 0.45, phase)
        m.rod((0.28, 1.3, 0), (0.56, 1.3, 0), 0.17, LIMB, sides=8)
        m.rod((0.42, 1.3, 0), (0.42, 0.78, 0.22), 0.23, ARMOUR, 0.75, 4)
        m.part("swing", (0.42, 0.78, 0.2), 0.35, phase - 0.25, is_child=True)
        m.block((0.42, 0.78, 0.25), (0.3, 0.3, 0.28), Finish(WHITE), 0.07)
        m.rod((0.42, 0.78, 0.18), (0.42, 0.15, -0.1), 0.15, LIMB, 0.8, 4)
        m.hull([(-0.35, 0.08, 0.26, 0.16), (-0.05, 0.13, 0.38, 0.26), (0.42, 0.05, 0.32, 0.1)], JOINT, x=0.42)
    return m


def trooper() -> Model:
    """It is pale, so that the game can tint it. Its weapon is a model of its own."""
    m, suit, plate, lamp = Model(), Finish(WHITE, Tile.PANEL), Finish(WHITE), glowing((1, 1, 1))
    m.part("bob", (0, 1.2, 0), 0.025)
    m.block((0, 0.95, 0), (0.38, 0.2, 0.26), JOINT, 0.05)
    m.block((0, 1.26, 0), (0.52, 0.48, 0.34), suit, 0.08)
    m.box((0, 1.3, 0.17), (0.2, 0.06, 0.03), lamp)
    m.block((0, 1.28, -0.24), (0.38, 0.44, 0.18), GRILLE, 0.04)
    m.box((0, 1.3, -0.33), (0.08, 0.3, 0.03), lamp)
    m.part("bob", (0, 1.65, 0), 0.03)
    m.block((0, 1.66, 0.01), (0.3, 0.3, 0.33), plate, 0.07)
    m.box((0, 1.67, 0.16), (0.26, 0.14, 0.05), JOINT, 0.2)
    m.box((0, 1.675, 0.18), (0.22, 0.07, 0.04), lamp)
    for side in m.mirrored():
        m.part("bob", (0.33, 1.42, 0), 0.025)
        m.block((0.34, 1.43, 0), (0.2, 0.18, 0.26), plate, 0.05)
        m.rod((0.34, 1.38, 0), (0.32, 1.14, 0.12), 0.07, LIMB)
        m.rod((0.32, 1.14, 0.1), (0.05, 1.19, 0.4), 0.075, plate, 0.7)

        phase = 0.5 * (side > 0)
        m.part("swing", (0.13, 0.9, 0), 0.6, phase)
        m.rod((0.13, 0.92, 0), (0.15, 0.5, 0.05), 0.125, suit, 0.8)
        m.part("swing", (0.15, 0.5, 0.05), 0.4, phase - 0.25, is_child=True)
        m.block((0.15, 0.5, 0.08), (0.17, 0.16, 0.17), JOINT, 0.04)
        m.rod((0.15, 0.48, 0.04), (0.15, 0.1, -0.02), 0.1, plate, 0.85)
        m.hull([(-0.13, 0.07, 0.16, 0.14), (0.04, 0.08, 0.19, 0.16), (0.22, 0.04, 0.15, 0.08)], JOINT, x=0.15)
    return m


def write(folder: Path) -> None:
    for name, model in {"skitter": skitter(), "drone": drone(), "warden": warden(), "trooper": trooper()}.items():
        model.save(folder / f"models/{name}.glb")
