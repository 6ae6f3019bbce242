"""Writes the icons of the games, of a new project, and of a Windows program that has none of its own."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from PIL import Image, ImageDraw

ROOT = Path(__file__).resolve().parents[2]
SIZE = 256
CANVAS = 1000  # drawn large and reduced, which smooths the edges
Pen: TypeAlias = ImageDraw.ImageDraw


def disc(pen: Pen, x: int, y: int, radius: int, color: str) -> None:
    pen.ellipse((x - radius, y - radius, x + radius, y + radius), color)


def cat(pen: Pen) -> None:
    pen.ellipse((150, 310, 850, 860), "#20242e")
    for side in (-1, 1):
        pen.polygon([(500 + side * 335, 520), (500 + side * 320, 130), (500 + side * 50, 350)], "#20242e")
        disc(pen, 500 + side * 150, 560, 75, "#ffd54a")
        pen.ellipse((478 + side * 150, 500, 522 + side * 150, 620), "#20242e")
    pen.polygon([(450, 680), (550, 680), (500, 745)], "#f2a0a8")


def ringed_planet(pen: Pen) -> None:
    ring = (60, 370, 940, 670)
    pen.arc(ring, 180, 360, "#5fe0f0", 55)
    disc(pen, 500, 500, 280, "#f09a3e")
    pen.arc(ring, 0, 180, "#5fe0f0", 55)


def ember(pen: Pen) -> None:
    for radius, tip, color in ((270, 90, "#e2502a"), (180, 330, "#f7a02e"), (95, 560, "#fff0a8")):
        y = 880 - radius
        disc(pen, 500, y, radius, color)
        left, right = (500 - radius * 0.88, y - radius * 0.47), (500 + radius * 0.92, y - radius * 0.4)
        pen.polygon([left, (540, tip), right], color)


def temple(pen: Pen) -> None:
    disc(pen, 500, 560, 400, "#f28b45")
    pen.polygon([(130, 420), (500, 210), (870, 420)], "#1e1430")
    for x in (200, 370, 540, 710):
        pen.rectangle((x, 420, x + 90, 760), "#1e1430")
    pen.rectangle((0, 760, CANVAS, CANVAS), "#1e1430")


def camera(pen: Pen) -> None:
    pen.rounded_rectangle((130, 300, 870, 790), 70, "#20242e")
    pen.rounded_rectangle((350, 200, 650, 380), 50, "#20242e")
    for radius, color in ((190, "#e8ecf2"), (135, "#3f78c8")):
        disc(pen, 500, 540, radius, color)


def ball_and_crate(pen: Pen) -> None:
    pen.rectangle((440, 450, 840, 850), "#c98f4c", "#7a4f24", 45)
    pen.line((470, 820, 810, 480), "#7a4f24", 45)
    disc(pen, 310, 310, 180, "#e8483c")


def write(path: str, background: str, draw: Callable[[Pen], None]) -> None:
    picture = Image.new("RGB", (CANVAS, CANVAS), background)
    draw(ImageDraw.Draw(picture))
    outline = Image.new("L", picture.size)
    ImageDraw.Draw(outline).rounded_rectangle((0, 0, CANVAS, CANVAS), 180, 255)
    picture.putalpha(outline)
    picture.resize((SIZE, SIZE), Image.BOX).save(ROOT / path, optimize=True)


if __name__ == "__main__":
    write("cmake/windows/icon.png", "#6495ed", cat)
    write("tools/templates/project/icon.png", "#6495ed", cat)
    write("games/fps/icon.png", "#141c30", ringed_planet)
    write("games/rpg/icon.png", "#2a1c22", ember)
    write("games/retro/icon.png", "#5a2f6e", temple)
    write("games/cameras/icon.png", "#7cc06a", camera)
    write("games/physics/icon.png", "#d8e6f4", ball_and_crate)
