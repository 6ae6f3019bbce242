"""The second level: a flooded hall with a key out of reach, between a crypt and a foundry."""
from dataclasses import replace

from .parts import (BRAZIER, CAVE, CELLS, FLASK, FLICKERS, GLOWS, HALL, HURTS, IDOL, LIFT, OPENS, PILLAR, RED_DOOR,
                    RED_KEY, ROOM, SECRET, SENTINEL, SHOT_RAISES, SUNSTONE, SWITCH_LOWERS, TELEPORT, TELEPORT_TARGET,
                    URN, WALK_CRUSHES, WALK_OPENS, WASP, YELLOW_DOOR, YELLOW_KEY, arrival, doorway, exit_portal,
                    hidden_door, span, switch)
from .plan import SKY, Plan, circle, rectangle

# The goals in games/retro/chapters.c name the first three.
BRIDGE_TAG, PEDESTAL_TAG, YELLOW_DOOR_TAG, CRUSHER_TAG, CRYPT_TAG, AMBUSH_TAG, ARRIVAL_TAG, LIFT_TAG = range(1, 9)

VAULT = replace(CAVE, floor=0, ceiling=256, light=160, edge="KERB")
CLOSET = replace(VAULT, ceiling=132, light=144, edge="")


def well(plan: Plan) -> None:
    plan.add(rectangle(-512, -64, 512, 896, 128), VAULT)
    for step in range(3):
        plan.add(rectangle(-192 + 32 * step, -64, 192 - 32 * step, 96 - 32 * step), VAULT, floor=16 + 16 * step,
                 flat="SLABS", light=176)
    arrival(plan, -384, 64)
    lake = plan.add(rectangle(-320, 192, 320, 704, 96), VAULT, floor=-16, flat="FWATER1", light=176)
    oculus = plan.add(circle(0, 448, 176, 16), lake, ceiling=384, roof=SKY, light=240)
    plan.add(circle(0, 448, 80), oculus, floor=72, flat="TILES", edge="COLUMN", tag=PEDESTAL_TAG, line_type=WALK_OPENS,
             line_tag=AMBUSH_TAG)
    plan.place(RED_KEY, (0, 448))
    plan.add(rectangle(-32, 104, 32, 168), VAULT, flat="SLABS", light=176, tag=ARRIVAL_TAG)
    plan.place(TELEPORT_TARGET, (0, 136), angle=0)
    for side in (-1, 1):
        for y in (256, 640):
            plan.add(circle(side * 352, y, 28), PILLAR)
        plan.add(rectangle(*span(side * 528, 64, side * 656, 256)), CLOSET)
        hidden_door(plan, span(side * 512, 96, side * 528, 224), CLOSET, "MOSSY", tag=AMBUSH_TAG)
        plan.place(SENTINEL, (side * 608, 208), angle=90 + side * 90)
        plan.place(WASP, (side * 576, 128), (side * 200, 780), angle=270)
        plan.place(CELLS, (side * 624, 96))
        plan.place(BRAZIER, (side * 104, 864), (side * 480, 320))
    plan.place(FLASK, (-440, 720))
    plan.place(CELLS, (440, 720))

    grotto = plan.add(rectangle(-400, 912, -224, 1040), CLOSET, light=192, sector_type=SECRET)
    plan.add(rectangle(-352, 864, -224, 896), VAULT, floor=-8, flat="FWATER1", light=208)
    hidden_door(plan, (-352, 896, -224, 912), grotto, "WFALL1", OPENS)
    plan.place(CELLS, (-368, 1008), (-256, 1008))
    plan.place(FLASK, (-312, 1008))


def crypt(plan: Plan) -> None:
    corridor = plan.add(rectangle(-1216, 352, -576, 480), VAULT, ceiling=160, light=144)
    doorway(plan, (-576, 352, -512, 480), 0, "DOOR", OPENS)
    plan.add(rectangle(-624, 352, -576, 480), corridor, line_type=WALK_CRUSHES, line_tag=CRUSHER_TAG)
    for x, height in ((-784, 128), (-960, 112), (-1136, 144)):
        plan.add(rectangle(x, 352, x + 64, 480), corridor, ceiling=height, flat="PLATES", roof="PLATES", wall="BRONZE",
                 face="BRONZE", light=192, tag=CRUSHER_TAG)
    niche = plan.add(rectangle(-1080, 496, -952, 608), CLOSET, flat="TILES", light=208, sector_type=SECRET)
    hidden_door(plan, (-1048, 480, -984, 496), niche, "SLATE", OPENS)
    plan.place(SUNSTONE, (-1016, 560))

    room = plan.add(rectangle(-1792, 128, -1216, 704, 64), VAULT, ceiling=192, roof="COFFERS", wall="SLATE", light=168,
                    sector_type=FLICKERS)
    plan.add(circle(-1680, 416, 80), room, floor=16, ceiling=224, flat="TILES", light=208, sector_type=0,
             line_type=WALK_OPENS, line_tag=CRYPT_TAG)
    plan.place(YELLOW_KEY, (-1680, 416))
    for side in (-1, 1):
        y = 416 + side * 144
        for x in (-1360, -1520):
            plan.add(rectangle(x - 28, y - 56, x + 28, y + 56), room, floor=32, flat="SLABS", edge="FRIEZE")
        plan.place(SENTINEL, (-1620, y + side * 60))
        plan.place(BRAZIER, (-1760, 416 + side * 112))
        plan.place(URN, (-1250, 416 + side * 112))
    plan.add(rectangle(-1680, -32, -1488, 112), CLOSET)
    hidden_door(plan, (-1648, 112, -1520, 128), CLOSET, "SLATE", tag=CRYPT_TAG)
    plan.add(rectangle(-1680, 720, -1488, 928), CLOSET, light=176)
    hidden_door(plan, (-1648, 704, -1520, 720), CLOSET, "SLATE", tag=CRYPT_TAG)
    plan.add(rectangle(-1616, 864, -1552, 928), CLOSET, floor=8, flat="PAD", roof="PAD", edge="BRONZE", light=255,
             sector_type=GLOWS, line_type=TELEPORT, line_tag=ARRIVAL_TAG)
    plan.place(WASP, (-1624, 64), (-1544, 64), (-1584, 768), angle=90)
    plan.place(FLASK, (-1584, 0), (-1440, 660))
    plan.place(CELLS, (-1648, 816), (-1520, 816), (-1440, 170))


def foundry(plan: Plan) -> None:
    hall = plan.add(rectangle(704, 64, 1600, 832, 64), HALL, floor=0, light=176, edge="KERB")
    plan.add(rectangle(576, 352, 704, 480), ROOM, flat="SLABS")
    doorway(plan, (512, 352, 576, 480), 0, "YELLDOOR", YELLOW_DOOR, YELLOW_DOOR_TAG)
    lava = plan.add(rectangle(896, 64, 1344, 832), hall, floor=-32, ceiling=352, flat="LAVA1", light=240,
                    sector_type=HURTS)
    for y in (128, 528):  # steps, by which to climb out
        plan.add(rectangle(896, y, 928, y + 176), hall, floor=-16, flat="SLABS", light=208)
    plan.add(rectangle(896, 368, 1344, 464), lava, flat="PLATES", edge="BRONZE", sector_type=0, tag=BRIDGE_TAG)
    switch(plan, (1600, 384, 1608, 448), 0, SHOT_RAISES, BRIDGE_TAG, "SW1EYE")
    for y in (192, 640):
        plan.add(circle(1136, y, 48), lava, floor=16, flat="SLABS", edge="COLUMN", sector_type=0)
        plan.place(IDOL, (1136, y))
        plan.place(SENTINEL, (1480, y), angle=180)
        plan.add(circle(792, y + (64 if y < 416 else -64), 28), PILLAR)
    plan.place(BRAZIER, (1568, 344), (1568, 488))
    plan.place(CELLS, (760, 130), (1540, 130))
    plan.place(FLASK, (760, 760), (1400, 110))

    for step in range(4):
        plan.add(rectangle(1408, 832 + 24 * step, 1536, 856 + 24 * step), ROOM, floor=16 + 16 * step, ceiling=192,
                 flat="SLABS", edge="KERB")
    plan.add(rectangle(1216, 928, 1600, 1152, 32), ROOM, floor=64, ceiling=224, light=192)
    switch(plan, (1440, 1152, 1504, 1160), 64, SWITCH_LOWERS, PEDESTAL_TAG)
    plan.place(WASP, (1270, 1100), (1560, 1100), angle=270)
    plan.place(FLASK, (1360, 1110))

    # The way back ends on a balcony, from which the pedestal can be seen to have sunk.
    gallery = plan.add(rectangle(224, 976, 1152, 1104), VAULT, floor=64, ceiling=192)
    plan.add(rectangle(224, 896, 352, 976), gallery, light=192)
    doorway(plan, (1152, 976, 1216, 1104), 64, "DOOR", OPENS)
    for x in (512, 832):
        plan.add(rectangle(x, 976, x + 64, 1104), gallery, ceiling=256, roof=SKY, light=224)
    plan.place(SENTINEL, (288, 940), (680, 1040), angle=270)
    plan.place(CELLS, (544, 1040), (864, 1040))


def way_up(plan: Plan) -> None:
    hall = plan.add(rectangle(-192, 960, 192, 1536), HALL, floor=0, ceiling=352, flat="TILES", light=176)
    doorway(plan, (-64, 896, 64, 960), 0, "REDDOOR", RED_DOOR)
    plan.add(rectangle(-192, 1312, 192, 1536), hall, floor=96, edge="FRIEZE", light=192)
    plan.add(rectangle(-64, 1216, 64, 1312), hall, floor=96, flat="PLATES", edge="BRONZE", light=208, tag=LIFT_TAG,
             line_type=LIFT, line_tag=LIFT_TAG)
    exit_portal(plan, 1536, 96)
    plan.place(IDOL, (-136, 1340), (136, 1340))
    plan.place(FLASK, (-128, 1040))
    plan.place(CELLS, (128, 1040))


def build() -> str:
    plan = Plan()
    for part in (well, crypt, foundry, way_up):
        part(plan)
    return plan.udmf()
