#include "maps.h"

#include <math.h>

// Tile 1 is solid, 2 has a slope that rises to the right, 3 a post on its left, and 4 is scenery.
#define SOLIDS                                                                                            \
    "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='a.png'/>"                        \
    "<tile id='0'><properties><property name='solid' type='bool' value='true'/></properties></tile>"      \
    "<tile id='1'><objectgroup><object><polygon points='0,16 16,0 16,16'/></object></objectgroup></tile>" \
    "<tile id='2'><objectgroup><object x='0' y='0' width='4' height='16'/></objectgroup></tile>"          \
    "<tile id='3'><properties><property name='collides' value='true'/></properties></tile></tileset>"

static MxTilemap *filled(int x, int y, int width, int height, uint32_t gid) {
    MxTilemap *map = make_map("width='10' height='10'", SOLIDS "<layer/>");
    for (int i = 0; i < width * height; i++) mx_tile_layer_set_cell(map->layers, x + i % width, y + i / width, gid);
    return map;
}

static MxTileMove move(const MxTilemap *map, float x, float y, float dx, float dy) {
    return mx_tilemap_move_box(map, mx_rectf(x, y, 10, 10), mx_vec2(dx, dy), NULL);
}

#define assert_at(result, want_x, want_y) \
    (assert_near((result).position.x, want_x, 1e-4), assert_near((result).position.y, want_y, 1e-4))

static void it_stops_flush_at_any_speed(void **state) {
    MxTilemap *map = filled(-3, -3, 1, 1, 1);
    for (int power = 2; power < 31; power += 4) {
        float speed = powf(10, (float)power);
        MxTileMove result = move(map, 0.3f, -45, -speed, 0);
        assert_true(result.position.x == -32 && result.left && result.normal.x == 1);
        assert_true(move(map, -99.7f, -45, speed, 0).position.x == -58);
        assert_true(move(map, -45, -99.7f, 0, speed).bottom);
        assert_true(move(map, -45, 0.3f, 0, -speed).position.y == -32);
    }
    assert_false(move(map, 0, -32, -100, 0).hit);
    assert_at(move(map, 1, 2, NAN, INFINITY), 1, 2);
    mx_tilemap_destroy(map);
}

static void it_slides_over_the_joins_between_tiles(void **state) {
    for (int origin = -4000; origin <= 4000; origin += 4000) {
        MxTilemap *map = filled(origin, origin, 60, 1, 1);
        for (int i = 0; i < 2; i++) {
            float size = i ? 9.7f : 16, floor = (float)origin * 16;
            MxRectF box = {floor, floor - 20, size, size};
            for (int step = 0; step < 400; step++) {
                MxTileMove result = mx_tilemap_move_box(map, box, mx_vec2(2, 2), NULL);
                assert_near(result.position.x, box.x + 2, 0);
                box = mx_rectf(result.position.x, result.position.y, size, size);
            }
            assert_near(box.y + size, floor, 0.004);
        }
        mx_tilemap_destroy(map);
    }
}

static void shapes_follow_the_flags(void **state) {
    const struct {
        uint32_t flags;
        float from_left, from_above;
    } cases[] = {
        {0, -10, -10},
        {MX_TILE_FLIP_HORIZONTAL, 2, -10},
        {MX_TILE_FLIP_DIAGONAL, -10, -10},
        {MX_TILE_FLIP_DIAGONAL | MX_TILE_FLIP_VERTICAL, -10, 2},
    };
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        MxTilemap *map = filled(0, 0, 1, 1, 3 | cases[i].flags);
        assert_near(mx_tilemap_move_box(map, mx_rectf(-30, 0, 10, 16), mx_vec2(60, 0), NULL).position.x,
                    cases[i].from_left, 0);
        assert_near(mx_tilemap_move_box(map, mx_rectf(0, -30, 16, 10), mx_vec2(0, 60), NULL).position.y,
                    cases[i].from_above, 0);
        mx_tilemap_destroy(map);
    }
}

static void it_climbs_a_slope(void **state) {
    MxTilemap *map = filled(0, 0, 0, 0, 0);
    for (int i = 0; i < 8; i++) mx_tile_layer_set_cell(map->layers, i, -i, 2);
    MxVec2 at = {-10, 6};
    for (int step = 0; step < 100; step++) at = move(map, at.x, at.y, 1.5f, 0).position;
    assert_near(at.x, 65, 0.01);
    assert_near(at.y, -69, 0.01);
    assert_at(mx_tilemap_sweep_box(map, mx_rectf(-2, -30, 10, 10), mx_vec2(0, 99), NULL), -2, -2);
    mx_tilemap_destroy(map);
}

static void properties_say_what_is_solid(void **state) {
    MxTilemap *map = make_map("width='1' height='1'",
                              SOLIDS "<group offsetx='100'><layer><data>4</data></layer></group>"
                                     "<objectgroup><object x='0' y='50' width='20' height='20'><properties><property "
                                     "name='solid' value='true'/></properties><ellipse/></object>"
                                     "<object x='50' y='50' width='9' height='9'/><object gid='3' x='0' y='132' "
                                     "width='32' height='32'/></objectgroup>");
    MxRectF in_tile = {101, 1, 2, 2};
    assert_false(mx_tilemap_is_blocked(map, in_tile, NULL));
    assert_true(mx_tilemap_is_blocked(map, mx_rectf(9, 59, 2, 2), NULL));
    assert_false(mx_tilemap_is_blocked(map, mx_rectf(0, 50, 2, 2), NULL));
    assert_false(mx_tilemap_is_blocked(map, mx_rectf(51, 51, 2, 2), NULL));
    assert_at(move(map, 60, 110, -99, 0), 8, 110);
    map->layers[0].style.solidity = MX_TILE_SOLIDITY_SOLID;
    assert_true(mx_tilemap_is_blocked(map, in_tile, NULL));
    mx_tilemap_set_solid_property(map, "collides");
    assert_true(mx_tilemap_is_blocked(map, in_tile, NULL));
    map->layers[0].style.solidity = MX_TILE_SOLIDITY_PASSABLE;
    assert_false(mx_tilemap_is_blocked(map, in_tile, NULL));
    mx_tilemap_destroy(map);
}

static void a_box_in_a_wall_gets_out_but_no_deeper(void **state) {
    MxTilemap *map = filled(0, 0, 2, 2, 1);
    assert_at(move(map, -9, 3, 5, 0), -9, 3);
    assert_at(move(map, -9, 3, -5, 0), -14, 3);
    assert_at(move(map, 11, 11, -30, 0), -19, 11);
    MxTileObstacles obstacles = {&(MxRectF){100, 40, 10, 10}, 1, .map_edges = true};
    assert_at(mx_tilemap_move_box(map, mx_rectf(50, 42, 10, 10), mx_vec2(500, 0), &obstacles), 90, 42);
    assert_at(mx_tilemap_move_box(map, mx_rectf(50, 60, 10, 10), mx_vec2(500, 900), &obstacles), 150, 150);
    mx_tilemap_destroy(map);
}

static void a_random_walk_stays_in_its_pen(void **state) {
    MxRandom random = mx_random(3);
    for (int round = 0; round < 12; round++) {
        int origin = round % 2 ? -2010 : -10;
        MxTilemap *map = filled(origin, origin, 20, 20, 1);
        for (int i = 0; i < 18 * 18; i++) {
            uint32_t gid = (uint32_t)mx_random_int(&random, 1, 16) | (mx_random_next(&random) & ~MX_TILE_GID_MASK);
            mx_tile_layer_set_cell(map->layers, origin + 1 + i % 18, origin + 1 + i / 18, i == 171 ? 0 : gid);
        }
        MxRectF pen = {(float)origin * 16, (float)origin * 16, 320, 320};
        MxRectF box = {pen.x + 161, pen.y + 161, mx_random_float(&random, 0, 14), mx_random_float(&random, 0, 14)};
        uint64_t allocations = mx_memory_allocation_count();
        float travelled = 0;
        for (int step = 0; step < 1500; step++) {
            float speed = powf(10, mx_random_float(&random, -3, 4));
            MxVec2 motion = {speed * (float)mx_random_int(&random, -2, 3),
                             speed * (float)mx_random_int(&random, -2, 3)};
            MxVec2 to = mx_tilemap_move_box(map, box, motion, NULL).position;
            travelled += mx_vec2_distance(to, mx_rectf_min(box));
            box = mx_rectf(to.x, to.y, box.width, box.height);
            assert_false(mx_tilemap_is_blocked(map, mx_rectf_inflate(box, -0.05f, -0.05f), NULL) && box.width > 0.1f &&
                         box.height > 0.1f);
            assert_true(mx_rectf_contains(pen, to));
        }
        assert_true(travelled > 1000);
        assert_int_equal(mx_memory_allocation_count(), allocations);
        mx_tilemap_destroy(map);
    }
}

#define ONE_WAY "<properties><property name='One_Way' type='bool' value='true'/></properties>"

static void one_way_shapes_block_only_from_above(void **state) {
    const char *const platforms[] = {
        "<objectgroup><object x='0' y='0' width='32' height='16'>" ONE_WAY "</object></objectgroup>",
        "<objectgroup>" ONE_WAY "<object><polygon points='0,0 32,0 30,16 2,16'/></object></objectgroup>",
        "<objectgroup>" ONE_WAY "<object><polygon points='2,16 30,16 32,0 0,0'/></object></objectgroup>",
        "<objectgroup>" ONE_WAY "<object><polyline points='32,0 0,0'/></object></objectgroup>",
        "<tileset firstgid='1'><tile id='0'>" ONE_WAY "</tile></tileset><layer><data>1,1</data></layer>",
        SOLIDS "<layer>" ONE_WAY "<data>4,4</data></layer>",
    };
    for (int i = 0; i < MX_COUNT_OF(platforms); i++) {
        MxTilemap *map = make_map("width='2' height='1'", platforms[i]);
        MxTileMove landing = move(map, 4, -500, 16, 1000);
        assert_at(landing, 20, -10);
        assert_true(landing.bottom);
        assert_at(move(map, 4, 30, 0, -100), 4, -70);
        assert_at(move(map, -20, 2, 100, 0), 80, 2);
        assert_at(move(map, 10, -9, 0, 50), 10, 41); // its feet were not above the top
        assert_false(mx_tilemap_is_blocked(map, mx_rectf(10, 2, 10, 10), NULL));
        MxTileObstacles dropping = {.drops_through = true};
        assert_at(mx_tilemap_move_box(map, mx_rectf(4, -10, 10, 10), mx_vec2(0, 5), &dropping), 4, -5);
        mx_tilemap_destroy(map);
    }
}

// Starts on the ground, and fails if it ever leaves it.
static MxTileMove walk(const MxTilemap *map, MxVec2 at, float speed, int steps, const MxTileObstacles *obstacles) {
    MxTileMove moved = {.position = at};
    for (int step = 0; step < steps; step++) {
        moved = mx_tilemap_walk_box(map, mx_rectf(moved.position.x, moved.position.y, 10, 10), mx_vec2(speed, 0.25f),
                                    true, 3, obstacles);
        assert_true(moved.bottom);
    }
    return moved;
}

static void a_walker_keeps_its_speed_and_its_footing_on_slopes(void **state) {
    MxTilemap *map = filled(-4, 1, 4, 1, 1);
    for (int i = 0; i < 8; i++) mx_tile_layer_set_cell(map->layers, i, -i, 2);
    const float speeds[] = {0.5f, 2, 8};
    for (int i = 0; i < MX_COUNT_OF(speeds); i++) {
        float speed = speeds[i];
        MxTileMove up = walk(map, mx_vec2(-40, 6), speed, (int)(120 / speed), NULL);
        assert_at(up, 80, -84);
        assert_at(walk(map, up.position, 0, 100, NULL), 80, -84);
        assert_at(walk(map, up.position, -speed, (int)(120 / speed), NULL), -40, 6);
    }
    MxTileMove jump = mx_tilemap_walk_box(map, mx_rectf(-40, 6, 10, 10), mx_vec2(0, -1), true, 3, NULL);
    MxTileMove fall = mx_tilemap_walk_box(map, mx_rectf(-74, 6, 10, 10), mx_vec2(-2, 0.25f), true, 3, NULL);
    assert_true(!jump.bottom && jump.position.y == 5 && !fall.bottom && fall.position.x == -76);
    mx_tilemap_destroy(map);
}

static void a_walker_takes_low_steps_doorways_and_lifts(void **state) {
    MxRectF boxes[] = {{-99, 10, 999, 10}, {20, 7, 20, 3}, {60, -20, 20, 20}, {100, 6, 20, 4}};
    MxTileObstacles obstacles = {boxes, MX_COUNT_OF(boxes)};
    assert_at(walk(NULL, MX_VEC2_ZERO, 1, 25, &obstacles), 25, -3);
    MxTileMove stopped = walk(NULL, MX_VEC2_ZERO, 1, 200, &obstacles);
    assert_at(stopped, 90, 0);
    assert_true(stopped.right && stopped.normal.x == -1);

    obstacles.box_count = 1;
    MxVec2 rider = MX_VEC2_ZERO;
    for (int step = 0; step < 60; step++) {
        boxes[0].y += step < 30 ? -2.5f : 1;
        rider = walk(NULL, rider, 0, 1, &obstacles).position;
        assert_near(rider.y + 10, boxes[0].y, 1e-4);
    }

    MxTilemap *cliff =
        make_map("", "<objectgroup><properties><property name='Solid' value='true'/></properties>"
                     "<object><polygon points='-50,10 20,10 40,-50 40,30 -50,30'/></object></objectgroup>");
    assert_at(walk(cliff, MX_VEC2_ZERO, 1, 50, NULL), 10, 0);
    assert_null(mx_tilemap_find_object(cliff, "gaol", NULL));
    assert_error_contains("maps/test.tmx: there is no object named \"gaol\"");
    mx_tilemap_destroy(cliff);
}

TEST_MAIN(cmocka_unit_test(it_stops_flush_at_any_speed), cmocka_unit_test(it_slides_over_the_joins_between_tiles),
          cmocka_unit_test(shapes_follow_the_flags), cmocka_unit_test(it_climbs_a_slope),
          cmocka_unit_test(properties_say_what_is_solid), cmocka_unit_test(a_box_in_a_wall_gets_out_but_no_deeper),
          cmocka_unit_test(a_random_walk_stays_in_its_pen), cmocka_unit_test(one_way_shapes_block_only_from_above),
          cmocka_unit_test(a_walker_keeps_its_speed_and_its_footing_on_slopes),
          cmocka_unit_test(a_walker_takes_low_steps_doorways_and_lifts))
