"""Trees, buildings and props."""
import random
from dataclasses import dataclass

import numpy as np

from . import paint as p
from .paint import Art, Ramp, flame, shifted
from .terrain import bricks

Box = tuple[int, int, int, int]
GREENS = (p.PINE, p.FERN, p.LEAF, p.GRASS, p.LIME)
KEY = {
    "k": p.INK,
    "b": p.BARK,
    "w": p.WOOD,
    "t": p.TAN,
    "s": p.SAND,
    "c": p.CREAM,
    "W": p.WHITE,
    "a": p.AMBER,
    "y": p.YELLOW,
    "r": p.RED,
    "o": p.CORAL,
    "v": p.WINE,
    "m": p.MIST,
    "n": p.STONE,
    "l": p.SLATE,
    "C": p.CLOUD,
    "f": p.FOAM,
    "S": p.SKY,
    "B": p.BLUE,
    "g": p.LEAF,
    "G": p.LIME,
    "F": p.FERN,
    "p": p.PINK,
}


@dataclass
class Prop:
    frames: list[Art]
    blocks: list[Box]
    glow: int = 0  # the radius of its light
    is_cold: bool = False


def foliage(art: Art, x: float, y: float, rx: float, ry: float, ramp: Ramp, seed: int) -> Art:
    """A crown of overlapping clumps, each lit by itself and by where it is in the whole."""
    dice = random.Random(seed)
    art.fill(art.oval(x, y, rx - 1, ry - 1), ramp[0])
    spots = [(u + (0.2 if row % 2 else 0), row * 0.36) for row in range(2, -3, -1) for u in np.arange(-0.8, 0.9, 0.4)]
    for u, v in spots:
        if u * u + v * v > 0.8:
            continue
        cx, cy, radius = x + u * rx + dice.uniform(-1, 1), y + v * ry + dice.uniform(-1, 1), rx * 0.2 + 2
        ragged = ((art.x + art.y // 2 * 2) % 4 < 2) * 0.9
        clump = np.hypot(art.x + 0.5 - cx, (art.y + 0.5 - cy - ragged) * 1.15) < radius
        light = 0.52 - 0.17 * u - 0.33 * v - 0.26 * (art.y - cy + 0.5 * (art.x - cx) + ragged) / radius
        art.shade(clump, light, ramp)
    return art


def broadleaf(ramp: Ramp, seed: int) -> Art:
    art = Art(48, 56)
    art.fill(art.polygon((21, 34), (26, 34), (26, 47), (29, 52), (18, 52), (21, 47)), p.WOOD)
    art.rect(22, 43, 1, 8, p.TAN).rect(25, 36, 2, 15, p.BARK).rect(21, 36, 6, 7, p.BARK).dot(23, 52, p.BARK)
    return foliage(art, 24, 22, 18, 17, ramp, seed).outline().shadow(24, 50, 16, 5)


def conifer() -> Art:
    art = Art(48, 56).rect(22, 44, 4, 9, p.WOOD).rect(24, 44, 2, 9, p.BARK)
    for top, height, half in ((26, 19, 16), (17, 18, 13), (9, 16, 10), (2, 13, 6)):
        down, across = (art.y - top) / height, (art.x - 23.5) / half
        hem = down + (art.x % 4 // 2) * 0.1 + across**2 * 0.15
        tier = (abs(across) < down + 0.1) & (hem < 1.05) & (down >= 0)
        art.fill(shifted(tier, 0, 2) & art.solid, p.PINE)
        art.shade(tier, 0.3 - 0.35 * across + 0.3 * hem, (p.PINE, p.FERN, p.FERN, p.LEAF, p.GRASS))
    return art.outline().shadow(24, 51, 13, 4)


def trees() -> dict[str, Prop]:
    pictures = {
        "oak": broadleaf(GREENS, 1),
        "elm": broadleaf((p.PINE, p.PINE, p.FERN, p.LEAF, p.GRASS), 2),
        "fir": conifer(),
        "maple": broadleaf((p.WINE, p.RED, p.CORAL, p.AMBER, p.YELLOW), 3),
        "cherry": broadleaf((p.PLUM, p.VIOLET, p.PINK, p.PINK, p.WHITE), 4),
    }
    return {name: Prop([art], [(17, 43, 14, 11)]) for name, art in pictures.items()}


def _window(art: Art, x: int, y: int) -> None:
    art.rect(x, y, 12, 11, p.BARK).rect(x + 1, y + 1, 10, 9, p.AMBER).rect(x + 1, y + 1, 10, 4, p.YELLOW)
    art.rect(x + 5, y, 2, 11, p.WOOD).rect(x, y + 5, 12, 1, p.WOOD).rect(x - 1, y + 12, 14, 3, p.WOOD)
    art.stamp(x - 1, y + 10, ".r.gW.p.gr.W.. gggFggggFggggg", KEY)


def house(width: int, roof: Ramp, has_stone_walls: bool, is_open: bool) -> Prop:
    """Its door is in the middle of an odd number of tiles."""
    art, middle = Art(width, 80), width // 2
    wall = (art.x >= 5) & (art.x < width - 5) & (art.y >= 44) & (art.y < 78)
    if has_stone_walls:
        bricks(art, wall, (p.STONE, p.MIST, p.CLOUD)).fill(wall & (art.y < 52), p.SLATE)
    else:
        art.fill(wall, p.CREAM).fill(wall & (art.y < 53), p.SAND).rect(5, 48, width - 10, 2, p.BARK)
        for x in (5, middle - 12, middle + 9, width - 8):
            art.rect(x, 48, 3, 28, p.WOOD).rect(x, 52, 1, 24, p.TAN)
    bricks(art, wall & (art.y >= 72), (p.SLATE, p.STONE, p.MIST))
    for x in (middle - 28, middle + 16) if width < 100 else (middle - 46, middle - 28, middle + 16, middle + 34):
        _window(art, x, 54)
    door = (art.oval(middle, 61, 7, 6) | ((abs(art.x + 0.5 - middle) < 7) & (art.y > 60))) & (art.y < 78)
    art.fill(p.grown(door) & wall, p.BARK).fill(door, p.INK if is_open else p.WOOD)
    if is_open:
        art.fill(door & (art.y > 70), p.BARK).fill(door & (art.y > 74), p.CORAL)
    else:
        art.fill(door & (art.x % 4 == 0), p.BARK).rect(middle + 3, 67, 2, 2, p.YELLOW)
    cover = art.polygon((11, 10), (width - 12, 10), (width - 2, 47), (1, 47))
    row, across = (art.y - 8) // 5, (art.x + (art.y - 8) // 5 % 2 * 3)
    down = (art.y - 8) % 5
    sunny = (across // 6 * 7 + row * 5) % 11 < 8 - row
    art.fill(cover, roof[1]).fill(cover & sunny & (down > 0), roof[2])
    art.fill(cover & ((down == 4) | ((across % 6 == 0) & (down > 1))), roof[0])
    art.fill(cover & ~(shifted(cover, 2, 2) & shifted(cover, -2, 0)), roof[2]).rect(11, 10, width - 22, 1, roof[3])
    chimney = (abs(art.x - (width - 26)) < 5) & (art.y > 3) & (art.y < 20)
    art.fill(shifted(chimney, 2, 2) & cover, roof[0])
    bricks(art, chimney, (p.SLATE, p.STONE, p.MIST)).rect(width - 31, 2, 11, 3, p.CLOUD).rect(
        width - 29, 2, 7, 1, p.NIGHT
    )
    art.outline().fill((art.y > 49) & (art.x > 5) & ~art.solid, p.SHADOW)
    return Prop([art], [(4, 36, width - 8, 42)])


def stall() -> Prop:
    art = Art(48, 48).rect(3, 12, 2, 34, p.WOOD).rect(43, 12, 2, 34, p.WOOD)
    art.rect(2, 36, 44, 10, p.WOOD).fill((art.y > 39) & (art.y < 46) & (art.x % 6 == 2), p.BARK).rect(
        2, 35, 44, 4, p.SAND
    )
    awning = art.polygon((5, 1), (42, 1), (46, 10), (1, 10)) | (
        (art.y < 14 - (art.x % 6 % 5 == 0)) & (art.y > 10) & (abs(art.x - 23.5) < 23)
    )
    stripe = art.x // 6 % 2 == 0
    art.fill(awning, p.WHITE).fill(awning & stripe, p.CORAL).fill(awning & (art.y > 9), p.CLOUD).fill(
        awning & stripe & (art.y > 9), p.RED
    )
    for x, ramp in ((8, p.FIRE[:3]), (12, GREENS[2:]), (36, p.SPIRIT[1:]), (40, p.FIRE[1:4])):
        art.ball(x, 35, 2.4, 2.4, ramp)
    return Prop([art.outline().shadow(24, 45, 24, 3)], [(2, 38, 44, 9)])


def beacon(frame: int | None) -> Art:
    art = Art(48, 64)
    for y, rx, ry in ((54, 20, 7), (49, 14, 5)):
        art.fill(art.oval(24, y + 2, rx, ry), p.SLATE).ball(24, y - 1, rx, ry, p.ROCK[2:])
    bricks(art, (abs(art.x - 23.5) < 6) & (art.y > 30) & (art.y < 50), (p.SLATE, p.STONE, p.MIST))
    art.shade(art.oval(24, 25, 12, 9) & (art.y > 24), 1 - (art.x - 10) / 26, (p.BARK, p.WOOD, p.TAN, p.AMBER))
    art.fill(art.oval(24, 25, 13, 4), p.AMBER).fill(art.oval(24, 25, 10.5, 2.6), p.NIGHT).outline().shadow(
        25, 58, 23, 6
    )
    return art if frame is None else flame(art, 24, 27, 8, frame)


def barrow() -> Prop:
    art = Art(112, 64)
    tufts = (art.x * 3 + art.y // 3 * 5) % 7 / 7
    light = 0.95 - np.hypot((art.x - 46) / 75, (art.y - 16) / 62) + 0.16 * tufts
    art.shade(art.oval(56, 60, 54, 50) & (art.y < 62), light, (p.PINE, p.FERN, p.FERN, p.LEAF, p.LEAF, p.GRASS))
    dice = random.Random(5)
    for _ in range(40):
        x, y = dice.randrange(8, 100), dice.randrange(14, 58)
        if art.solid[y - 2, x - 2] and art.solid[y - 2, x + 4]:
            art.stamp(x, y, dice.choice(["g.g .g.", "F.F .F.", "G.G", ".W. WaW"]), KEY)
    for x in (7, 17, 28, 84, 95, 105):
        art.ball(x, 57, 6, 5 + x % 3, p.ROCK)
    art.rect(44, 34, 24, 28, p.INK)
    for x, y, width, height in ((37, 33, 10, 29), (65, 33, 10, 29), (33, 24, 46, 11)):
        art.paste(
            Art(width + 2, height + 2, p.INK)
            .rect(1, 1, width, height, p.STONE)
            .rect(1, 1, width, 2, p.MIST)
            .rect(1, 1, 2, height, p.MIST)
            .rect(1, height - 1, width, 2, p.SLATE),
            x - 1,
            y - 1,
        )
    art.stamp(44, 28, "f.f..fff..f..f..fff..f.f .f...f.f..ffff...f....f. f.f..f....f..f..fff..f.f", KEY)
    return Prop([art.stamp(35, 24, "gGGggg. .gFg.F. .F..... .g.....", KEY).outline()], [(3, 26, 106, 36)])


def hearth(frame: int) -> Art:
    art = Art(32, 48)
    bricks(
        art,
        art.polygon((9, 1), (22, 1), (22, 14), (30, 22), (30, 46), (1, 46), (1, 22), (9, 14)),
        (p.SLATE, p.STONE, p.MIST),
    )
    art.fill(art.oval(16, 41, 10, 15) & (art.y < 43), p.INK).rect(1, 22, 30, 2, p.CLOUD).rect(
        7, 41, 18, 2, p.WINE
    ).outline()
    return flame(flame(art, 12, 42, 3.5, frame + 2), 18, 42, 4.5, frame)


def bed() -> Art:
    art = (
        Art(24, 36)
        .rect(1, 1, 22, 34, p.WOOD)
        .rect(1, 1, 22, 2, p.TAN)
        .rect(2, 7, 20, 23, p.CLOUD)
        .rect(5, 7, 14, 6, p.WHITE)
    )
    art.rect(2, 15, 20, 16, p.BLUE).fill(art.where(p.BLUE) & ((art.x // 4 + art.y // 4) % 2 == 0), p.SKY)
    return art.rect(2, 15, 20, 2, p.WHITE).rect(1, 31, 22, 1, p.TAN).outline()


def table() -> Art:
    art = (
        Art(32, 28)
        .rect(3, 18, 3, 8, p.BARK)
        .rect(26, 18, 3, 8, p.BARK)
        .rect(1, 5, 30, 15, p.WOOD)
        .rect(1, 5, 30, 12, p.SAND)
    )
    art.rect(1, 11, 30, 1, p.TAN).ball(10, 11, 5, 3, p.ROCK[3:]).ball(10, 9, 3, 2, (p.WOOD, p.TAN, p.AMBER))
    return art.stamp(21, 2, ".y. .a. .W. .W. .c. nmn", KEY).outline().shadow(16, 25, 15, 3)


def shelf() -> Art:
    art, dice = Art(32, 36).rect(1, 1, 30, 34, p.WOOD).rect(1, 1, 30, 3, p.TAN), random.Random(2)
    for y in (6, 16, 26):
        art.rect(3, y, 26, 7, p.BARK)
        for x in range(4, 28, 3):
            height = dice.choice((0, 4, 5, 6, 6))
            art.rect(x, y + 7 - height, 2, height, dice.choice((p.RED, p.SKY, p.CREAM, p.LEAF, p.VIOLET, p.AMBER)))
    return art.outline()


def buildings() -> dict[str, Prop]:
    return {
        "hall": house(112, (p.WINE, p.RED, p.CORAL, p.AMBER), False, False),
        "forge": house(80, (p.DEEP, p.BLUE, p.SKY, p.FOAM), True, True),
        "cottage": house(80, (p.WOOD, p.TAN, p.SAND, p.CREAM), False, False),
        "hut": house(80, (p.PINE, p.FERN, p.LEAF, p.LIME), True, False),
        "stall": stall(),
        "barrow": barrow(),
        "beacon": Prop([beacon(None)], [(6, 46, 36, 16)]),
        "lit_beacon": Prop([beacon(i) for i in range(4)], [(6, 46, 36, 16)], 110),
        "hearth": Prop([hearth(i) for i in range(4)], [(1, 30, 30, 17)], 70),
        "bed": Prop([bed()], [(1, 4, 22, 31)]),
        "table": Prop([table()], [(1, 10, 30, 16)]),
        "shelf": Prop([shelf()], [(1, 20, 30, 15)]),
    }


def _small(rows: str, has_shadow: bool = True) -> Art:
    """A prop from letters, standing on the bottom of its tile."""
    lines = rows.split()
    art = Art(16, 32).stamp(8 - len(lines[0]) // 2, 30 - len(lines), rows, KEY).outline()
    return art.shadow(8, 29.5, len(lines[0]) / 2 + 1.5, 2.5) if has_shadow else art


def _gate(metal: Ramp) -> Art:
    art = Art(16, 32, p.INK)
    art.fill(art.x % 4 == 1, metal[1]).fill(art.x % 4 == 2, metal[0]).fill(art.y % 12 == 3, metal[1]).fill(
        art.y % 12 == 4, metal[0]
    )
    return art.stamp(4, 16, ".kkkkkk. kyyyyaak kyakkaak kyakkaak kaaakatk kaaakatk .kkkkkk.", KEY)


def props() -> dict[str, Prop]:
    """Each is 16x32."""
    base, post = [(1, 20, 14, 11)], [(5, 24, 6, 7)]
    box = "aaaaayyaaaaa awwwakkawwwa awwwaaaawwwa abbbbbbbbbba aaaaaaaaaaaa"
    brazier = "Cmmmmmmnnl .nnnnnlll. ..nnnlll.. ....nl.... ....nl.... ...mnll... ..mnnnll.."
    pillar = "CCCCCCCCmm mmmmmmmnnn .llllllll. " + ".mCmnmnnl. " * 19 + "CCCCCmmmnn mmmmmnnnnl nnnnnnllll"
    fence = (
        ".......ss....... ......stwb...... ssssssstwbssssss wwwwwwstwbwwwwww ......stwb...... ttttttstwbtttttt "
        "wwwwwwstwbwwwwww ......stwb...... ......ttwb......"
    )
    mooncap = "...ffff... .ffWffSSS. fWWffSSfSB ffffSSSSBB SSSfSSBBBB ...cWcs... ....Wc.... ...cWcs..."
    return {
        "bush": Prop([foliage(Art(16, 32), 8, 24, 5.5, 5, GREENS, 3).outline(p.PINE).shadow(8, 29, 8, 3)], base),
        "rock": Prop(
            [Art(16, 32).ball(7, 25, 6, 5, p.ROCK).ball(11.5, 28, 3.4, 2.6, p.ROCK).outline().shadow(8, 29, 8, 3)], base
        ),
        "stump": Prop([_small("..ssssss.. .sccttccs. .scctcccs. .wsssssswb .wtwwwwbb. .wtwbwwbb. wwwwbwwwbb")], base),
        "fence": Prop([_small(fence, False)], [(0, 24, 16, 7)]),
        "sign": Prop(
            [
                _small(
                    "ssssssssssss stttttttttts stbbtbbbtbtw sttttttttttw stbbbtbbtttw wwwwwwwwwwww"
                    + " .....wb....." * 5
                )
            ],
            base,
        ),
        "barrel": Prop(
            [
                _small(
                    "..tttttt.. .tsssssst. .twwwwwwt. ttttttttww mmmmmnnnll tstwttwwbw tstwttwwbw tstwttwwbw mmmmmnnnll"
                    " .ttwtwwbb."
                )
            ],
            base,
        ),
        "pot": Prop(
            [
                _small(
                    "..oooooo.. ..obbbbr.. ...orrr... .oaoooorr. oacooorrrv ccsscsscss ooooorrrvv .oorrrrvv. ..rrrvvv.."
                )
            ],
            base,
        ),
        "anvil": Prop(
            [
                _small(
                    "CCCCCCCCCCCmm. .mmmmmmnnnnnnl ...nnnnnlll... .....nll...... ....nnnll..... ..ttttwwwww..."
                    " ..twwwwbwbb... ..twwwwbwbb..."
                )
            ],
            base,
        ),
        "chest": Prop([_small(".aatttttsaa. atssssssttta atttttttttta awwwwwwwwwwa " + box)], base),
        "open_chest": Prop(
            [
                _small(
                    ".aaaaaaaaaa. awwwwwwwwwwa abbbbbbbbbba abbbbbbbbbba aaaaaaaaaaaa akkkkkkkkkka akkkkkkkkkka " + box
                )
            ],
            base,
        ),
        "grave": Prop(
            [
                _small(
                    "..CCCCmm.. .Cmmmmmmn. Cmmmllmmnn Cmllllllnn Cmmmllmmnn mmmmllmnnn mmmmmmnnnl gmmnnnnngl FgnnnnlFgF"
                )
            ],
            base,
        ),
        "pillar": Prop([_small(pillar)], base),
        "bones": Prop([_small(".WWWC....... WWWWCm...... WkWkCm..C..W .WCCm....WW. .C.m....C..m", False)], []),
        "reeds": Prop(
            [
                Art(16, 32).stamp(
                    3,
                    19,
                    (
                        "..w....... ..w....w.. ..b....w.. ..g.G..b.. G.g.g..g.. g.g.g.Gg.G .gg.g.gg.g .gFgF.gFg."
                        " ..FFF.FFF."
                    ),
                    KEY,
                )
            ],
            [],
        ),
        "lily": Prop(
            [Art(16, 32).stamp(3, 22, "....pWp... ..ggWaWg.. .gGGgpggg. gGggggF... .ggggggFF. ..FFFFFF..", KEY)], []
        ),
        "toadstool": Prop([_small(".oor. oWrrv rrrWv ..c.. ..s..")], []),
        "cabbage": Prop(
            [
                Art(16, 32)
                .ball(8, 26, 6, 3.5, GREENS[:3])
                .ball(8, 24, 3.5, 3.5, GREENS[2:])
                .outline(p.PINE)
                .shadow(8, 28, 7, 3)
            ],
            [],
        ),
        "mooncap": Prop(
            [_small(mooncap).stamp(x, y, ".W. WWW .W.", KEY) for x, y in ((1, 17), (-9, 0), (12, 19), (-9, 0))],
            [],
            26,
            True,
        ),
        "gate": Prop([_gate((p.STONE, p.MIST))], []),
        "lamp": Prop(
            [_small("..ll.. .lnnl. llllll lyWyal lyyaal lyaaol llllll" + " ..wb.." * 14 + " .nnll.")], post, 26
        ),
        "brazier": Prop([flame(_small(brazier), 8, 24, 4, i) for i in range(4)], [(3, 24, 10, 7)], 80),
        "cold_brazier": Prop(
            [flame(_small(brazier), 8, 24, 4, i, p.SPIRIT) for i in range(4)], [(3, 24, 10, 7)], 70, True
        ),
    }
