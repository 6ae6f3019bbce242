// Real XML content, and the XNB files that XNA built from it, against values that another program read from those.
#include <manx/content.h>
#include <manx/math.h>

#include "support/test.h"

#include <string.h>

typedef struct Settings {
    const char *blend_state, *texture;
    int most;
    double duration;
    float speeds[6];
    MxVec3 gravity;
    float end_speed;
    MxColor colors[2];
    float sizes[6];
} Settings;

#define NUMBER(member, name) MX_DATA_FIELD(Settings, member, name, &MX_DATA_SINGLE)

static const MxDataField FIELDS[] = {
    MX_DATA_FIELD(Settings, blend_state, "BlendState", &MX_DATA_STRING),
    MX_DATA_FIELD(Settings, texture, "TextureName", &MX_DATA_STRING),
    MX_DATA_FIELD(Settings, most, "MaxParticles", &MX_DATA_INT32),
    MX_DATA_FIELD(Settings, duration, "Duration", &MX_DATA_TIME_SPAN),
    NUMBER(speeds[0], "DurationRandomness"),
    NUMBER(speeds[1], "EmitterVelocitySensitivity"),
    NUMBER(speeds[2], "MinHorizontalVelocity"),
    NUMBER(speeds[3], "MaxHorizontalVelocity"),
    NUMBER(speeds[4], "MinVerticalVelocity"),
    NUMBER(speeds[5], "MaxVerticalVelocity"),
    MX_DATA_FIELD(Settings, gravity, "Gravity", &MX_DATA_VEC3),
    NUMBER(end_speed, "EndVelocity"),
    MX_DATA_FIELD(Settings, colors[0], "MinColor", &MX_DATA_COLOR),
    MX_DATA_FIELD(Settings, colors[1], "MaxColor", &MX_DATA_COLOR),
    NUMBER(sizes[0], "MinRotateSpeed"),
    NUMBER(sizes[1], "MaxRotateSpeed"),
    NUMBER(sizes[2], "MinStartSize"),
    NUMBER(sizes[3], "MaxStartSize"),
    NUMBER(sizes[4], "MinEndSize"),
    NUMBER(sizes[5], "MaxEndSize"),
    {0},
};

static const MxDataType SETTINGS = {MX_DATA_KIND_CLASS, "ParticleSettings", sizeof(Settings), .fields = FIELDS};

static void check_field(const MxDataField *field, const void *value, const json_t *expected) {
    const json_t *own = json_object_get(expected, field->name);
    if (field->type == &MX_DATA_STRING) {
        assert_string_equal(*(const char *const *)value, json_string_value(own));
    } else if (field->type == &MX_DATA_TIME_SPAN) {
        assert_near(*(const double *)value, test_json_number(own, "ticks") / 1e7, 0);
    } else if (field->type == &MX_DATA_COLOR) {
        for (int i = 0; i < 4; i++) assert_near(((const uint8_t *)value)[i], test_json_element(own, "rgba", i), 0);
    } else if (field->type == &MX_DATA_VEC3) {
        for (int i = 0; i < 3; i++)
            assert_near(((const float *)value)[i], test_json_element(expected, field->name, i), 0);
    } else {
        assert_near(field->type == &MX_DATA_INT32 ? (double)*(const int *)value : *(const float *)value,
                    test_json_number(expected, field->name), 0);
    }
}

static void both_forms_give_the_values_that_xna_built(void **state) {
    const char *folder = test_shared_path("conformance/xml"), *name;
    json_t *files = test_read_json(test_format("%s/xna_values.json", folder)), *expected;
    MxContentManager *content = mx_content_create(&(MxContentDesc){.root_directory = folder});
    int count = 0;
    json_object_foreach(files, name, expected) {
        for (int is_built = 0; is_built <= 1 && strncmp(name, "particles/", 10) == 0; is_built++, count++) {
            const char *settings = mx_content_load_data(
                content, test_format("%.*s%s", (int)strlen(name) - 3, name, is_built ? "xnb" : "xml"), &SETTINGS);
            assert_ok(settings);
            for (const MxDataField *field = FIELDS; field->name; field++)
                check_field(field, settings + field->offset, expected);
        }
    }
    assert_true(count >= 8);
    mx_content_destroy(content);
}

TEST_MAIN(cmocka_unit_test(both_forms_give_the_values_that_xna_built))
