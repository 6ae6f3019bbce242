"""Turns areas, each painted over those before it, into a UDMF map."""
from dataclasses import dataclass, replace
from itertools import product
from math import cos, hypot, pi, sin

Point = tuple[float, float]
Fields = dict[str, object]
Pairs = tuple[tuple[str, object], ...]
SKY = "F_SKY1"


@dataclass(frozen=True)
class Style:
    floor: int
    ceiling: int
    flat: str
    roof: str
    wall: str
    light: int
    solid: bool = False       # not a sector, but a block whose faces show `wall`
    edge: str = ""            # on the step up to its floor, in place of the neighbour's wall
    face: str = ""            # on the step down to its ceiling; makes it a door
    fence: str = ""           # a railing along the steps up to its floor
    panel: str = ""           # on its solid walls that are as long as the area is wide
    is_secret: bool = False   # a door that a map shows as a wall
    sector_type: int = 0
    tag: int = 0
    line_type: int = 0        # of its panels if it has any, or else of the lines around it, which face outward
    line_tag: int = 0
    line_fields: Pairs = ()   # what else those lines need, in ZDoom's namespace


def rectangle(west: float, south: float, east: float, north: float, chamfer: float = 0) -> list[Point]:
    c = chamfer
    corners = [(west + c, south), (east - c, south), (east, south + c), (east, north - c),
               (east - c, north), (west + c, north), (west, north - c), (west, south + c)]
    return list(dict.fromkeys(corners))


def circle(x: float, y: float, radius: float, sides: int = 8) -> list[Point]:
    angles = [(i + 0.5) * 2 * pi / sides for i in range(sides)]
    return [(round(x + radius * cos(angle)), round(y + radius * sin(angle))) for angle in angles]


def edges(polygon: list[Point]) -> list[tuple[Point, Point]]:
    return list(zip(polygon, polygon[1:] + polygon[:1]))


def contains(polygon: list[Point], x: float, y: float) -> bool:
    return sum((a[1] > y) != (b[1] > y) and x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1])
               for a, b in edges(polygon)) % 2 == 1


def meeting(a: Point, b: Point, c: Point, d: Point) -> Point | None:
    """Where two edges cross or touch, unless they are parallel."""
    across = (b[0] - a[0]) * (d[1] - c[1]) - (b[1] - a[1]) * (d[0] - c[0])
    if across == 0:
        return None
    s = ((c[0] - a[0]) * (d[1] - c[1]) - (c[1] - a[1]) * (d[0] - c[0])) / across
    t = ((c[0] - a[0]) * (b[1] - a[1]) - (c[1] - a[1]) * (b[0] - a[0])) / across
    point = round(a[0] + s * (b[0] - a[0]), 3), round(a[1] + s * (b[1] - a[1]), 3)
    return point if 0 <= s <= 1 and 0 <= t <= 1 else None


def block(kind: str, **fields: object) -> str:
    def text(value: object) -> str:
        return f'"{value}"' if isinstance(value, str) else str(value).lower()
    required = ("x", "y", "v1", "v2", "sidefront", "sideback", "sector")
    return kind + " { " + "".join(f"{key} = {text(value)}; " for key, value in fields.items()
                                  if value is not None and (value or key in required)) + "}\n"


def action_of(style: Style) -> Fields:
    return {"special": style.line_type, "id": style.line_tag, "arg0": style.line_tag, **dict(style.line_fields)}


class Plan:
    def __init__(self) -> None:
        self.areas: list[tuple[list[Point], Style]] = []
        self.things: list[str] = []

    def add(self, polygon: list[Point], style: Style, **changes: int | str | Pairs) -> Style:
        style = replace(style, **changes)
        self.areas.append((polygon, style))
        return style

    def place(self, kind: int, *points: Point, angle: int = 0) -> None:
        skills = {f"skill{i}": True for i in range(1, 6)}
        self.things += [block("thing", x=x, y=y, angle=angle, type=kind, single=True, **skills) for x, y in points]

    def area_at(self, x: float, y: float) -> int:
        return max((i for i, (polygon, _) in enumerate(self.areas) if contains(polygon, x, y)), default=-1)

    def pieces(self) -> list[tuple[Point, Point]]:
        """Every edge, cut wherever another meets it."""
        whole = [edge for polygon, _ in self.areas for edge in edges(polygon)]
        cuts: dict[tuple[Point, Point], set[Point]] = {edge: set() for edge in whole}
        for edge, other in product(cuts, cuts):
            if point := meeting(*edge, *other):
                cuts[edge].add(point)
        return sorted({piece for points in cuts.values() for piece in edges(sorted(points))[:-1]})

    def is_open(self, area: int) -> bool:
        return area >= 0 and not self.areas[area][1].solid

    def lines(self) -> list[tuple[Point, Point, int, int]]:
        """The ends, and the areas to the right and left. The right is open, and the earlier if both are."""
        lines = []
        for a, b in self.pieces():
            x, y, length = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2, hypot(b[0] - a[0], b[1] - a[1]) * 4
            right, left = (self.area_at(x + side * (b[1] - a[1]) / length, y - side * (b[0] - a[0]) / length)
                           for side in (1, -1))
            if right != left and (self.is_open(right) or self.is_open(left)):
                is_reversed = not self.is_open(right) or (self.is_open(left) and left < right)
                lines.append((b, a, left, right) if is_reversed else (a, b, right, left))
        return lines

    def side(self, a: Point, b: Point, near: int, far: int) -> tuple[Fields, Fields]:
        """A side's fields and its line's. Textures line up with the world's axes unless they move or are trim."""
        polygon, own = self.areas[near]
        other = self.areas[far][1] if far >= 0 else own
        length = hypot(b[0] - a[0], b[1] - a[1])
        aligned: Fields = {"offsetx": round((a[0] * (b[0] - a[0]) + a[1] * (b[1] - a[1])) / length) % 128,
                           "offsety": -own.ceiling % 128}
        if not self.is_open(far):
            if own.panel and length == max(hypot(q[0] - p[0], q[1] - p[1]) for p, q in edges(polygon)):
                return {"texturemiddle": own.panel}, action_of(own)
            return {**aligned, "texturemiddle": other.wall}, {"dontpegbottom": bool(own.face)}
        if other.face:
            face: Fields = {"texturetop": other.face, "texturebottom": other.edge or own.wall}
            if other.is_secret:  # it lines up with the wall beside it while it is shut
                face |= {"offsetx": aligned["offsetx"], "offsety": -other.ceiling % 128}
            return face, action_of(other) | {"secret": other.is_secret}
        is_fenced = bool(other.fence and other.floor > own.floor or own.fence and own.floor > other.floor)
        is_pegged = bool(other.edge) and not is_fenced
        side: Fields = {**aligned, "texturetop": own.wall, "texturebottom": other.edge or own.wall}
        if is_fenced:
            side["texturemiddle"] = own.fence or other.fence
        if is_fenced or is_pegged:
            side["offsety"] = 0
        flags: Fields = {"dontpegtop": True, "dontpegbottom": not is_pegged, "blocking": is_fenced}
        return side, flags if other.panel else flags | action_of(other)

    def udmf(self, namespace: str = "doom") -> str:
        lines = self.lines()
        vertices = {point: i for i, point in enumerate(sorted({end for line in lines for end in line[:2]}))}
        sectors = {area: i for i, area in enumerate(sorted({a for line in lines for a in line[2:] if self.is_open(a)}))}
        sides: list[str] = []
        text = f'namespace = "{namespace}";\n' + "".join(self.things)
        text += "".join(block("vertex", x=x, y=y) for x, y in vertices)
        for a, b, front, back in lines:
            if self.is_open(back) and self.areas[front][1].face:
                a, b, front, back = b, a, back, front
            side, fields = self.side(a, b, front, back)
            is_two_sided = self.is_open(back)
            text += block("linedef", v1=vertices[a], v2=vertices[b], sidefront=len(sides), twosided=is_two_sided,
                          sideback=len(sides) + 1 if is_two_sided else None, **fields)
            sides.append(block("sidedef", sector=sectors[front], **side))
            if is_two_sided:
                sides.append(block("sidedef", sector=sectors[back], **self.side(b, a, back, front)[0]))
        return text + "".join(sides) + "".join(
            block("sector", heightfloor=s.floor, heightceiling=s.ceiling, texturefloor=s.flat, textureceiling=s.roof,
                  lightlevel=s.light, special=s.sector_type, id=s.tag) for s in (self.areas[a][1] for a in sectors))
