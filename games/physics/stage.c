#include "stage.h"

#define LAWN_SIZE 600.0f
#define LAWN_NEAR 60.0f
#define LAWN_DROP 0.05f // below the yard
#define LONGEST_THROW 50.0f

const MxColor CORAL = {240, 84, 72, 255}, AMBER = {255, 186, 48, 255}, LEAF = {92, 190, 84, 255};
const MxColor TEAL = {36, 168, 214, 255}, VIOLET = {150, 104, 226, 255}, CHALK = {244, 242, 236, 255};
const MxColor SAND = {236, 220, 190, 255}, SLATE = {84, 98, 122, 255}, MEADOW = {126, 176, 104, 255};

static const MxColor BARK = {128, 88, 58, 255}, PINE = {48, 138, 88, 255};

bool stage_begin(Stage *stage, const Scene *scene, uint64_t seed) {
    stage_end(stage);
    stage->random = mx_random(seed);
    stage->collision = mx_collision_world_create(NULL);
    if (!stage->collision) return false;
    stage->physics =
        mx_physics_world_create(&(MxPhysicsWorldDesc){.level = stage->collision, .body_layers = LAYER_BODIES});
    stage->state = mx_alloc(1, scene->state_size);
    if (!stage->physics || !stage->state) return false;
    stage->scene = scene;
    return scene->begin(stage) && !stage->has_failed;
}

void stage_end(Stage *stage) {
    if (stage->scene && stage->scene->end) stage->scene->end(stage);
    mx_physics_world_destroy(stage->physics);
    mx_collision_world_destroy(stage->collision);
    mx_free(stage->state);
    *stage = (Stage){0};
}

MxCollisionShape prop_shape(const Prop *prop) {
    MxCollisionShape shape = mx_collision_shape_sphere(prop->position, prop->size.x / 2);
    if (prop->form == FORM_BOX) shape = mx_collision_shape_box(prop->position, prop->size);
    if (prop->form == FORM_CAPSULE) shape = mx_collision_shape_capsule(prop->position, prop->size.x / 2, prop->size.y);
    shape.rotation = prop->rotation;
    return shape;
}

MxMatrix prop_place(const Prop *prop) {
    MxMatrix place =
        mx_matrix_multiply(mx_matrix_create_from_quat(prop->rotation), mx_matrix_create_translation(prop->position));
    return prop->parent ? mx_matrix_multiply(place, prop_place(prop->parent)) : place;
}

Prop *stage_add(Stage *stage, Prop prop) {
    if (stage->prop_count == MAX_PROPS) {
        stage->has_failed = true;
        mx_error_set("the scene \"%s\" has more than %d props", stage->scene->name, MAX_PROPS);
        stage->prop_count--;
    }
    prop.rotation = mx_quat_normalize_safe(prop.rotation);
    stage->props[stage->prop_count] = prop;
    return &stage->props[stage->prop_count++];
}

static Prop *add_collider(Stage *stage, Prop prop, bool is_trigger) {
    Prop *added = stage_add(stage, prop);
    added->collider = mx_collider_create(
        stage->collision, &(MxColliderDesc){prop_shape(added), LAYER_SCENERY, is_trigger, .user = added});
    stage->has_failed |= !added->collider.id;
    return added;
}

Prop *stage_add_solid(Stage *stage, Prop prop) {
    return add_collider(stage, prop, false);
}

Prop *stage_add_trigger(Stage *stage, Prop prop) {
    return add_collider(stage, prop, true);
}

Prop *stage_add_body(Stage *stage, Prop prop, MxBodyDesc desc) {
    Prop *added = stage_add(stage, prop);
    MxCollisionShape shape = prop_shape(added);
    desc.position = shape.position;
    desc.rotation = shape.rotation;
    desc.radius = shape.radius;
    desc.height = shape.height;
    desc.user = added;
    added->body = mx_body_create(stage->physics, &desc);
    stage->has_failed |= !added->body.id;
    return added;
}

void stage_add_tree(Stage *stage, MxVec3 root, MxVec3 up, float height) {
    MxVec3 trunk_size = mx_vec3_scale(mx_vec3(0.12f, 0.8f, 0.12f), height);
    const Prop *trunk =
        stage_add_solid(stage, (Prop){FORM_CAPSULE, mx_vec3_add_scaled(root, up, 0.25f * height), trunk_size, BARK,
                                      SURFACE_MATTE, .rotation = mx_quat_create_from_to(MX_VEC3_UP, up)});
    stage_add(
        stage,
        (Prop){FORM_CONE, {0, 0.25f * height, 0}, mx_vec3_splat(0.56f * height), PINE, SURFACE_MATTE, .parent = trunk});
    stage_add(
        stage,
        (Prop){FORM_CONE, {0, 0.53f * height, 0}, mx_vec3_splat(0.43f * height), PINE, SURFACE_MATTE, .parent = trunk});
}

void stage_add_ground(Stage *stage, MxVec3 center, float width, float depth) {
    stage_add_solid(stage,
                    (Prop){FORM_BOX, {center.x, -1, center.z}, {width, 2, depth}, SAND, .surface = SURFACE_TILES});
    const float edges[] = {-LAWN_SIZE / 2, -LAWN_NEAR, 0, LAWN_NEAR, LAWN_SIZE / 2};
    for (int column = 0; column + 1 < MX_COUNT_OF(edges); column++) {
        for (int row = 0; row + 1 < MX_COUNT_OF(edges); row++) {
            MxBoundingBox piece = {{edges[column], -2, edges[row]}, {edges[column + 1], -LAWN_DROP, edges[row + 1]}};
            stage_add_solid(stage, (Prop){FORM_BOX, mx_bounding_box_center(piece), mx_bounding_box_size(piece), MEADOW,
                                          .surface = SURFACE_MATTE});
        }
    }
    const int tree_count = 20;
    for (int i = 0; i < tree_count; i++) {
        float angle = MX_TWO_PI * (float)i / (float)tree_count, beyond = mx_random_float(&stage->random, 5, 22);
        MxVec3 root = {center.x + (0.7f * width + beyond) * mx_math_cos(angle), -LAWN_DROP,
                       center.z + (0.7f * depth + beyond) * mx_math_sin(angle)};
        stage_add_tree(stage, root, MX_VEC3_UP, mx_random_float(&stage->random, 5, 9));
    }
}

void stage_dress_player(Stage *stage, Prop *capsule) {
    float width = capsule->size.x;
    stage->player = capsule;
    stage->visor = stage_add(stage, (Prop){FORM_SPHERE,
                                           {0, 0, -0.25f * width},
                                           mx_vec3_scale(mx_vec3(0.85f, 0.5f, 0.7f), width),
                                           SLATE,
                                           .parent = capsule});
    stage_add(stage, (Prop){FORM_BOX,
                            {0, 0, 0.5f * width},
                            mx_vec3_scale(mx_vec3(0.7f, 0.8f, 0.35f), width),
                            CHALK,
                            .parent = capsule});
    stage_resize_player(stage, capsule->size.y);
}

void stage_resize_player(Stage *stage, float height) {
    stage->player->size.y = height;
    stage->visor->position.y = height / 2 - 0.55f * stage->player->size.x;
}

MxVec3 stage_throw_velocity(const Stage *stage, MxRay ray, float speed) {
    MxHit hit = {.distance = LONGEST_THROW};
    mx_collision_world_ray_cast(stage->collision, ray, LONGEST_THROW, NULL, &hit);
    float flight_time = mx_max(hit.distance - THROW_START, 0) / speed;
    return mx_vec3_add_scaled(mx_vec3_scale(ray.direction, speed), MX_VEC3_UP, GRAVITY * flight_time / 2);
}

void stage_step(Stage *stage, float elapsed) {
    stage->time += elapsed;
    mx_physics_world_step(stage->physics, elapsed);
    for (int i = 0; i < stage->prop_count; i++) {
        Prop *prop = &stage->props[i];
        if (!prop->body.id) continue;
        prop->position = mx_body_position(stage->physics, prop->body);
        prop->rotation = mx_body_rotation(stage->physics, prop->body);
    }
}

Prop *stage_entered_trigger(Stage *stage, const Prop *visitor) {
    const MxTriggerEvent *events;
    int count = mx_collision_world_update_triggers(stage->collision, &events);
    for (int i = 0; i < count; i++) {
        if (events[i].type == MX_TRIGGER_EVENT_TYPE_ENTER && events[i].collider_user == visitor)
            return events[i].trigger_user;
    }
    return NULL;
}

MxVec3 stage_random_point(Stage *stage, float reach) {
    MxVec3 point;
    point.x = mx_random_float(&stage->random, -reach, reach);
    point.y = mx_random_float(&stage->random, -reach, reach);
    point.z = mx_random_float(&stage->random, -reach, reach);
    return point;
}

void trail_extend(Trail *trail, MxVec3 position, float spacing) {
    if (trail->count > 0 && mx_vec3_distance(position, trail->dots[(trail->count - 1) % TRAIL_LENGTH]) < spacing)
        return;
    trail->dots[trail->count++ % TRAIL_LENGTH] = position;
}

void write_vec3(MxJsonWriter *json, const char *key, MxVec3 value) {
    mx_json_write_floats(json, key, (float[]){value.x, value.y, value.z}, 3);
}
