"""Small pictures written as rows of letters, and Tiled maps written the same way."""

import random
from pathlib import Path

from PIL import Image

Color = tuple[int, int, int, int]

PALETTE: dict[str, Color] = {
    ".": (0, 0, 0, 0),
    "k": (36, 32, 52, 255), "w": (246, 246, 250, 255), "l": (196, 208, 226, 255), "a": (132, 142, 166, 255),
    "A": (92, 100, 126, 255), "s": (248, 204, 160, 255), "r": (222, 70, 66, 255), "R": (160, 44, 60, 255),
    "y": (255, 216, 84, 255), "o": (232, 150, 48, 255), "b": (72, 126, 222, 255), "B": (48, 76, 160, 255),
    "c": (130, 226, 240, 255), "e": (140, 206, 96, 255), "g": (92, 168, 78, 255), "G": (54, 118, 70, 255),
    "t": (214, 180, 124, 255), "d": (156, 106, 68, 255), "D": (112, 72, 56, 255), "p": (150, 92, 186, 255),
}


def sketch(rows: str, recolor: dict[str, str] | None = None) -> Image.Image:
    """A picture from rows of palette letters, which white space separates."""
    lines = rows.split()
    image = Image.new("RGBA", (len(lines[0]), len(lines)))
    for y, line in enumerate(lines):
        if len(line) != image.width:
            raise ValueError(f"row {y} has {len(line)} letters, not {image.width}: {line}")
        for x, letter in enumerate(line):
            image.putpixel((x, y), PALETTE[(recolor or {}).get(letter, letter)])
    return image


def mirrored(left_half: str) -> str:
    return " ".join(line + line[::-1] for line in left_half.split())


def speckled(base: str, specks: str, count: int, size: int = 16) -> Image.Image:
    image = Image.new("RGBA", (size, size), PALETTE[base])
    chance = random.Random(base + specks)
    for _ in range(count):
        x, y = chance.randrange(size - 1), chance.randrange(size)
        image.paste(PALETTE[chance.choice(specks)], (x, y, x + 2, y + 1))
    return image


def blocks(size: int, width: int, height: int, shades: str) -> Image.Image:
    """Staggered masonry; `shades` are the letters of its light edge, face and joints."""
    light, face, joint = (PALETTE[letter] for letter in shades)
    image = Image.new("RGBA", (size, size), face)
    for y in range(size):
        for x in range(size):
            across, down = (x + y // height % 2 * width // 2) % width, y % height
            if across == width - 1 or down == height - 1:
                image.putpixel((x, y), joint)
            elif across == 0 or down == 0:
                image.putpixel((x, y), light)
    return image


def strip(frames: list[Image.Image]) -> Image.Image:
    """Frames of 16x16 side by side; a shorter one stands on the bottom edge."""
    image = Image.new("RGBA", (16 * len(frames), 16))
    for index, frame in enumerate(frames):
        image.paste(frame, (16 * index + (16 - frame.width) // 2, 16 - frame.height))
    return image


def tile_layer(number: int, name: str, plan: list[str], tiles: dict[str, int], attributes: str = "") -> str:
    """A layer in which each of the plan's letters stands for the tile with that index, or for none."""
    cells = ",\n".join(",".join(str(tiles.get(letter, -1) + 1) for letter in row) for row in plan)
    return (f' <layer id="{number}" name="{name}" width="{len(plan[0])}" height="{len(plan)}"{attributes}>\n'
            f'  <data encoding="csv">\n{cells}\n</data>\n </layer>\n')


def write_map(path: Path, plan: list[str], tiles: Image.Image, tile_entries: str, layers: str) -> None:
    """Writes a Tiled map, and its tiles beside it."""
    tiles.save(path.with_name("tiles.png"), optimize=True)
    count = tiles.width // 16
    path.write_text(
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{len(plan[0])}" '
        f'height="{len(plan)}" tilewidth="16" tileheight="16">\n'
        f' <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="{count}" columns="{count}">\n'
        f'  <image source="tiles.png" width="{tiles.width}" height="16"/>\n{tile_entries} </tileset>\n{layers}</map>\n')


def solid(*indices: int) -> str:
    mark = '<properties><property name="solid" type="bool" value="true"/></properties>'
    return "".join(f'  <tile id="{index}">{mark}</tile>\n' for index in indices)
