"""The first level: a courtyard at dusk, a cistern that holds the key, and the hall of the temple that it opens."""
from dataclasses import replace

from .parts import (BLUE_DOOR, BLUE_KEY, BRAZIER, BUILDING, CAVE, CELLS, FLASK, FLICKERS, GLOWS, HALL, HURTS, LIFT,
                    OPENS, PILLAR, PLAYER, ROOM, SECRET, SENTINEL, STAIRS, SUNSTONE, TELEPORT, TELEPORT_TARGET, TREE,
                    URN, WALK_OPENS, WASP, YARD, doorway, exit_portal, hidden_door, switch)
from .plan import SKY, Plan, circle, rectangle

# The goals in games/retro/chapters.c name the first three.
EAST_DOOR_TAG, BLUE_DOOR_TAG, STAIRS_TAG, LIFT_TAG, ARRIVAL_TAG, SHRINE_TAG = range(1, 7)


def courtyard(plan: Plan) -> None:
    plan.add(rectangle(-576, -128, 576, 960), YARD, floor=128, ceiling=128)
    plan.add(rectangle(-560, -112, 560, 944), YARD, floor=128)
    plan.add(rectangle(-512, -64, 512, 896, 96), YARD)
    plan.add(rectangle(-96, -64, 96, 832), YARD, flat="SLABS")
    plan.add(rectangle(-512, 352, 512, 480), YARD, flat="SLABS")
    plan.add(circle(0, 416, 232, 16), YARD, flat="TILES")
    # Nothing stands between the start and the temple's door, and no guard is about until a door has been opened.
    for side in (-1, 1):
        plan.add(circle(side * 168, 416, 104, 16), YARD, floor=16, flat="SLABS", edge="KERB")
        plan.add(circle(side * 168, 416, 86, 16), YARD, floor=4, flat="FWATER1", wall="KERB", light=224)
        plan.add(circle(side * 168, 416, 28), YARD, floor=26, flat="FWATER1", edge="WFALL1", light=240)
        for y in (160, 656):
            plan.add(circle(side * 336, y, 112), YARD, floor=8, flat="GRASS", edge="KERB")
            plan.place(TREE, (side * 376, y + 24), (side * 300, y - 32))
        plan.add(circle(side * 160, 96, 22), YARD, floor=88 + side * 32, flat="SLABS", edge="COLUMN")
    plan.place(BRAZIER, (456, 320), (456, 512))


def porch_and_shrine(plan: Plan) -> None:
    plan.add(rectangle(-224, -352, 224, -32), BUILDING)
    porch = plan.add(rectangle(-192, -288, 192, -32), ROOM, floor=32, ceiling=192, wall="FRIEZE", edge="KERB")
    plan.add(rectangle(-128, -224, 128, -96), porch, ceiling=208, light=192, edge="")
    plan.add(rectangle(-192, -32, 192, 0), YARD, floor=16, flat="SLABS", edge="KERB")
    plan.add(rectangle(-768, 288, -480, 544), BUILDING)
    doorway(plan, (-560, 352, -480, 480), 0, "GATE", tag=SHRINE_TAG)
    plan.add(rectangle(-752, 304, -560, 528, 48), ROOM, ceiling=160, light=192, sector_type=FLICKERS)
    for side in (-1, 1):
        plan.add(circle(side * 144, -60, 18), PILLAR)
        plan.place(URN, (side * 160, -256))
    plan.place(PLAYER, (0, -144), angle=90)
    plan.place(BRAZIER, (-720, 416))
    plan.place(CELLS, (-656, 352), (-656, 480))
    plan.place(FLASK, (-672, 416))
    plan.place(SENTINEL, (-610, 380))
    plan.place(WASP, (-610, 452))


def cistern(plan: Plan) -> None:
    plan.add(rectangle(480, 288, 640, 544), BUILDING)
    plan.add(rectangle(544, 352, 704, 480), CAVE, floor=0, ceiling=128, edge="KERB")
    doorway(plan, (480, 352, 544, 480), 0, "DOOR", OPENS, EAST_DOOR_TAG)
    plan.add(rectangle(704, 352, 768, 480), CAVE, floor=-16, ceiling=128, edge="KERB")
    plan.add(rectangle(768, 96, 1472, 736), CAVE, edge="KERB")
    water = plan.add(rectangle(880, 192, 1472, 592, 48), CAVE, floor=-48, flat="FWATER1", light=168)
    plan.add(circle(1152, 400, 128, 12), water, ceiling=384, roof=SKY, light=240)
    plan.add(rectangle(1472, 320, 1504, 464), water, ceiling=224, wall="WFALL1", light=224)
    grotto = plan.add(rectangle(1520, 296, 1664, 488, 24), CAVE, ceiling=96, light=192, edge="KERB", sector_type=SECRET)
    hidden_door(plan, (1504, 320, 1520, 464), replace(grotto, floor=-48), "WFALL1", OPENS)
    plan.place(SUNSTONE, (1608, 392))
    for x in (976, 1328):
        for y in (264, 528):
            plan.add(circle(x, y, 28), PILLAR)
    plan.add(rectangle(768, 736, 1472, 896), CAVE, floor=96, flat="TILES", light=176)
    plan.add(rectangle(768, 736, 1344, 744), CAVE, floor=96, flat="SLABS", light=176, fence="GRATE")
    plan.add(rectangle(896, 744, 960, 896), CAVE, floor=96, flat="SLABS", light=208, line_type=WALK_OPENS,
             line_tag=SHRINE_TAG)
    plan.add(rectangle(1344, 640, 1472, 736), CAVE, floor=96, flat="PLATES", edge="BRONZE", light=192, tag=LIFT_TAG,
             line_type=LIFT, line_tag=LIFT_TAG)
    plan.add(rectangle(768, 768, 832, 832), CAVE, floor=104, ceiling=224, flat="PAD", roof="PAD", edge="BRONZE",
             light=255, sector_type=GLOWS, line_type=TELEPORT, line_tag=ARRIVAL_TAG)
    plan.add(rectangle(-32, 0, 32, 64), YARD, flat="SLABS", tag=ARRIVAL_TAG)
    plan.place(TELEPORT_TARGET, (0, 32), angle=90)
    plan.place(BLUE_KEY, (928, 816))
    plan.place(BRAZIER, (800, 320), (800, 512), (1088, 872), (1312, 712))
    plan.place(SENTINEL, (1232, 144), (1168, 816), angle=180)
    plan.place(WASP, (1376, 400), (1104, 664), angle=180)
    plan.place(CELLS, (816, 144), (1408, 848))
    plan.place(FLASK, (1424, 144), (816, 688))


def temple(plan: Plan) -> None:
    plan.add(rectangle(-320, 816, 320, 960), YARD, floor=224, edge="FRIEZE")
    for step in range(3):
        plan.add(rectangle(-224 + 24 * step, 704 + 24 * step, 224 - 24 * step, 832), YARD, floor=16 + 16 * step,
                 flat="SLABS", edge="KERB")
    plan.add(rectangle(-224, 832, 224, 976), BUILDING)
    plan.add(rectangle(-176, 768, 176, 832), ROOM, floor=48, ceiling=224, light=192)
    entry = plan.add(rectangle(-64, 832, 64, 848), ROOM, floor=48, ceiling=176, light=208)
    plan.add(rectangle(-64, 864, 64, 1024), entry, light=160)
    plan.add(rectangle(-64, 848, 64, 864), entry, ceiling=48, wall="BRONZE", roof="PLATES", face="BLUEDOOR",
             line_type=BLUE_DOOR, line_tag=BLUE_DOOR_TAG)
    plan.add(rectangle(-384, 1024, 384, 1856, 96), HALL, edge="KERB")
    plan.add(rectangle(-96, 1024, 96, 1536), HALL, flat="TILES", ceiling=384, roof=SKY, wall="FRIEZE", light=208)
    plan.add(rectangle(-384, 1536, 384, 1664), HALL, floor=32, flat="LAVA1", light=240, sector_type=HURTS)
    plan.add(rectangle(-256, 1664, 256, 1856), HALL, floor=128, flat="TILES", edge="FRIEZE", light=192)
    for step in range(4):
        plan.add(rectangle(-64, 1536 + 32 * step, 64, 1568 + 32 * step), HALL, flat="SLABS", edge="KERB", light=224,
                 tag=STAIRS_TAG * (step == 0))
    exit_portal(plan, 1856, 128)
    switch(plan, (-392, 1280, -384, 1344), 48, STAIRS, STAIRS_TAG)
    for side in (-1, 1):
        for x in (88, 152):
            plan.add(circle(side * x, 788, 16), PILLAR)
        for y in (1152, 1312, 1472):
            plan.add(circle(side * 160, y, 28), PILLAR)
        plan.place(BRAZIER, (side * 256, 760), (side * 112, 1824), (side * 352, 1232), (side * 352, 1392))
        plan.place(SENTINEL, (side * 280, 1456), (side * 176, 1744), angle=270)
        plan.place(WASP, (side * 272, 1136), angle=270)
        plan.place(CELLS, (side * 224, 1064))
        plan.place(FLASK, (side * 112, 1064))


def build() -> str:
    plan = Plan()
    for part in (courtyard, porch_and_shrine, cistern, temple):
        part(plan)
    return plan.udmf()
