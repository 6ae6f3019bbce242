#include "fixture.h"

static const char FOUNTAIN[] = "gravity = 0 -9.8 0\n[jet]\nrate = 50\nburst = 3..9\nlife = 0.5..1.5\nspread = 30\n"
                               "speed = 2..4.5\ndrag = 0.7\nbox = 1 2 3\nspin = -90..90\ncolor = #ff0000 #0000ff\n";

static MxParticle seen[512];

static int look(const char *name) {
    return mx_particle_system_get_particles(particles, name, seen, MX_COUNT_OF(seen));
}

static uint32_t play_fountain(void) {
    mx_particle_system_burst(particles, "jet", ORIGIN);
    for (int i = 0; i < 40; i++) {
        mx_particle_system_update(particles, 1 / 60.0f);
        mx_particle_system_emit(particles, "jet", (MxParticleSource){.direction = {1, 1, 0}});
    }
    size_t size = (size_t)look("") * sizeof *seen;
    uint32_t hash = 0;
    for (size_t i = 0; i < size; i++) hash = hash * 31 + ((const uint8_t *)seen)[i];
    return hash;
}

static void a_seed_gives_the_same_bits_everywhere_without_allocating(void **state) {
    mx_math_set_portable(true);
    start(FOUNTAIN);
    uint64_t allocations = mx_memory_allocation_count();
    uint32_t first = play_fountain();
    mx_particle_system_reset(particles, 8);
    assert_int_not_equal(play_fountain(), first);
    mx_particle_system_reset(particles, 7);
    assert_int_equal(play_fountain(), first);
    assert_int_equal(mx_memory_allocation_count(), allocations);
    assert_int_equal(first, 0x763D71AC); // as recorded on x86-64 Linux
}

static void paths_match_a_fine_integration(void **state) {
    static const double DRAGS[] = {0, 0.01, 0.049, 0.051, 3};
    for (int i = 0; i < MX_COUNT_OF(DRAGS); i++) {
        start(test_format("[a]\nburst = 1\nlife = 3\nspread = 0\nspeed = 5\ngravity = 0 -10 0\ndrag = %g", DRAGS[i]));
        mx_particle_system_burst(particles, "a", ORIGIN);
        mx_particle_system_update(particles, 2);
        double y = 0, speed = 5;
        for (int step = 0; step < 200000; step++) {
            speed += (-10 - DRAGS[i] * speed) * 1e-5;
            y += speed * 1e-5;
        }
        assert_int_equal(look("a"), 1);
        assert_near(seen[0].position.y, y, 1e-3);
        assert_near(seen[0].velocity.y, speed, 1e-3);
    }
}

static void a_stream_is_even_along_its_path_at_any_frame_rate(void **state) {
    for (int steps = 1; steps <= 256; steps *= 4) {
        start("[a]\nrate = 10\nlife = 5");
        for (int i = 1; i <= steps; i++) {
            mx_particle_system_update(particles, 2.0f / (float)steps);
            MxParticleSource source = {.position = {20.0f * (float)i / (float)steps, 0, 0}, .velocity = {10, 0, 0}};
            assert_ok(mx_particle_system_emit(particles, "a", source));
        }
        assert_int_equal(look("a"), 20);
        for (int i = 0; i < 20; i++) assert_near(seen[i].position.x, i + 1, 1e-4);
    }
}

static void curves_follow_a_life_that_starts_after_its_delay(void **state) {
    start(
        "[a]\nburst = 1\ndelay = 1\nlife = 4\nsize = 2\ngrowth = 0:1 0.25:3 1:0\ncolor = #ff0000 #0000ff\nalpha = 1 0");
    mx_particle_system_update(particles, 86400 * 30 - 2); // the clock is set back in the middle of its life
    mx_particle_system_burst(particles, "a", (MxParticleSource){.scale = 2});
    mx_particle_system_update(particles, 0.999f);
    assert_int_equal(look("a"), 0);
    mx_particle_system_update(particles, 2.001f);
    assert_int_equal(look("a"), 1);
    assert_near(seen[0].size, 8, 1e-3);
    assert_near(seen[0].color.r, 64, 1);
    assert_near(seen[0].color.b, 64, 1);
    assert_near(seen[0].color.a, 128, 1);
    mx_particle_system_update(particles, 2.01f);
    assert_int_equal(look("a"), 0);
}

static void directions_fill_their_cone_or_fan(void **state) {
    start("[cone]\nburst = 500\nspread = 40\nspeed = 1\nradius = 2\n[fan : cone]\nspace = 2d");
    for (int is_flat = 0; is_flat < 2; is_flat++) {
        const char *name = is_flat ? "fan" : "cone";
        mx_particle_system_burst(particles, name, ORIGIN);
        assert_int_equal(look(name), 500);
        float least = 1, deepest = 0;
        for (int i = 0; i < 500; i++) {
            least = mx_min(least, is_flat ? -seen[i].velocity.y : seen[i].velocity.y);
            deepest = mx_max(deepest, seen[i].velocity.z);
            assert_near(mx_vec3_length(seen[i].position), 2, 1e-5);
        }
        assert_near(least, cosf(mx_to_radians(40)) + 0.005, 0.005);
        assert_near(deepest, is_flat ? 0 : 0.6, is_flat ? 0 : 0.05);
    }
}

static void groups_fire_together_and_the_oldest_make_room(void **state) {
    start("burst = 2\ncapacity = 5\n[hit.a]\n[hit.b]\n[hitter]");
    for (int i = 0; i < 4; i++)
        mx_particle_system_burst(particles, "hit", (MxParticleSource){.position = {(float)i, 0, 0}});
    assert_int_equal(look("hitter"), 0);
    assert_int_equal(look("hit"), 10);
    assert_near(seen[0].position.x, 1, 0);
    assert_near(seen[4].position.x, 3, 0);
    assert_false(mx_particle_system_burst(particles, "hi", ORIGIN));
    assert_error_contains("no emitter or group called \"hi\"");
    assert_false(mx_particle_system_burst(particles, "hitter", (MxParticleSource){.position = {NAN, 0, 0}}));
    assert_int_equal(look(""), 10);
}

static void a_file_reads_the_same_however_it_is_saved(void **state) {
    start(FOUNTAIN);
    uint32_t clean = play_fountain();
    test_use_decimal_comma();
    start("\xEF\xBB\xBF# caf\xC3\xA9\r\nGravity=0\t-9.8 0\r\n\r\n [ jet ] \r\nRATE = 50\r\nburst = 3 .. 9\r\n"
          "life = .5..1.5\r\nspread = 30\r\nspeed = 2..4.5\r\ndrag = 7e-1\r\nbox = 1 2 3\r\nspin = -90..90\r\n"
          "color = #FF0000  #0000FF");
    assert_int_equal(play_fountain(), clean);
}

static void mistakes_are_reported_with_their_line(void **state) {
    static const char *const CASES[][2] = {
        {"", "test: there is no emitter"},
        {"[a]\nsped = 1", "test:2: there is no key called \"sped\""},
        {"[a]\nlife = 0,5", "test:2: life: \"0,5\" is not a number"},
        {"[a]\nlife = 0", "test:2: life: 0 is not from 0.001 to 3600"},
        {"[a]\nsize = 2..1", "test:2: size: a range has its smaller number first"},
        {"[a]\nsize = 0...5", "test:2: size: a range has two dots"},
        {"[a]\nburst = 1.5", "test:2: burst: it takes whole numbers"},
        {"[a]\nrate = 1\nrate = 2", "test:3: rate is given twice"},
        {"[a]\nalpha =", "test:2: alpha has no value"},
        {"[a]\nalpha = 0.5:1 0.2:0", "test:2: alpha: the keys are not in order"},
        {"[a]\nalpha = 1 0.2:0", "test:2: alpha: either every key"},
        {"[a]\nalpha = 1 1 1 1 1 1 1 1 1", "test:2: alpha: a curve has at most 8 keys"},
        {"[a]\ncolor = red", "test:2: color: \"red\" is not a colour"},
        {"[a]\nblend = screen", "test:2: blend: \"screen\" is neither alpha nor add"},
        {"[a]\nbox = 1 2 3 4", "test:2: box: it takes x and y"},
        {"[a]\n[a]", "test:2: there is already an emitter"},
        {"[a : b]", "test:1: no emitter above is called \"b\""},
        {"[", "test:1: a line that starts with ["},
        {"\n[a]\ncolumns = 4\ntile = 2\nframes = 3", "test:2: [a]: its tile and frames go past"},
        {"[a]\nrate = 1000000\nlife = 3600", "test:1: [a]: its capacity takes the file past the limit"},
    };
    for (int i = 0; i < MX_COUNT_OF(CASES); i++) {
        assert_null(mx_particle_effect_decode(mx_bytes(CASES[i][0], strlen(CASES[i][0])), "test"));
        assert_error_contains(CASES[i][1]);
    }
}

static void a_reload_keeps_live_particles_and_survives_a_bad_file(void **state) {
    stop(NULL);
    test_write_text("fx.particles", "[gone]\nburst = 1\n[kept]\nburst = 2");
    MxContentManager *content =
        mx_content_create(&(MxContentDesc){.root_directory = test_temp_path(""), .hot_reload = true});
    assert_ok(particles = mx_particle_system_create(mx_content_load_particle_effect(content, "fx"), 0));
    mx_particle_system_burst(particles, "gone", ORIGIN);
    mx_particle_system_burst(particles, "kept", ORIGIN);
    test_write_text("fx.particles", "[kept]\nburst = 5\ngrowth = 3\ncapacity = 6\n# and nothing else");
    assert_int_equal(mx_content_reload_changed(content), 1);
    assert_int_equal(look(""), 2);
    assert_near(seen[0].size, 3, 0);
    mx_memory_fail_after(1);
    assert_false(mx_particle_system_burst(particles, "kept", ORIGIN));
    assert_ok(mx_particle_system_burst(particles, "kept", ORIGIN));
    assert_int_equal(look(""), 6);
    test_write_text("fx.particles", "[kept]\nburst = x");
    assert_int_equal(mx_content_reload_changed(content), 0);
    assert_contains(test_log(), "fx.particles:2");
    assert_ok(mx_particle_system_burst(particles, "kept", ORIGIN));
    stop(NULL);
    mx_content_destroy(content);
}

TEST_MAIN_WITH(NULL, stop, cmocka_unit_test(a_seed_gives_the_same_bits_everywhere_without_allocating),
               cmocka_unit_test(paths_match_a_fine_integration),
               cmocka_unit_test(a_stream_is_even_along_its_path_at_any_frame_rate),
               cmocka_unit_test(curves_follow_a_life_that_starts_after_its_delay),
               cmocka_unit_test(directions_fill_their_cone_or_fan),
               cmocka_unit_test(groups_fire_together_and_the_oldest_make_room),
               cmocka_unit_test(a_file_reads_the_same_however_it_is_saved),
               cmocka_unit_test(mistakes_are_reported_with_their_line),
               cmocka_unit_test(a_reload_keeps_live_particles_and_survives_a_bad_file))
