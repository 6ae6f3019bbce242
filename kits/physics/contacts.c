// Finds what each body is touching at the start of a step.
#include "state.h"

#define WAKE_PASSES 4 // how far through a sleeping pile a disturbance is sure to spread in one step

static void add_contact(MxPhysicsWorld *world, Contact contact) {
    if (world->contact_count < world->contact_limit) world->contacts[world->contact_count++] = contact;
}

static void add_pair(void *first, void *second, void *user) {
    MxPhysicsWorld *world = user;
    Body *a = first, *b = second;
    float margin = SKIN * mx_min(a->radius, b->radius);
    MxContact touch;
    bool is_touching = mx_collision_shape_contact(mxi_body_shape(a, margin), mxi_body_shape(b, 0), &touch);
    if (world->pair_count < world->pair_limit)
        world->pairs[world->pair_count++] = (Pair){a, b, .is_touching = is_touching};
    if (!is_touching) return;
    a->neighbours++;
    b->neighbours++;
    a->is_touching = b->is_touching = true;
    add_contact(world,
                (Contact){a, b, touch.normal, margin - touch.depth, .friction = sqrtf(a->friction * b->friction)});
}

static bool wake_if_pushed(MxPhysicsWorld *world, Body *sleeper, const Body *other) {
    bool is_pushed = sleeper->is_sleeping && !other->is_sleeping && other->rest_time == 0;
    if (is_pushed) mxi_body_wake(world, sleeper);
    return is_pushed;
}

void mxi_find_body_contacts(MxPhysicsWorld *world) {
    world->pair_count = world->contact_count = 0;
    mxi_grid_find_pairs(&world->grid, add_pair, world);
    bool spreading = world->awake_count < world->bodies.count;
    for (int pass = 0; spreading && pass < WAKE_PASSES; pass++) {
        spreading = false;
        for (int i = 0; i < world->contact_count; i++) {
            Contact *contact = &world->contacts[i];
            spreading |= wake_if_pushed(world, contact->a, contact->b) || wake_if_pushed(world, contact->b, contact->a);
        }
    }
}

bool mxi_level_filter(const MxPhysicsWorld *world, const Body *body, MxCollisionFilter *filter) {
    *filter = (MxCollisionFilter){.mask = body->mask};
    return world->level && body->mask && !body->is_ghost;
}

static int touch_level(const MxPhysicsWorld *world, const Body *body, MxContact touches[MAX_LEVEL_CONTACTS]) {
    MxCollisionFilter filter;
    if (!mxi_level_filter(world, body, &filter)) return 0;
    return mx_collision_world_contacts(world->level, mxi_body_shape(body, SKIN * body->radius), &filter, touches,
                                       MAX_LEVEL_CONTACTS);
}

void mxi_find_level_contacts(MxPhysicsWorld *world, Body *body) {
    MxContact touches[MAX_LEVEL_CONTACTS];
    int count = touch_level(world, body, touches);
    body->is_touching |= count > 0;
    for (int i = 0; i < count; i++) {
        float gap = SKIN * body->radius - touches[i].depth;
        add_contact(world, (Contact){body, NULL, touches[i].normal, gap, .friction = body->friction});
    }
}

float mxi_level_fingerprint(const MxPhysicsWorld *world, const Body *body) {
    MxContact touches[MAX_LEVEL_CONTACTS];
    int count = touch_level(world, body, touches);
    float sum = 0;
    for (int i = 0; i < count; i++) {
        sum += 1 + touches[i].depth / body->radius + mx_vec3_dot(touches[i].normal, (MxVec3){0.3f, 0.4f, 0.5f});
    }
    return sum;
}
