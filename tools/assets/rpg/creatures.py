"""People, monsters, effects and the interface's pictures."""
from dataclasses import dataclass

import numpy as np

from . import paint as p
from .paint import Art, Ramp, flame
from .scenery import KEY

DOWN, UP, RIGHT = range(3)

# Letters: hair (d dark, h, H light), skin (S dark, s), e eye, p cheek.
HEADS = (
    (
        "...hhhhhh... .hhHHHHhhhh. hhHHhhhHhhhd hhhhhhhhhhhd hhhdhhhhdhhd dhdSSdhSSdhd dhssssssssdd dSsesssseSSd"
        " .SsessssesS. ..pssssssp.."
    ),
    (
        "...hhhhhh... .hhHHHHhhhh. hhHHhhhHhhhd hhHhhhhhhhhd hhhhhhhhhhhd hhhhhhhhhhdd dhhhdhhhdhdd ddhddhhddddd"
        " .dddddddddd. ..SddddddS.."
    ),
    (
        "...hhhhhh... .hhhHHHHhhh. hhhHHhhhHhhh hhhhhhhhhhhh hhhhhhhdhhdh dhhhhhdSSdS. dhhhSdsssss. ddhdsSsssess"
        " .dddSssssess ..ddSsspsss."
    ),
)
SKULLS = (
    (
        "............ ...ssssss... .ssssssssSS. .sssssssssS. .sssssssssS. .seeesseeeS. .seresseres. .ssssesssSS."
        " ..SssssssS.. ...sesesS..."
    ),
    (
        "............ ...ssssss... .ssssssssSS. .sssssssssS. .ssssSssssS. .sssssSsssS. .ssssssssSS. .SssssssSSS."
        " ..SSSSSSSS.. ....SSSS...."
    ),
    (
        "............ ...ssssss... .ssssssssss. .Sssssssssss .Sssssssssss .Sssssseees. .SSsssseres. ..SSssssssse"
        " ...SSssssss. .....Sseses."
    ),
)
HAT = (
    "......Cc...... .....Ccct..... ....CCccct.... ....Cccccct... ...Ccccccct... ...bbbbbbbb... CCCccccccccctt"
    " .tttttttttttt."
)


@dataclass
class Look:
    hair: Ramp
    clothes: Ramp
    extras: str = ""  # any of: robe long beard hat apron scarf child bones
    skin: Ramp = (p.BLUSH, p.SKIN)


def _body(art: Art, look: Look, facing: int, stride: int, top: int, is_striking: bool) -> None:
    dark, cloth, light = look.clothes
    legs, boots = (p.CLOUD, p.MIST) if "bones" in look.extras else (p.NIGHT, p.WOOD)
    if facing == RIGHT:
        for x, color in ((7 - 2 * stride, p.BARK if boots == p.WOOD else p.STONE), (6 + 2 * stride, boots)):
            art.rect(x, 18, 2, 3, legs).rect(x, 20, 3, 2, color)
    else:
        for x, lift in ((5, stride > 0), (9, stride < 0)):
            art.rect(x, 18, 2, 2, legs).rect(x - (x == 5), 20 - lift, 3, 2, boots)
    left, width = (5, 6) if facing == RIGHT else (4, 8)
    hem = 21 if "robe" in look.extras else 19
    art.rect(left, top, width, hem - top, cloth).rect(left + width - 2, top, 2, hem - top, dark).rect(
        left + 1, top + 1, 2, 2, light
    )
    art.rect(left, top, width, 1, dark).rect(left, 17, width, 1, p.BARK)
    if facing == DOWN:
        art.rect(7, 17, 2, 1, p.YELLOW)
    if "apron" in look.extras and facing != UP:
        art.rect(6 + 3 * (facing == RIGHT), top + 1, 4 - 2 * (facing == RIGHT), 19 - top, p.CREAM)
    if "bones" in look.extras:
        art.rect(left + 1, top + 1, width - 2, 1, p.WHITE).rect(left + 1, top + 3, width - 2, 1, p.CLOUD)
    arms = (
        [(10, top + 1, 3) if is_striking else (7 - 2 * stride, top + 1, 2)]
        if facing == RIGHT
        else [(2, top + 1 - stride, 2), (12, top + 1 + stride - 3 * (is_striking and facing == UP), 2)]
    )
    for x, y, width in arms:
        art.rect(x, y, width, 2, light if x < 8 else cloth).rect(x + width - 2, y + 2 - (width > 2), 2, 2, look.skin[1])


def person(look: Look, facing: int, stride: int, is_striking: bool = False) -> Art:
    art = Art(16, 24)
    top = 3 + 2 * ("child" in look.extras) + (stride != 0)
    key = {
        "d": look.hair[0],
        "h": look.hair[1],
        "H": look.hair[2],
        "S": look.skin[0],
        "s": look.skin[1],
        "e": p.INK,
        "p": look.skin[0],
        "r": p.CORAL,
    }
    _body(art, look, facing, stride, top + 10, is_striking)
    if "scarf" in look.extras:
        art.stamp(
            4 - 2 * (facing == RIGHT),
            top + 10,
            ("roooorrr .....rv. .....r..", "rrrrrrrv ..or.... ..rv....", ".rroooorr or.......")[facing],
            KEY,
        )
    art.stamp(2, top, (SKULLS if "bones" in look.extras else HEADS)[facing], key)
    if "long" in look.extras:
        art.stamp(
            2,
            top + 7,
            (
                "hh........hd hh........hd dh........dd .d........d.",
                "hhhhhhhhhhhd dhhHhhhhhhdd dhhhhhhhhddd .dhdhhdhddd. ..dddddddd..",
                "hhhd dhhd dhhd .dd.",
            )[facing],
            key,
        )
    if "beard" in look.extras and facing != UP:
        art.stamp(
            4,
            top + 9,
            ("hHHhhHhd .hHhhhd. ..hhhd.. ...hd...", "...hhHHHh ....hHhh. .....hhd. ......d..")[facing == RIGHT],
            key,
        )
    if "hat" in look.extras:
        art.stamp(1, top - 2, HAT, {"t": look.clothes[0], "c": look.clothes[1], "C": look.clothes[2], "b": p.AMBER})
    return art.outline().shadow(8, 21.5, 6.5, 2.5)


def walk_cycle(look: Look) -> Art:
    """A row for each of down, up and right: standing, two strides, and striking."""
    return p.sheet(
        [person(look, facing, (0, 1, -1, 1)[i], i == 3) for facing in (DOWN, UP, RIGHT) for i in range(4)], 4
    )


BROWN, GREY, GOLD = (p.BARK, p.WOOD, p.TAN), (p.MIST, p.CLOUD, p.WHITE), (p.TAN, p.AMBER, p.YELLOW)
GINGER, BLACK = (p.RED, p.CORAL, p.AMBER), (p.NIGHT, p.SLATE, p.STONE)
PEOPLE = {
    "hero": Look(BROWN, (p.DEEP, p.BLUE, p.SKY), "scarf"),
    "elder": Look(GREY, (p.PLUM, p.VIOLET, p.PINK), "robe long"),
    "smith": Look(GINGER, BLACK, "beard apron"),
    "trader": Look(BLACK, (p.CORAL, p.AMBER, p.YELLOW), "long apron", (p.WOOD, p.TAN)),
    "child": Look(GOLD, (p.WINE, p.RED, p.CORAL), "child"),
    "farmer": Look(BROWN, (p.TAN, p.SAND, p.CREAM), "hat"),
    "guard": Look(GOLD, (p.SLATE, p.MIST, p.CLOUD), "long scarf"),
    "hermit": Look(GREY, (p.PINE, p.FERN, p.LEAF), "robe beard hat"),
    "spirit": Look(p.SPIRIT[2:], p.SPIRIT[1:4], "robe long child", (p.FOAM, p.WHITE)),
    "skeleton": Look(GREY, (p.NIGHT, p.PLUM, p.PLUM), "bones", (p.MIST, p.WHITE)),
}


def slime(frame: int, ramp: Ramp) -> Art:
    rx, ry, lift = ((6, 5, 0), (6.9, 4, 0), (5, 6, 3), (5.5, 5.5, 6))[frame]
    art, y = Art(16, 24), 22 - ry - lift
    art.ball(8, y + 1, rx, ry + 1, ramp).rect(0, 22 - lift, 16, 9, p.CLEAR)
    art.stamp(4, int(y) - 2, ".WW..... W....... ..k..k.. ..k..k..", KEY)
    return art.outline().shadow(8, 21.5, 7 - lift / 2, 2.5)


def bat(frame: int) -> Art:
    art, tip = Art(24, 24), (2, 6, 12, 7)[frame]
    wing = art.polygon(
        (10, 7), (6, (tip + 4) / 2), (1, tip), (3, tip + 3), (5, tip / 2 + 6), (7, tip / 2 + 7), (10, 11)
    )
    wings = wing | wing[:, ::-1]
    art.fill(wings, p.VIOLET).fill(wings & ~p.shifted(wings, 0, 1), p.PINK).ball(
        12, 9, 3.5, 4, (p.PLUM, p.VIOLET, p.VIOLET)
    )
    return art.stamp(9, 4, "p....p ...... ...... ...... .y..y. ...... ..WW..", KEY).outline().shadow(12, 21.5, 4, 1.6)


def cat(frame: int) -> Art:
    art = Art(16, 24).stamp(
        2, 12, ".....a...a. .....aoaoa. .....aaaaa. .....akaka. ..aoaaWpWa. .aaoaoaWW.. .aaaaaaWW.. .oaaaaaao..", KEY
    )
    art.stamp(1, 14, (".a a. a. .a", "a. a. .a .a")[frame], KEY).stamp(3, 20, ("W.W..W.W", ".W.WW.W.")[frame], KEY)
    return art.outline().shadow(8, 21.5, 6, 2)


def warden(frame: int) -> Art:
    """Four frames of floating, two of casting, and one kneeling."""
    art, is_casting = Art(48, 56), frame in (4, 5)
    top = 8 + (0, 1, 2, 1, -1, 0, 9)[frame]
    hem = 47 + 2 * np.sin(art.x * 0.8 + frame * np.pi / 2)
    cloak = art.polygon((15, top + 13), (32, top + 13), (38, 50), (9, 50)) & (art.y < hem)
    art.shade(
        cloak,
        0.95 - (art.x - 9) / 40 - (art.y - top) / 110 + 0.16 * np.sin((art.x - 24) * 32 / (art.y + 6)),
        (p.NIGHT, p.PLUM, p.PLUM, p.VIOLET),
    )
    art.fill(cloak & (abs(art.x - 23.5) < 4), p.INK).fill(cloak & (abs(art.x - 23.5) == 4.5), p.AMBER)
    for side in (-1, 1):
        art.ball(24 + side * 10, top + 16, 6, 4.5, p.ROCK).ball(
            24 + side * 17, top + (10 if is_casting else 26), 3, 3, p.ROCK[2:]
        )
    art.ball(24, top + 8, 8.5, 9, (p.NIGHT, p.PLUM, p.VIOLET))
    art.stamp(
        18,
        top + 4,
        (
            ".WWWWWWWWCm. WWWWWWWWWCCm WkkkkWWkkkkm WkffkWWkffkm WkkkWWWCkkkm .WWWWkkCCCm. ..CWWWWCCm.. ..WkWkWkCk.."
            " ..CCCCCmmm.."
        ),
        KEY,
    )
    art.stamp(
        16,
        top - 5,
        (
            "y......yy......a y..y...ya...a..a yy.yy.yyaa.aa.aa yyyyyyyaaaaaaaaa yayrayaSSaarataa aaaaaaaaaatttttt"
            " .tttttttttttttt."
        ),
        KEY,
    )
    flame(art.outline(), 24, top + 28, 2.8, frame)
    for side in (-1, 1) if is_casting else ():
        flame(art, 24 + side * 17, top + 8, 4, frame + side, p.SPIRIT)
    return art.shadow(24, 52, 14, 3.5)


def slash(frame: int) -> Art:
    """The sword, swung to the right about the picture's middle."""
    art = Art(56, 56)
    blade = (-1.1, -0.1, 0.8, 1.2)[frame]
    along = (art.x - 27.5) * np.cos(blade) + (art.y - 27.5) * np.sin(blade)
    across = (art.y - 27.5) * np.cos(blade) - (art.x - 27.5) * np.sin(blade)
    steel = (along > 9) & (abs(across) < np.minimum(1.5, (23 - along) / 2))
    art.fill(steel, p.MIST).fill(steel & (across > -0.5), p.WHITE).fill(
        (abs(along - 9) < 1) & (abs(across) < 3.5), p.AMBER
    ).outline()
    age = (blade - np.arctan2(art.y - 27.5, art.x - 27.5)) / (0.4, 1.3, 2.0, 1.0)[frame]
    radius = np.hypot(art.x - 27.5, art.y - 27.5)
    trail = (age > 0) & (radius < 24) & (radius > 15 + 9 * age) & ~art.solid
    return art.fill(trail, p.FOAM).fill(trail & (radius > 21.5), p.WHITE)


def puff(frame: int) -> Art:
    art = Art(32, 32)
    for i in range(7):
        reach, size = (3, 7, 10, 12)[frame], (5, 4.5, 3, 1.5)[frame] - i % 2 * 0.7
        art.ball(
            16 + reach * np.cos(i * 0.9), 16 + reach * np.sin(i * 0.9), size, size, (p.MIST, p.CLOUD, p.WHITE, p.WHITE)
        )
    return art


def trinkets() -> list[Art]:
    """Four frames each of a coin, a heart, a ball of cold fire, and the mark over what can be used."""
    frames = [
        Art(16, 16).ball(8, 9, rx, 3.6, (p.TAN, p.AMBER, p.YELLOW, p.WHITE)).outline(p.BARK)
        for rx in (3.6, 2.5, 1.1, 2.5)
    ]
    frames += [
        Art(16, 16).stamp(4, 5 - i % 3 // 2, ".oo.rr. oWorrrr oorrrrv .rrrrv. ..rrv.. ...v...", KEY).outline()
        for i in range(4)
    ]
    frames += [flame(Art(16, 16), 8, 14, 4.2, i, p.SPIRIT).outline(p.DEEP) for i in range(4)]
    return frames + [
        Art(16, 16).stamp(4, 6 + (0, 1, 2, 1)[i], "WWWWWWW .yyyya. ..yya.. ...a...", KEY).outline() for i in range(4)
    ]


def icons() -> list[Art]:
    """In the order of the `icon` numbers in game.data, after a full, a half and an empty heart."""
    heart = ".ooo.rrr. oWWorrrrr oWorrrrrv oorrrrrrv .rrrrrrv. ..rrrrv.. ...rrv... ....v...."
    key = ".yyya....... yW..aa...... y....ayyyyaa ya..aa..a.at .aaat...t.t."
    flask = (
        "...tsst... ...CWWm... ....fS.... ...CffS... .CfffffSS. CWoooooorS CWorrrrrvS forrrrrrvS .SrrrrvvS. ..SSSSSS.."
    )
    sword = (
        "..........WC .........WCm ........WCm. .......WCm.. ......WCm... ..a..WCm.... ..yaWCm..... ...yam......"
        " ...wyaa..... ..wb..t..... yab......... at.........."
    )
    silver = {**KEY, "y": p.CLOUD, "a": p.MIST, "t": p.STONE}
    blue = {**KEY, "o": p.YELLOW, "r": p.AMBER, "v": p.CORAL}

    def icon(rows: str, colors: dict[str, p.Color] = KEY) -> Art:
        return Art(16, 16).stamp(8 - len(rows.split()[0]) // 2, 8 - len(rows.split()) // 2, rows, colors).outline()

    empty = icon(heart, dict.fromkeys("oWrv", p.SLATE))
    return [
        icon(heart),
        empty.crop(0, 0, 16, 16).paste(icon(heart).crop(0, 0, 9, 16), 0, 0),
        empty,
        Art(16, 16).ball(8, 8, 4.6, 4.6, (p.TAN, p.AMBER, p.YELLOW, p.YELLOW)).rect(7, 6, 2, 4, p.TAN).outline(),
        icon(sword),
        icon(flask),
        icon(flask, blue),
        icon(key),
        icon(key, silver),
        icon("...ffff... .ffWffSSS. fWWffSSfSB ffffSSSSBB SSSfSSBBBB ...cWcs... ....Wc.... ...cWcs..."),
        flame(Art(16, 16), 8, 15, 4.2, 0).outline(),
        cat(0).crop(0, 8, 16, 16).fill(cat(0).crop(0, 8, 16, 16).where(p.SHADOW), p.CLEAR),
        icon(sword, {**KEY, "W": p.WHITE, "C": p.YELLOW, "m": p.AMBER}),
        Art(16, 16).ball(8, 9, 5, 4.6, (p.WINE, p.RED, p.CORAL, p.AMBER)).stamp(7, 2, ".bGg .bg. .b..", KEY).outline(),
    ]


def panel() -> Art:
    art = Art(24, 24)
    near_x, near_y = np.minimum(art.x, 23 - art.x), np.minimum(art.y, 23 - art.y)
    depth = np.minimum(np.minimum(near_x, near_y), near_x + near_y - 2)
    for level, color in enumerate((p.INK, p.SAND, p.WOOD, p.INK, p.NIGHT)):
        art.fill(depth >= level, color)
    return art.fill((depth == 1) & (near_x < 6) & (near_y < 6), p.YELLOW)


def glow() -> Art:
    """Rings of white, to be tinted and added."""
    art = Art(128, 128, p.WHITE)
    light = np.clip(1 - np.hypot(art.x - 63.5, art.y - 63.5) / 64, 0, 1)
    art.pixels[..., 3] = (np.ceil(light * 7) / 7) ** 1.2 * 255
    return art


def write() -> None:
    for name, look in PEOPLE.items():
        walk_cycle(look).save(name)
    for name, ramp in (("slime", (p.PLUM, p.VIOLET, p.PINK, p.PINK)), ("fire_slime", p.FIRE[:4])):
        p.sheet([slime(i, ramp) for i in range(4)], 4).save(name)
    for name, make, count in (
        ("bat", bat, 4),
        ("cat", cat, 2),
        ("warden", warden, 7),
        ("slash", slash, 4),
        ("puff", puff, 4),
    ):
        p.sheet([make(i) for i in range(count)], count).save(name)
    p.sheet(trinkets(), 4).save("trinkets")
    p.sheet(icons(), 8).save("icons")
    panel().save("panel")
    glow().save("glow")
