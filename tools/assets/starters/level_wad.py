"""The retro template's level: a UDMF map and its pictures, in a WAD that map editors open and save."""
from PIL import Image

from ..common.wad import between, map_lumps, png_bytes, wad
from ..retro.plan import Plan, Style, rectangle
from .sketch import PALETTE, blocks, mirrored, sketch

PLAYER, GEM = 1, 5000
DOOR_RAISE = 12  # ZDoom's special; its arguments are a tag, a speed and a delay
GEM_PICTURE = mirrored("...kkk ..kcww .kccwc kbcccc kkkkkk kBbbcc .kBbbc ..kBbc ...kBb ....kb .....k")

DECORATE = f"""// For map editors, which list the things that are named here. The game's own list is in src/main.c.
actor Gem {GEM}
{{
    //$Category "Pick-ups"
    Radius 16
    Height 32
    States
    {{
    Spawn:
        GEMS A -1 Bright
        Stop
    }}
}}
"""


def first_map() -> str:
    plan = Plan()
    hall = plan.add(rectangle(0, -128, 256, 128), Style(0, 128, "FLOOR", "FLOOR", "WALL", 208))
    plan.add([(384, -64), (512, -192), (704, -128), (704, 128), (512, 192), (384, 64)], hall, ceiling=192, light=240)
    passage = plan.add(rectangle(256, -64, 384, 64), hall, floor=16, ceiling=112, light=176)
    plan.add(rectangle(312, -64, 328, 64), passage, ceiling=16, face="DOOR", line_type=DOOR_RAISE,
             line_fields=(("arg1", 32), ("arg2", 150), ("playeruse", True), ("repeatspecial", True)))
    plan.place(PLAYER, (32, 0))
    plan.place(GEM, (176, 0), (600, 0), (560, 128))
    return plan.udmf("zdoom")


def palette() -> bytes:
    """Twelve shades of each of the sketches' colours, and greys for the rest."""
    shades = [round(channel * (12 - step) / 12) for color in PALETTE.values() if color[3]
              for step in range(12) for channel in color[:3]]
    greys = 256 - len(shades) // 3
    return bytes(shades + [255 * (greys - 1 - step) // (greys - 1) for step in range(greys) for _ in range(3)])


def level_wad() -> bytes:
    """A PWAD, though it needs no other: SLADE refuses to save an IWAD."""
    gem = sketch(GEM_PICTURE).resize((24, 22), Image.NEAREST)
    return wad(b"PWAD", [
        *map_lumps("MAP01", first_map()),
        ("PLAYPAL", palette()),
        ("DECORATE", DECORATE.encode()),
        *between("TX", [("WALL", png_bytes(blocks(64, 32, 16, "tdD"))),
                        ("DOOR", png_bytes(blocks(64, 16, 64, "bBk")))]),
        *between("F", [("FLOOR", png_bytes(blocks(64, 32, 32, "aAk")))]),
        *between("S", [("GEMSA0", png_bytes(gem, (gem.width // 2, gem.height)))]),
    ])
