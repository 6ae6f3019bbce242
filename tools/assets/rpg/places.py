"""The four maps."""
from pathlib import Path

from . import terrain
from .land import box, indoors, outdoors, oval, trail, union
from .tiled import COLD_LIGHT, FIRST_GIDS, Map, Value

Props = dict[str, tuple[int, int, int]]


def _new(name: str, width: int, height: int, props: Props, **properties: Value) -> Map:
    return Map(width, height, props, dialogue=Path(f"../dialogue/{name}.dialogue"), **properties)


def _chest(place: Map, name: str, x: int, y: int, effects: str) -> None:
    place.thing("chest", name, "chest", x, y, do=effects, used_tile=place.props["open_chest"][0] - FIRST_GIDS["props"])


def _scatter(place: Map, prop: str, *cells: tuple[float, float]) -> None:
    for x, y in cells:
        place.thing("scenery", "", prop, x, y)


def _enemies(place: Map, kind: str, *cells: tuple[float, float]) -> None:
    for x, y in cells:
        place.point("enemy", "", x, y, species=kind)


def village(props: Props) -> None:
    place = _new("village", 42, 31, props, title="Emberwick", music="village")
    for prop, x, y in (("hall", 20, 9), ("forge", 30, 11), ("cottage", 10, 11), ("cottage", 30, 23), ("stall", 14, 16)):
        _scatter(place, prop, (x, y))
    place.thing("sign", "beacon", "beacon", 20, 15, talk="beacon", present="not beacon_lit", blocks=False)
    place.thing("scenery", "lit beacon", "lit_beacon", 20, 15, present="beacon_lit")
    _scatter(place, "lamp", (17, 11), (23, 11), (25, 18), (36, 14))
    place.stand("fence", *[(x, y) for x in range(18, 26) for y in (22, 26) if (x, y) not in ((20, 22), (21, 22))])
    place.stand("cabbage", *[(x, y) for x in range(19, 25) for y in (24, 25)])
    place.stand("barrel", (33, 11), (27, 11), (12, 16), (33, 23))
    place.stand("pot", (13, 11), (24, 9), (16, 9), (27, 23))
    place.stand("cherry", (14, 8), (26, 8), (15, 22))
    place.stand("maple", (6, 15), (35, 20))
    place.stand("oak", (35, 10))
    place.stand("stump", (34, 13))
    place.point("", "start", 20, 19, facing="up")
    place.point("", "east gate", 39, 15.5, facing="left")
    place.point("", "forge door", 30, 12.3, facing="down")
    place.point("npc", "elder", 22.5, 16, sheet="elder", talk="elder")
    place.point("npc", "trader", 14, 15.6, sheet="trader", talk="trader")
    place.point("npc", "child", 16, 19, sheet="child", talk="child", wander=30, speed=34)
    place.point("npc", "farmer", 22, 23.2, sheet="farmer", talk="farmer", wander=26)
    place.point("npc", "guard", 37, 14, sheet="guard", talk="guard")
    place.point("npc", "cat at home", 17, 20, sheet="cat", talk="cat", wander=24, present="quest cat done")
    place.thing("sign", "signpost", "sign", 34, 17, talk="signpost")
    for x, y in ((20, 9), (10, 11), (30, 23)):
        place.area("sign", "shut door", (x, y + 0.6, 1, 0.3), talk="shut_door")
    place.area(
        "lock",
        "gate",
        (38, 12, 0.5, 8),
        activate="touch",
        present="not has sword and not has gold_sword",
        if_="has sword",
        else_="unarmed",
    )
    place.area("door", "to the forge", (30, 11.6, 1, 0.4), map=Path("forge.tmx"))
    place.area("door", "to the wood", (41.5, 12, 0.5, 8), map=Path("wood.tmx"))
    _chest(place, "pond chest", 5, 19, "give gold 15")
    path = union(
        trail(1, (20.5, 10), (20.5, 21)),
        trail(1, (10.5, 12), (10.5, 17.5), (20, 17.5)),
        trail(1, (22, 16), (42, 16)),
        trail(1, (30.5, 12), (30.5, 16)),
        box(19, 24, 25, 26),
        trail(0.8, (26.5, 16), (26.5, 24.5), (30.5, 24.5)),
    )
    clearing = union(oval(20.5, 16, 17, 11.5), box(7, 7, 34, 25), trail(2.2, (30, 16), (42, 16)))
    outdoors(
        place,
        clearing,
        path,
        union(oval(10, 22.5, 4, 2.6), oval(12, 24, 3, 2)),
        oval(20.5, 15.5, 4.3, 3.6),
        [],
        ["oak", "oak", "elm", "fir"],
    )
    place.save("village")


def forge(props: Props) -> None:
    place = _new("forge", 17, 14, props, title="Brann's Forge", music="village", gloom=0.12)
    indoors(place, union(box(2, 4, 14, 10), box(8, 11, 8, 13)), terrain.HOUSE, [(6, 7, 10, 9)])
    for prop, x, y in (("hearth", 4.5, 4), ("shelf", 9.5, 4), ("table", 12.5, 9)):
        _scatter(place, prop, (x, y))
    place.thing("sign", "bed", "bed", 13.7, 5.3, talk="bed")
    place.stand("anvil", (4, 7))
    place.stand("barrel", (2, 4), (2, 10), (3, 10), (2, 9))
    place.stand("pot", (7, 4), (14, 10))
    place.point("", "start", 8, 11, facing="up")
    place.point("npc", "smith", 5, 6.6, sheet="smith", talk="smith", wander=10)
    _chest(place, "smith's chest", 11, 4, "give potion")
    place.area("door", "out", (8, 12.7, 1, 1), map=Path("village.tmx"), to="forge door")
    place.save("forge")


def wood(props: Props) -> None:
    place = _new("wood", 72, 54, props, title="The Whisperwood", music="wood")
    _scatter(place, "hut", (44, 39))
    _scatter(place, "barrow", (56, 9))
    _scatter(place, "cold_brazier", (53.5, 10.4), (58.5, 10.4))
    _scatter(place, "lamp", (41, 40))
    place.stand("grave", (51, 12), (61, 12), (52, 15), (60, 15), (62, 14))
    place.stand("maple", (13, 24), (49, 40), (19, 41), (58, 28))
    place.stand("oak", (18, 31), (40, 23), (14, 10))
    place.stand("cherry", (8, 44))
    place.stand("rock", (9, 30), (22, 24), (21, 12), (45, 29), (63, 44), (13, 45))
    place.stand("stump", (16, 25), (47, 42), (17, 8), (61, 31))
    place.point("", "start", 2, 27.5, facing="right")
    place.point("", "barrow door", 56, 10.6, facing="down")
    place.area("door", "to the village", (0, 24, 0.5, 8), map=Path("village.tmx"), to="east gate")
    place.thing("sign", "signpost", "sign", 37, 25, talk="signpost")
    place.point("npc", "hermit", 45.5, 41, sheet="hermit", talk="hermit", wander=14, speed=14)
    place.point("npc", "cat", 65, 45, sheet="cat", talk="cat", wander=12, present="not found_cat")
    for number, (x, y) in enumerate(((18, 9), (11, 44), (63, 29))):
        place.thing("pickup", f"mooncap {number + 1}", "mooncap", x, y, do="give mooncap", talk="mooncap")
    place.thing(
        "lock",
        "barrow gate",
        "gate",
        56,
        9.1,
        if_="has barrow_key",
        do="take barrow_key; quest ember descend",
        else_="sealed",
    )
    place.area("door", "to the barrow", (56, 9.6, 1, 0.35), map=Path("barrow.tmx"))
    _chest(place, "north chest", 10, 9, "give gold 25")
    _chest(place, "lake chest", 22, 45, "give potion; give apple 2")
    _chest(place, "east chest", 66, 27, "give gold 30")
    _enemies(
        place,
        "slime",
        (14, 28),
        (20, 26),
        (19, 18),
        (15, 12),
        (20, 10),
        (15, 38),
        (12, 42),
        (17, 44),
        (42, 26),
        (45, 25),
    )
    _enemies(place, "fire_slime", (60, 29), (63, 31), (61, 44), (55, 19))
    _enemies(place, "bat", (53, 14), (59, 13), (57, 43))
    routes: list[list[tuple[float, float]]] = [
        [(0, 28), (10, 28), (16, 27.5), (24, 27), (38, 27), (43, 27)],
        [(43, 27), (50, 24), (56.5, 18), (56.5, 10)],
        [(39, 27), (39.5, 34), (39, 41.5), (44.5, 41.5)],
    ]
    byways: list[list[tuple[float, float]]] = [
        [(18, 26), (20, 18), (17, 11)],
        [(14, 29), (15, 37), (14, 43)],
        [(45, 27), (53, 30), (61, 29)],
        [(47, 42), (55, 44), (63, 44)],
    ]
    glades = [
        oval(16, 27.5, 8, 5),
        oval(15.5, 10.5, 7.5, 4.2),
        oval(15, 43.5, 9, 4.2),
        oval(42, 26, 6.5, 4.5),
        oval(44.5, 39.5, 7, 5),
        oval(56.5, 12, 7.5, 6),
        oval(62, 29.5, 6, 4),
        oval(63, 44.5, 4.5, 3.2),
    ]
    clearing = union(*glades, *(trail(2.3, *route) for route in routes + byways))
    water = union(trail(1.6, (33, 0), (30, 8), (32, 16), (30.5, 22), (30.5, 33), (29, 40)), oval(29.5, 45, 6, 5))
    outdoors(
        place,
        clearing,
        union(*(trail(1, *route) for route in routes)),
        water,
        oval(56.5, 11, 2.6, 2.2),
        [(x, 26) for x in range(28, 33)],
        ["fir", "fir", "fir", "elm", "elm", "oak", "oak"],
    )
    place.save("wood")


def barrow(props: Props) -> None:
    place = _new("barrow", 52, 56, props, title="The Old Barrow", music="barrow", gloom=0.38)
    rooms = [
        box(21, 45, 29, 51),
        box(25, 52, 25, 55),
        box(24, 39, 26, 44),
        box(18, 29, 32, 38),
        box(3, 27, 12, 37),
        box(13, 33, 17, 34),
        box(38, 29, 48, 39),
        box(33, 33, 37, 34),
        box(42, 24, 44, 28),
        box(38, 16, 48, 23),
        box(25, 20, 25, 28),
        box(17, 6, 33, 19),
    ]
    indoors(place, union(*rooms), terrain.CRYPT, [(24, 7, 26, 18), (24, 30, 26, 37)])
    _scatter(
        place,
        "brazier",
        (22, 45),
        (28, 45),
        (23, 29),
        (27, 29),
        (18, 38),
        (32, 38),
        (4, 27),
        (11, 27),
        (39, 29),
        (47, 29),
        (41, 16),
        (45, 16),
    )
    _scatter(place, "cold_brazier", (18, 6), (32, 6), (18, 19), (32, 19), (22, 6), (28, 6))
    place.stand(
        "pillar",
        (21, 32),
        (29, 32),
        (21, 36),
        (29, 36),
        (41, 33),
        (45, 33),
        (41, 37),
        (45, 37),
        (20, 10),
        (30, 10),
        (20, 16),
        (30, 16),
    )
    place.stand("grave", (5, 31), (10, 31), (5, 35), (10, 35), (39, 19), (47, 19))
    place.stand("bones", (23, 49), (19, 31), (8, 36), (43, 38), (40, 22), (31, 35), (15, 34))
    place.stand("pot", (21, 51), (29, 50), (29, 51), (3, 37), (48, 39), (48, 38), (38, 23))
    place.point("", "start", 25, 52, facing="up")
    place.area("door", "out", (25, 54.5, 1, 1), map=Path("wood.tmx"), to="barrow door")
    place.point(
        "npc",
        "spirit",
        27,
        47,
        sheet="spirit",
        talk="spirit",
        wander=14,
        speed=12,
        present="not warden_beaten",
        glow=36,
        glow_color=COLD_LIGHT,
    )
    place.thing("lock", "iron gate", "gate", 25, 28, if_="has iron_key", do="take iron_key", else_="locked")
    _chest(place, "key chest", 43, 16, "give iron_key")
    _chest(place, "west chest", 7, 27, "give elixir; give gold 20")
    _enemies(place, "skeleton", (20, 34), (30, 34), (7, 30), (8, 34), (43, 35), (41, 20), (45, 20))
    _enemies(place, "bat", (25, 32), (4, 33), (40, 31), (46, 36))
    _enemies(place, "fire_slime", (46, 31))
    place.area("trigger", "challenge", (17, 17, 17, 1), talk="challenge", once=True)
    place.point(
        "enemy",
        "warden",
        25,
        10,
        species="warden",
        once=True,
        do="set warden_beaten",
        talk="beaten",
        draws_camera=400,
        glow=50,
        glow_color=COLD_LIGHT,
    )
    place.point(
        "npc",
        "kneeling warden",
        25,
        9,
        sheet="kneeling_warden",
        talk="choice",
        present="warden_beaten",
        draws_camera=400,
        glow=50,
        glow_color=COLD_LIGHT,
    )
    for x, y in ((22.5, 9), (27.5, 9), (23, 11.5)):
        place.point(
            "npc",
            "sleeper",
            x,
            y,
            sheet="spirit",
            talk="sleeper",
            present="warden_beaten and not took_all",
            glow=30,
            glow_color=COLD_LIGHT,
        )
    place.point(
        "door",
        "way home",
        25,
        14,
        sheet="portal",
        map=Path("village.tmx"),
        present="has ember",
        glow=60,
        glow_color=COLD_LIGHT,
    )
    place.save("barrow")
