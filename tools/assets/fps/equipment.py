"""Weapons and pickups. A weapon's bore runs along y = 0 to its muzzle at z = 0.5."""
from pathlib import Path

from .modelling import Finish, Model, Tile, glowing
from .paint import AMBER, BLUE, CYAN, GREEN, ORANGE, PALE, RED, SLATE, STEEL, TEAL, WHITE, Color

BODY, METAL, GRILLE = Finish((0.22, 0.24, 0.28)), Finish(STEEL), Finish(SLATE, Tile.VENT)
SHELL, PAINT, GLOVE = Finish(WHITE, Tile.PANEL), Finish(ORANGE), Finish(SLATE, Tile.ROUGH)


def add_grip_and_arm(m: Model, reach: float, drop: float) -> None:
    m.part("fixed")
    with m.placed((0, -0.14, -0.22), pitch=18):
        m.block((0, 0, 0), (0.05, 0.18, 0.07), BODY, 0.012)
    m.hull([(-0.52, -0.06, 0.05, 0.15), (-0.3, -0.02, 0.06, 0.09)], BODY)
    m.part("held")
    with m.placed((0, -drop, reach)):
        m.block((0.02, -0.02, 0), (0.12, 0.06, 0.12), GLOVE, 0.02)
        for z in (-0.042, -0.014, 0.014, 0.042):
            m.rod((0.068, -0.02, z - 0.01), (0.066, 0.04, z), 0.016, GLOVE, 0.85)
        m.rod((0.04, -0.03, -0.03), (0.1, -0.09, -0.12), 0.04, GLOVE, sides=8)
        m.rod((0.09, -0.08, -0.1), (0.11, -0.1, -0.13), 0.053, PAINT, sides=8)
        m.rod((0.11, -0.1, -0.13), (0.3, -0.3, -0.42), 0.05, SHELL, 1.5, 8)


def rifle() -> Model:
    m = Model()
    m.part("fixed")
    m.hull([(-0.32, -0.02, 0.07, 0.1), (-0.24, -0.015, 0.085, 0.13), (0.3, -0.015, 0.07, 0.09)], BODY)
    m.hull([(-0.27, 0.02, 0.07, 0.06), (-0.2, 0.022, 0.1, 0.085), (-0.02, 0.022, 0.1, 0.085)], SHELL)
    m.hull([(-0.02, 0.022, 0.102, 0.087), (0.015, 0.022, 0.102, 0.087)], PAINT)
    m.hull([(0.19, 0.005, 0.092, 0.1), (0.32, 0.005, 0.088, 0.092), (0.38, 0, 0.06, 0.06)], SHELL)
    m.rod((0, 0.018, 0), (0, 0.018, 0.2), 0.042, glowing((0.2, 0.7, 1)), sides=8, has_ends=False)
    for i in range(3):
        m.box((0, 0.018, 0.06 + i * 0.044), (0.088, 0.086, 0.012), BODY, 0.28)
    m.box((0, 0.07, -0.1), (0.03, 0.014, 0.2), GRILLE)
    m.box((0, 0.068, 0.31), (0.01, 0.04, 0.03), BODY)
    m.box((0, 0.088, 0.3), (0.008, 0.008, 0.012), glowing(CYAN))
    with m.placed((0, -0.13, -0.06), pitch=-12):
        m.block((0, 0, 0), (0.05, 0.16, 0.09), GRILLE, 0.01)
    for _ in m.mirrored():
        m.box((0.05, 0.015, -0.11), (0.004, 0.008, 0.12), glowing(CYAN))
        m.box((0.014, 0.082, -0.17), (0.008, 0.018, 0.02), BODY)
    m.part("recoil", amount=0.04)
    m.rod((0, 0, 0.36), (0, 0, 0.46), 0.017, METAL, sides=8)
    m.rod((0, 0, 0.44), (0, 0, 0.5), 0.027, GRILLE, sides=8)
    add_grip_and_arm(m, 0.23, 0.06)
    return m


def scattergun() -> Model:
    m = Model()
    m.part("fixed")
    m.hull([(-0.32, -0.02, 0.08, 0.1), (-0.22, -0.01, 0.125, 0.14), (0.04, -0.01, 0.125, 0.14)], BODY)
    m.hull([(-0.24, 0.035, 0.08, 0.05), (-0.17, 0.04, 0.13, 0.07), (0.03, 0.04, 0.13, 0.07), (0.1, 0.03, 0.1, 0.04)],
           Finish(ORANGE, Tile.PANEL))
    m.box((0, 0.078, -0.07), (0.05, 0.008, 0.14), GRILLE)
    m.box((0, 0.04, 0.27), (0.016, 0.014, 0.42), BODY)
    m.box((0, 0.056, 0.46), (0.008, 0.016, 0.012), glowing(AMBER))
    m.box((0, 0, 0.44), (0.14, 0.082, 0.06), Finish(WHITE), 0.3)
    for _ in m.mirrored():
        m.rod((0.032, 0, 0), (0.032, 0, 0.5), 0.031, METAL, sides=8)
        for i in range(4):
            m.box((0.063, -0.015, -0.13 + i * 0.04), (0.004, 0.014, 0.022), glowing(AMBER))
            m.rod((0.032, 0, 0.15 + i * 0.06), (0.032, 0, 0.175 + i * 0.06), 0.036, BODY, sides=8)
    m.part("recoil", amount=0.1)
    m.block((0, -0.055, 0.26), (0.12, 0.07, 0.22), GRILLE, 0.015)
    add_grip_and_arm(m, 0.25, 0.085)
    return m


def launcher() -> Model:
    m = Model()
    m.part("fixed")
    with m.placed(pitch=90):
        m.lathe([(0.05, -0.32), (0.085, -0.24), (0.085, -0.04)], Finish(TEAL, Tile.PANEL))
        m.lathe([(0.092, -0.06), (0.092, 0), (0.07, 0.02)], SHELL)
        m.lathe([(0.05, 0), (0.05, 0.26)], glowing(GREEN))
        m.lathe([(0.07, 0.24), (0.092, 0.27), (0.092, 0.36)], SHELL)
        m.lathe([(0.08, 0.36), (0.06, 0.44)], GRILLE)
        for _ in m.around(4, 45):
            m.box((0, 0.43, 0.075), (0.03, 0.16, 0.02), BODY)
    m.box((0, 0.09, -0.14), (0.03, 0.02, 0.14), BODY)
    m.box((0, 0.1, -0.14), (0.01, 0.004, 0.1), glowing(GREEN))
    m.part("roll", (0, 0, 0.13), 2)
    with m.placed(pitch=90):
        for _ in m.around(6):
            m.box((0, 0.13, 0.07), (0.03, 0.25, 0.016), BODY)
    add_grip_and_arm(m, 0.3, 0.1)
    return m


def health() -> Model:
    m = Model()
    m.block((0, 0, 0), (0.56, 0.42, 0.22), SHELL, 0.05)
    m.box((0, 0.24, 0), (0.24, 0.05, 0.06), BODY)
    for size in ((0.28, 0.09, 0.24), (0.09, 0.28, 0.24)):
        m.box((0, 0, 0), size, glowing((0.2, 1, 0.55)))
    return m


def ammunition(color: Color, count: int, radius: float) -> Model:
    m, width = Model(), count * radius * 2.3 + 0.06
    m.block((0, -0.12, 0), (width, 0.2, radius * 2 + 0.08), Finish(PALE, Tile.PANEL), 0.025)
    for i in range(count):
        with m.placed(((i - (count - 1) / 2) * radius * 2.3, 0, 0)):
            m.lathe([(radius, -0.03), (radius, 0.14)], glowing(color), 6, False)
            m.lathe([(radius * 1.1, 0.14), (radius * 0.8, 0.21)], BODY, 6)
    return m


def key(color: Color) -> Model:
    m = Model()
    m.box((0, 0, 0), (0.36, 0.52, 0.03), glowing(color), 0.18)
    m.box((0, 0.12, 0), (0.37, 0.07, 0.04), BODY)
    m.box((-0.05, -0.1, 0), (0.14, 0.14, 0.04), glowing((1, 1, 1)), 0.2)
    return m


def write(folder: Path) -> None:
    models = {"rifle": rifle(), "scattergun": scattergun(), "launcher": launcher(), "health": health(),
              "cells": ammunition(CYAN, 3, 0.06), "shells": ammunition(AMBER, 5, 0.04),
              "plasma": ammunition(GREEN, 2, 0.1), "red_key": key(RED), "blue_key": key(BLUE)}
    for name, model in models.items():
        model.save(folder / f"models/{name}.glb")
