"""The last level: a garden with a lever at either side, two gates, and the colossus that guards the lamp."""
from dataclasses import replace

from .parts import (BRAZIER, BUILDING, CELLS, COLOSSUS, FLASK, FLICKERS, HURTS, IDOL, LAMP, LIFT, OPENS, PILLAR, ROOM,
                    SECRET, SENTINEL, SUNSTONE, SWITCH_EXITS, SWITCH_OPENS, TREE, URN, WASP, YARD, arrival, doorway,
                    hidden_door, span, switch)
from .plan import Plan, circle, rectangle

# These are named in games/retro too: the colossus opens the third when it is hurt, and lowers the fourth as it falls.
WEST_TAG, EAST_TAG, HELP_TAG, SHIELD_TAG, LIFT_TAG = range(1, 6)

GARDEN = replace(YARD, ceiling=352, light=192)
ARENA = replace(GARDEN, floor=128, flat="DARKSLAB", light=176)


def garden(plan: Plan) -> None:
    plan.add(rectangle(-1040, -144, 1040, 1936), GARDEN, floor=192, ceiling=192)
    plan.add(rectangle(-1024, -128, 1024, 1920), GARDEN, floor=192)
    plan.add(rectangle(-960, -64, 960, 704), GARDEN)
    plan.add(rectangle(-96, -64, 96, 448), GARDEN, flat="SLABS")
    plan.add(rectangle(-512, 128, 512, 256), GARDEN, flat="TILES")
    plan.add(rectangle(-176, -400, 176, -32), BUILDING)
    arrival(plan, -352, 0)
    for side in (-1, 1):
        plan.add(rectangle(*span(side * 176, 336, side * 432, 624), 48), GARDEN, floor=16, flat="SLABS", edge="KERB")
        plan.add(rectangle(*span(side * 196, 356, side * 412, 604), 40), GARDEN, floor=4, flat="FWATER1", wall="KERB",
                 light=208)
        plan.add(circle(side * 304, 480, 36), GARDEN, floor=48, flat="SLABS", edge="COLUMN")
        plan.add(circle(side * 176, 64, 24), GARDEN, floor=120, flat="SLABS", edge="COLUMN")
        plan.place(SENTINEL, (side * 304, 660), angle=270)

        # Each lever also lets out the guards on its side.
        plan.add(rectangle(*span(side * 256, -288, side * 512, -32)), BUILDING)
        plan.add(rectangle(*span(side * 288, -256, side * 480, -96)), ROOM, light=160)
        doorway(plan, span(side * 320, -96, side * 448, -32), 0, "GATE", tag=WEST_TAG if side < 0 else EAST_TAG)
        plan.place(SENTINEL, (side * 384, -208), angle=90)
        plan.place(WASP, (side * 336, -136), (side * 432, -136), angle=90)
        plan.place(CELLS, (side * 312, -232), (side * 240, 192))
        plan.place(FLASK, (side * 456, -232))
    plan.place(IDOL, (304, 480))
    plan.place(URN, (-304, 480))


def orchard(plan: Plan) -> None:
    lawn = plan.add(rectangle(-960, -64, -576, 704), GARDEN, floor=64, flat="GRASS", edge="FRIEZE")
    for step in range(3):
        plan.add(rectangle(-512 - 32 * step, 128, -480 - 32 * step, 256), GARDEN, floor=16 + 16 * step, flat="SLABS",
                 edge="KERB")
    plan.add(rectangle(-864, 128, -576, 256), lawn, flat="SLABS", edge="KERB")
    plan.add(rectangle(-864, 256, -736, 448), lawn, flat="SLABS")
    plan.place(TREE, (-640, 72), (-760, 40), (-900, 90), (-920, 220), (-650, 320), (-910, 380), (-620, -20))
    plan.place(WASP, (-900, -10), (-680, 400), (-910, 300))
    plan.place(FLASK, (-830, -20))

    plan.add(rectangle(-1000, 448, -600, 920), BUILDING)
    shrine = plan.add(rectangle(-944, 512, -656, 752), ROOM, floor=64, ceiling=240, light=192, sector_type=FLICKERS)
    doorway(plan, (-864, 448, -736, 512), 64, "DOOR", OPENS)
    switch(plan, (-832, 752, -768, 760), 64, SWITCH_OPENS, WEST_TAG)
    plan.place(SENTINEL, (-904, 700), (-700, 640), angle=270)
    plan.place(BRAZIER, (-856, 728), (-744, 728))
    plan.place(CELLS, (-912, 544), (-688, 544))
    treasury = plan.add(rectangle(-784, 776, -640, 888), shrine, ceiling=196, sector_type=SECRET)
    hidden_door(plan, (-720, 752, -656, 776), treasury, "BRICK", OPENS)
    plan.place(SUNSTONE, (-736, 840))


def furnace(plan: Plan) -> None:
    lava = plan.add(rectangle(544, -64, 960, 704), GARDEN, floor=-16, flat="LAVA1", light=240, sector_type=HURTS)
    causeway = plan.add(rectangle(512, 144, 896, 240), GARDEN, flat="SLABS", edge="KERB", light=208)
    plan.add(rectangle(800, 240, 896, 448), causeway)
    plan.add(rectangle(640, 544, 960, 704), causeway, floor=96, flat="TILES", edge="FRIEZE")
    # The lift sinks to its lowest neighbour, so it has a kerb between it and the lava.
    for x in (768, 912):
        plan.add(rectangle(x, 432, x + 16, 544), causeway, floor=16)
    plan.add(rectangle(784, 432, 912, 448), causeway)
    plan.add(rectangle(784, 448, 912, 544), causeway, floor=96, flat="PLATES", edge="BRONZE", tag=LIFT_TAG,
             line_type=LIFT, line_tag=LIFT_TAG)
    plan.add(rectangle(720, 704, 976, 800), BUILDING)
    switch(plan, (816, 704, 880, 712), 96, SWITCH_OPENS, EAST_TAG)
    for x, y in ((672, 384), (864, 16)):
        plan.add(circle(x, y, 40), lava, floor=24, flat="SLABS", edge="COLUMN", sector_type=0)
        plan.place(IDOL, (x, y))
    plan.place(SENTINEL, (700, 600), angle=270)
    plan.place(BRAZIER, (784, 680), (912, 680))
    plan.place(FLASK, (680, 670))
    plan.place(CELLS, (848, 192), (930, 590))


def lamp_court(plan: Plan) -> None:
    for step in range(8):
        plan.add(rectangle(-96, 448 + 32 * step, 96, 480 + 32 * step), GARDEN, floor=16 + 16 * step, flat="SLABS",
                 edge="KERB", light=208)
    plan.add(rectangle(-576, 896, 576, 1856, 192), ARENA)
    plan.add(rectangle(-192, 704, 192, 896), BUILDING)
    doorway(plan, (-64, 704, 64, 800), 128, "GATE", tag=WEST_TAG)
    doorway(plan, (-64, 800, 64, 896), 128, "GATE", tag=EAST_TAG)
    plan.add(circle(0, 1264, 208, 16), ARENA, flat="TILES", light=192)
    plan.add(circle(0, 1664, 176, 12), ARENA, floor=336, flat="PLATES", edge="BRONZE", light=192, tag=SHIELD_TAG)
    plan.add(circle(0, 1664, 72), ARENA, floor=176, flat="SLABS", edge="FRIEZE", light=208, line_type=SWITCH_EXITS)
    plan.place(CELLS, (0, 776), (0, 824))
    plan.place(LAMP, (0, 1664))
    plan.place(COLOSSUS, (0, 1410), angle=270)
    for side in (-1, 1):
        for y in (1104, 1456):
            plan.add(circle(side * 320, y, 44), PILLAR)
        plan.add(rectangle(*span(side * 560, 1184, side * 800, 1440)), BUILDING)
        plan.add(rectangle(*span(side * 624, 1216, side * 768, 1408)), ROOM, floor=128, ceiling=256)
        doorway(plan, span(side * 560, 1248, side * 624, 1376), 128, "GATE", tag=HELP_TAG)
        plan.place(WASP, (side * 672, 1272), (side * 672, 1352), angle=90 + side * 90)
        plan.place(FLASK, (side * 400, 1000), (side * 736, 1312))
        plan.place(CELLS, (side * 112, 936), (side * 480, 1120), (side * 420, 1620))
        plan.place(BRAZIER, (side * 240, 1760), (side * 168, 920))


def build() -> str:
    plan = Plan()
    for part in (garden, orchard, furnace, lamp_court):
        part(plan)
    return plan.udmf()
