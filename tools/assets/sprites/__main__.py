"""Draws the lanterns example's art: two Aseprite files, an animated GIF and a folder of loose images."""
import math
from pathlib import Path

import numpy as np
from PIL import Image

from ..rpg.paint import (AMBER, BARK, CORAL, CREAM, INK, MIST, NIGHT, PINK, ROCK, SAND, SLATE, STONE, TAN, WOOD, Art,
                         flame)
from . import aseprite

CONTENT = Path(__file__).resolve().parents[3] / "examples" / "content" / "lanterns"
FUR = (TAN, CORAL, AMBER, AMBER)


def cat(stride: float, bob: int, blinks: bool = False) -> list[Art]:
    art = Art(24, 20)
    for x, swing, color in ((7, -stride, TAN), (14, stride, TAN), (5, stride, AMBER), (12, -stride, AMBER)):
        art.rect(x + round(swing), 13, 2, 5, color).rect(x + round(swing), 17, 2, 1, CREAM)
    art.ball(10, 11 + bob, 6.5, 4, FUR).ball(4, 8.5 + bob, 1.6, 1.6, FUR).ball(17, 8 + bob, 4.4, 4, FUR)
    art.stamp(13, 2 + bob, "a.....a. ap...pa. aa...aa.", {"a": AMBER, "p": PINK})
    art.stamp(16, 7 + bob, "..... ii.ii ..p.." if blinks else "i..i. i..i. ..p..", {"i": INK, "p": PINK})
    return [Art(24, 20).shadow(11, 18, 9, 2), art.outline()]


def write_cat() -> None:
    idle = [aseprite.Frame(cat(0, 0), 900), aseprite.Frame(cat(0, 1), 500), aseprite.Frame(cat(0, 1, True), 150)]
    walk = [aseprite.Frame(cat(2 * math.sin(step * math.pi / 3), int(step % 3 == 1)), 90) for step in range(6)]
    chunks = [aseprite.layer("shadow"), aseprite.layer("body"), aseprite.tags(idle=(0, 2), walk=(3, 8)),
              aseprite.slice_of("feet", (4, 14, 14, 5), pivot=(7, 3))]
    aseprite.save(CONTENT / "cat.aseprite", idle + walk, chunks)


def write_panel() -> None:
    art = Art(16, 16).rect(1, 0, 14, 16, SAND).rect(0, 1, 16, 14, SAND).rect(1, 1, 14, 14, WOOD)
    art.rect(2, 2, 12, 12, INK)
    for x in (1, 12):
        art.rect(x, 1, 3, 3, SAND).rect(x, 12, 3, 3, SAND)
    chunks = [aseprite.layer("frame"), aseprite.slice_of("panel", (0, 0, 16, 16), center=(4, 4, 8, 8))]
    aseprite.save(CONTENT / "panel.aseprite", [aseprite.Frame([art], 100)], chunks)


def write_brazier() -> None:
    bowl = Art(16, 24).rect(7, 18, 2, 4, SLATE).rect(4, 22, 8, 1, SLATE).ball(8, 16, 6, 3, ROCK).outline()
    frames = [Image.fromarray(flame(bowl.crop(0, 0, 16, 24), 8, 16, 4, step).pixels) for step in range(4)]
    frames[0].save(CONTENT / "brazier.gif", save_all=True, append_images=frames[1:], duration=110, loop=0, disposal=2)


def write_props() -> None:
    floor, random = Art(32, 32, SLATE), np.random.default_rng(1)
    for y in range(0, 32, 8):
        for x in range(-8 * (y // 8 % 2), 32, 16):
            floor.rect(x, y, 15, 7, STONE).rect(x, y, 15, 1, MIST)
    floor.fill(floor.where(STONE) & (random.random((32, 32)) < 0.04), SLATE)
    crate = Art(20, 20, BARK).rect(1, 1, 18, 18, SAND).rect(3, 3, 14, 14, TAN)
    crate.fill(crate.where(TAN) & (crate.y % 4 == 3), WOOD)
    crate.fill((abs(crate.x - crate.y) < 2) & ~crate.where(BARK), SAND)
    pillar = Art(20, 20).ball(10, 10, 9, 9, ROCK[1:]).outline(NIGHT)
    (CONTENT / "props").mkdir(exist_ok=True)
    for name, art in {"floor": floor, "crate": crate, "pillar": pillar}.items():
        Image.fromarray(art.pixels).save(CONTENT / "props" / f"{name}.png", optimize=True)


if __name__ == "__main__":
    write_cat()
    write_panel()
    write_brazier()
    write_props()
