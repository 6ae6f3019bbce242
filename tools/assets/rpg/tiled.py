"""Writes tilesets and maps as Tiled does."""
import xml.etree.ElementTree as xml
from pathlib import Path

from . import scenery, terrain
from .paint import CONTENT, sheet
from .scenery import Box, Prop
from .terrain import SIZE

Value = str | int | float | bool | Path
FIRST_GIDS = {"ground": 1, "props": 301, "trees": 401, "buildings": 451}
COLD_LIGHT = "#ff4aa3d4"
FRAME_MILLISECONDS = 140
WATER_MILLISECONDS = 260


def element(parent: xml.Element, tag: str, **attributes: Value) -> xml.Element:
    return xml.SubElement(parent, tag, {key: str(value) for key, value in attributes.items()})


def add_properties(parent: xml.Element, values: dict[str, Value]) -> None:
    """A name may end in _, for those that are Python's keywords."""
    holder = element(parent, "properties") if values else parent
    for name, value in values.items():
        kind = "file" if isinstance(value, Path) else type(value).__name__.replace("str", "string")
        kind = "color" if str(value).startswith("#") else kind
        element(
            holder, "property", name=name.rstrip("_"), type=kind, value=str(value).lower() if kind == "bool" else value
        )


def save(root: xml.Element, name: str) -> None:
    xml.indent(root, " ")
    (CONTENT / "maps" / name).write_bytes(xml.tostring(root, "UTF-8", xml_declaration=True) + b"\n")


def _tileset(name: str, width: int, height: int, count: int, columns: int) -> xml.Element:
    root = element(
        xml.Element(""),
        "tileset",
        version="1.8",
        name=name,
        tilewidth=width,
        tileheight=height,
        tilecount=count,
        columns=columns,
    )
    if name == "trees":
        element(root, "tileoffset", x=-SIZE, y=0)
    if columns:
        element(root, "image", source=f"../art/{name}.png", width=width * columns, height=height * -(-count // columns))
    return root


def _describe(tile: xml.Element, blocks: list[Box], frames: list[int], milliseconds: int) -> None:
    group = element(tile, "objectgroup", draworder="index") if blocks else tile
    for i, (x, y, width, height) in enumerate(blocks):
        element(group, "object", id=i + 1, x=x, y=y, width=width, height=height)
    if len(frames) > 1:
        animation = element(tile, "animation")
        for frame in frames:
            element(animation, "frame", tileid=frame, duration=milliseconds)


def write_ground() -> None:
    tiles = terrain.tiles()
    sheet(tiles, 16).save("ground")
    root = _tileset("ground", SIZE, SIZE, len(tiles), 16)
    frames = range(terrain.WATER_FRAMES)
    for corners in range(1, 16):
        blocks = [(bit % 2 * 8, bit // 2 * 8, 8, 8) for bit in range(4) if corners >> bit & 1]
        first = terrain.WATER + corners
        _describe(element(root, "tile", id=first), blocks, [first + 16 * i for i in frames], WATER_MILLISECONDS)
    _describe(
        element(root, "tile", id=terrain.WATER_FILL),
        [(0, 0, SIZE, SIZE)],
        [terrain.WATER_FILL + i for i in frames],
        WATER_MILLISECONDS,
    )
    sets = element(root, "wangsets")
    for name, first in (
        ("Path", terrain.PATH),
        ("Thicket", terrain.THICKET),
        ("Plaza", terrain.PLAZA),
        ("Water", terrain.WATER),
    ):
        brush = element(sets, "wangset", name=name, type="corner", tile=first + 15)
        element(brush, "wangcolor", name=name, color="#ff0000", tile=-1, probability=1)
        for corners in range(1, 16):
            element(
                brush,
                "wangtile",
                tileid=first + corners,
                wangid=",".join(f"0,{corners >> bit & 1}" for bit in (1, 3, 2, 0)),
            )
    save(root, "ground.tsx")


def write_props(name: str, props: dict[str, Prop], columns: int) -> dict[str, tuple[int, int, int]]:
    """With no columns it is a collection of images. Gives each prop's gid, width and height."""
    frames = [frame for prop in props.values() for frame in prop.frames]
    root = _tileset(name, max(art.width for art in frames), max(art.height for art in frames), len(frames), columns)
    if columns:
        sheet(frames, columns).save(name)
    found, first = {}, 0
    for title, prop in props.items():
        found[title] = (FIRST_GIDS[name] + first, prop.frames[0].width, prop.frames[0].height)
        for i, art in enumerate(prop.frames[:1] if columns else prop.frames):
            tile = element(root, "tile", id=first + i)
            light: dict[str, Value] = {"glow": prop.glow} if prop.glow else {}
            add_properties(tile, light | ({"glow_color": COLD_LIGHT} if prop.is_cold else {}))
            if not columns:
                art.save(f"{title}{i or ''}")
                element(tile, "image", source=f"../art/{title}{i or ''}.png", width=art.width, height=art.height)
            if i == 0:
                _describe(tile, prop.blocks, list(range(first, first + len(prop.frames))), FRAME_MILLISECONDS)
        first += len(prop.frames)
    save(root, f"{name}.tsx")
    return found


def write_tilesets() -> dict[str, tuple[int, int, int]]:
    write_ground()
    return (
        write_props("props", scenery.props(), 12)
        | write_props("trees", scenery.trees(), 5)
        | write_props("buildings", scenery.buildings(), 0)
    )


class Map:
    """Places are in cells."""

    def __init__(self, width: int, height: int, props: dict[str, tuple[int, int, int]], **properties: Value) -> None:
        self.width, self.height, self.props = width, height, props
        self.root = element(
            xml.Element(""),
            "map",
            version="1.8",
            orientation="orthogonal",
            renderorder="right-down",
            width=width,
            height=height,
            tilewidth=SIZE,
            tileheight=SIZE,
            infinite=0,
        )
        add_properties(self.root, properties)
        for name, gid in FIRST_GIDS.items():
            element(self.root, "tileset", firstgid=gid, source=f"{name}.tsx")
        self.cells = [(x, y) for y in range(height) for x in range(width)]
        self.standing: dict[tuple[int, int], int] = {}
        self.objects = xml.Element("objectgroup", name="Things")

    def layer(self, name: str, gids: dict[tuple[int, int], int], visible: bool = True, **properties: Value) -> None:
        if not any(gids.values()):
            return
        layer = element(
            self.root, "layer", id=len(self.root), name=name, width=self.width, height=self.height, visible=int(visible)
        )
        add_properties(layer, properties)
        rows = (",".join(str(gids.get((x, y), 0)) for x in range(self.width)) for y in range(self.height))
        element(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"

    def stand(self, prop: str, *cells: tuple[int, int]) -> None:
        self.standing |= dict.fromkeys(cells, self.props[prop][0])

    def _object(self, kind: str, name: str, properties: dict[str, Value], **attributes: Value) -> xml.Element:
        result = element(self.objects, "object", id=len(self.objects) + 1, name=name, type=kind, **attributes)
        add_properties(result, properties)
        return result

    def point(self, kind: str, name: str, x: float, y: float, **properties: Value) -> None:
        element(self._object(kind, name, properties, x=round((x + 0.5) * SIZE), y=round((y + 0.5) * SIZE)), "point")

    def area(self, kind: str, name: str, box: tuple[float, float, float, float], **properties: Value) -> None:
        x, y, width, height = (round(side * SIZE) for side in box)
        self._object(kind, name, properties, x=x, y=y, width=width, height=height)

    def thing(self, kind: str, name: str, prop: str, x: float, y: float, **properties: Value) -> None:
        """A tile object that stands centred on a cell."""
        gid, width, height = self.props[prop]
        self._object(
            kind,
            name,
            properties,
            gid=gid,
            x=round((x + 0.5) * SIZE - width / 2),
            y=round((y + 1) * SIZE),
            width=width,
            height=height,
        )

    def save(self, name: str) -> None:
        self.layer("Scenery", self.standing, sorted=True)
        self.objects.set("id", str(len(self.root) + 1))
        self.root.append(self.objects)
        self.root.attrib |= {"nextlayerid": str(len(self.root) + 1), "nextobjectid": str(len(self.objects) + 1)}
        save(self.root, f"{name}.tmx")
