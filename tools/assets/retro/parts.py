"""What the levels are all made of."""
from .plan import SKY, Plan, Style, rectangle

# Things; games/retro/things.c gives these their behaviour.
PLAYER, BLUE_KEY, YELLOW_KEY, RED_KEY, TELEPORT_TARGET = 1, 5, 6, 13, 14
SENTINEL, WASP, FLASK, CELLS, BRAZIER, TREE, URN, IDOL, COLOSSUS, SUNSTONE, LAMP = range(5001, 5012)

# Doom's line and sector types.
OPENS, BLUE_DOOR, RED_DOOR, YELLOW_DOOR = 31, 32, 33, 34
LIFT, TELEPORT, STAIRS, EXIT, SWITCH_EXITS = 62, 97, 127, 52, 11
WALK_OPENS, WALK_CRUSHES, SWITCH_OPENS, SWITCH_LOWERS, SHOT_RAISES = 109, 6, 103, 23, 47
HURTS, GLOWS, SECRET, FLICKERS = 5, 8, 9, 17

YARD = Style(0, 320, "COBBLES", SKY, "FRIEZE", 208)
ROOM = Style(0, 128, "TILES", "COFFERS", "BRICK", 176)
CAVE = Style(-32, 256, "DARKSLAB", "DARKSLAB", "MOSSY", 152)
HALL = Style(48, 320, "DARKSLAB", "COFFERS", "SLATE", 160)
BUILDING = Style(0, 0, "", "", "FRIEZE", 0, solid=True)
PILLAR = Style(0, 0, "", "", "COLUMN", 0, solid=True)

Box = tuple[float, float, float, float]  # west, south, east, north


def span(a: float, south: float, b: float, north: float) -> Box:
    """A box between two x in either order, for what is mirrored."""
    return min(a, b), south, max(a, b), north


def doorway(plan: Plan, box: Box, floor: int, face: str, line_type: int = 0, line_tag: int = 0, tag: int = 0) -> None:
    """A passage 128 wide and high, with a door across its middle."""
    west, south, east, north = box
    x, y = (west + east) / 2, (south + north) / 2
    passage = plan.add(rectangle(*box), ROOM, floor=floor, ceiling=floor + 128, flat="SLABS", light=192, edge="KERB")
    door = rectangle(west, y - 8, east, y + 8) if east - west == 128 else rectangle(x - 8, south, x + 8, north)
    plan.add(door, passage, ceiling=floor, wall="BRONZE", roof="PLATES", face=face, line_type=line_type,
             line_tag=line_tag, tag=tag)


def hidden_door(plan: Plan, box: Box, style: Style, face: str, line_type: int = 0, tag: int = 0) -> None:
    """A piece of wall that opens, which the map shows as any other."""
    plan.add(rectangle(*box), style, ceiling=style.floor, face=face, line_type=line_type, tag=tag, is_secret=True,
             sector_type=0)


def switch(plan: Plan, box: Box, floor: int, line_type: int, tag: int, panel: str = "SW1LEVER") -> None:
    """In a niche 64 wide and 8 deep, at eye level above `floor`."""
    plan.add(rectangle(*box), HALL, floor=floor + 16, ceiling=floor + 80, flat="PLATES", roof="PLATES", wall="BRONZE",
             panel=panel, light=224, line_type=line_type, line_tag=tag)


def portal(plan: Plan, south: float, north: float, floor: int) -> Style:
    """An alcove, in the middle from west to east, with a portal at its closed end."""
    return plan.add(rectangle(-64, south, 64, north), HALL, floor=floor, ceiling=floor + 128, flat="PAD", roof="PAD",
                    wall="BRONZE", panel="PORTAL1", light=255)


def exit_portal(plan: Plan, south: float, floor: int) -> None:
    alcove = portal(plan, south, south + 48, floor)
    plan.add(rectangle(-64, south + 8, 64, south + 24), alcove, panel="", line_type=EXIT)


def arrival(plan: Plan, south: float, floor: int) -> None:
    """A safe room to start in, 256 square, with a portal behind the player and a door ahead."""
    plan.add(rectangle(-128, south, 128, south + 256, 32), ROOM, floor=floor, ceiling=floor + 160, light=192)
    portal(plan, south - 24, south, floor)
    doorway(plan, (-64, south + 256, 64, south + 320), floor, "DOOR", OPENS)
    plan.place(PLAYER, (0, south + 48), angle=90)
    plan.place(BRAZIER, (-96, south + 208), (96, south + 208))
    plan.place(CELLS, (0, south + 160))
