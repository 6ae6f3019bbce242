"""Writes the content of tools/templates and of the platformer and tile-world examples."""

import json
from pathlib import Path

from PIL import Image

from .level_wad import level_wad
from .sketch import blocks, mirrored, sketch, solid, speckled, strip, tile_layer, write_map

ROOT = Path(__file__).resolve().parents[3]
TEMPLATES = ROOT / "tools" / "templates"

SHIP = mirrored("""
.......k ......kw ......kw .....kwc .....kwb .....kwB ..k.kwww .krkkwww
.krklwww krrklwwr krrklwwr krRkllll kRkkkkAA kk...koy ......ko .......o""")
BODY = """
...kkkkkk... ..kddddddk.. .kddddddddk. .kddssssddk. .kdskssksdk. .kssksskssk. ..kssssssk.. ..krrrrrrk..
.kbbbbbbrbk. kskbbbbbbksk .kkBByyBBkk. ..kBBBBBBk.. """
LEGS = ["..kDDkkDDk.. ..kkkk.kkk..", "..kDDkkkkk.. ..kkkk......", "..kkkkkDDk.. ......kkkk.."]
TREE = mirrored("""
.....kkk ...kkeee ..keeegg .keegggg .kegggeg kggggggg kgGggegg kGgggggg
kGGgGggg .kGGGGgG ..kkGGGG ....kkkD ......kd ......kd .....kDd .....kkk""")
CHEST = mirrored(".kkkkkk kdttttt kdddddd kDDDDDy kkkkkky kddddko kdddddk kDDDDDD kkkkkkk")
OPEN_CHEST = mirrored(".kkkkkk kdddddd kDkkkkk kDkkkkk kkkkkkk kddddko kdddddk kDDDDDD kkkkkkk")
COIN = mirrored("..kk .kyy kyyw kyoy kyoy kyoy kyyy .koo ..kk .... .... ....")
THIN_COIN = mirrored(".k ky kw ky ky ky ky ko .k .. .. ..")
SPIKES = mirrored("...kk... ...kk... ..kwak.. ..kwak.. .kwlaAk. .kwlaAk. kwllaAAk")
FLAG = """
ky......... kykkk...... klrrrkkk... klrwrrrrkk. klrrrrrrrrk klRRRRRRkk. klRRRkkk... klkkk......
klk........ klk........ klk........ klk........ klk........ klk........ kak........ kkk........"""
BUSH = mirrored(".....eee ...eeegg ..eggggg .egggegg eggggggg gGggGggG")
TURF = "eeeeeeeeeeeeeeee gggggggggggggggg gggGggggggGggggg GggDGgggGGDGggGG DGG.DGGGDD.DGGDD"
CLOUD = """
...........www.. .........wwwwwww ........wwwwwwww ...www.wwwwwwwww .wwwwwwwwwwwwwww wwwwwwwwwwwwwwww
lwwwwwwwwwwwwwww .lllllllllllllll"""

VILLAGE = """
TTTTTTTTTTTTTTTTTTT
T.................T
T..T....===...T...T
T.......===.......T
T....T...=........T
T........=...T....T
T.T......=========T
T........=........T
T....T...=.....T..T
T.......===.......T
T..T....===..T....T
TTTTTTTTTTTTTTTTTTT""".split()

VILLAGE_OBJECTS = """ <objectgroup id="3" name="People and things">
  <object id="1" name="start" x="152" y="96"><point/></object>
  <object id="2" name="elder" type="npc" x="152" y="52">
   <properties>
    <property name="dialogue" type="file" value="village.dialogue"/>
    <property name="sheet" value="elder"/>
    <property name="talk" value="elder"/>
   </properties>
   <point/>
  </object>
  <object id="3" name="chest" type="chest" gid="4" x="144" y="168" width="16" height="16">
   <properties>
    <property name="dialogue" type="file" value="village.dialogue"/>
    <property name="do" value="give ring"/>
    <property name="talk" value="chest"/>
    <property name="used_tile" type="int" value="4"/>
   </properties>
  </object>
 </objectgroup>
"""

# = is grass, # earth, B stone, o a coin, ^ spikes, F the flag, * a bush and () a cloud.
LEVEL = """
................................................................
......()..................()....................()..............
..............()....................()..................()......
..()................()........................oo................
.............................................BBBB...............
......................ooo................o......................
.....................BBBBB..............BBB.................F...
..........oo.......................o....................*./=====
.........====...............................o...o...../===######
..*...o.=####..*....o...*...^^...*....*.......^^..../=##########
========#####===...================..===============############
################...################..###########################""".split()


def write_blank() -> None:
    sketch(SHIP).resize((64, 64), Image.NEAREST).save(TEMPLATES / "blank/content/ship.png", optimize=True)


def write_retro() -> None:
    (TEMPLATES / "retro/content/level.wad").write_bytes(level_wad())


def write_rpg() -> None:
    folder = TEMPLATES / "rpg/content"
    elder = sketch(BODY + LEGS[0], {"d": "w", "r": "w", "b": "p", "B": "p"})
    strip([*(sketch(BODY + legs) for legs in LEGS), elder]).save(folder / "people.png", optimize=True)
    tiles = strip([speckled("g", "e", 5), speckled("t", "d", 3), sketch(TREE), sketch(CHEST), sketch(OPEN_CHEST)])
    layers = (tile_layer(1, "Ground", VILLAGE, {".": 0, "T": 0, "=": 1}) + tile_layer(2, "Trees", VILLAGE, {"T": 2})
              + VILLAGE_OBJECTS)
    write_map(folder / "village.tmx", VILLAGE, tiles, solid(2), layers)


def write_platformer() -> None:
    folder = ROOT / "examples/content/platformer"
    folder.mkdir(parents=True, exist_ok=True)
    looking_right = BODY.replace("kdskssksdk", "kddskssksk").replace("kssksskssk", "kdsskssksk")
    strip([sketch(looking_right + legs) for legs in LEGS]).save(folder / "hero.png", optimize=True)

    earth = speckled("d", "Dt", 7)
    grass = earth.copy()
    grass.alpha_composite(sketch(TURF))
    slope = Image.new("RGBA", grass.size)
    for x in range(16):
        slope.paste(grass.crop((x, 0, x + 1, x + 1)), (x, 15 - x))
    ledge = Image.new("RGBA", grass.size)
    ledge.paste(blocks(16, 8, 6, "tdD").crop((0, 0, 16, 6)))
    cloud = sketch(CLOUD)
    tiles = strip([grass, earth, ledge, sketch(COIN), sketch(THIN_COIN),
                   sketch(SPIKES), sketch(FLAG), sketch(BUSH), cloud, cloud.transpose(Image.FLIP_LEFT_RIGHT), slope])
    entries = (solid(0, 1)
               + '  <tile id="2"><properties><property name="one_way" type="bool" value="true"/></properties></tile>\n'
               + '  <tile id="3" type="coin"><animation><frame tileid="3" duration="400"/>'
               + '<frame tileid="4" duration="150"/></animation></tile>\n'
               + '  <tile id="5" type="spikes"/>\n  <tile id="6" type="flag"/>\n'
               + '  <tile id="10"><objectgroup><object id="1"><polygon points="0,16 16,0 16,16"/></object>'
               + '</objectgroup></tile>\n')
    layers = (tile_layer(1, "Clouds", LEVEL, {"(": 8, ")": 9}, ' parallaxx="0.5"')
              + tile_layer(2, "Ground", LEVEL, {"=": 0, "#": 1, "B": 2, "*": 7, "/": 10})
              + tile_layer(3, "Things", LEVEL, {"o": 3, "^": 5, "F": 6})
              + ' <objectgroup id="4" name="Places">\n  <object id="1" name="start" x="56" y="160"><point/></object>\n'
              + ' </objectgroup>\n')
    write_map(folder / "level.tmx", LEVEL, tiles, entries, layers)


def write_tile_world() -> None:
    folder = ROOT / "examples/content/tile-world"
    folder.mkdir(parents=True, exist_ok=True)
    tiles = strip([speckled("g", "e", 5), speckled("t", "d", 3), sketch(TREE), Image.new("RGBA", (16, 16), "#7880d0")])
    plan = [row[:-1] + ("=" if row[-2] == "=" else "T") for row in VILLAGE]
    for x, y in (0, 0), (1, 0), (0, 1), (1, 1):
        rows = [row[::-1] if x else row for row in plan]
        layers = tile_layer(1, "Ground", rows, {".": 0, "T": 0, "=": 1}) + tile_layer(2, "Trees", rows, {"T": 2})
        if x != y:
            layers += tile_layer(3, "Dusk", rows, dict.fromkeys(".T=", 3), ' mode="multiply"')
            layers += ' <properties><property name="caption" value="Dusk"/></properties>\n'
        path = folder / f"land-{x}-{y}.tmx"
        write_map(path, rows, tiles, "", layers)
        path.write_text(path.read_text().replace("<map ", '<map class="Region" '))
    pattern = {"regexp": r"land-(\d+)-(\d+)\.tmx", "multiplierX": 16 * len(plan[0]), "multiplierY": 16 * len(plan)}
    region = {"id": 1, "name": "Region", "type": "class", "useAs": ["map"],
              "members": [{"name": "caption", "type": "string", "value": "Noon"}]}
    for name, value in (("land.world", {"type": "world", "patterns": [pattern]}),
                        ("land.tiled-project", {"folders": ["."], "propertyTypes": [region]})):
        (folder / name).write_text(json.dumps(value, indent=4) + "\n")


if __name__ == "__main__":
    write_blank()
    write_retro()
    write_rpg()
    write_platformer()
    write_tile_world()
