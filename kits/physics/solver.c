// Contacts that exist at the start of a step, solved three times over by the same relaxation: for the impulses that
// act at once, for the forces that act throughout, and for the overlaps that are left. Keeping the three apart makes
// resting and sliding exact at any step length, and lets no overlap turn into speed.
#include "state.h"

#define ITERATIONS 10
#define SETTLED 1e-6f       // a change in speed or position below which iterating stops
#define SETTLING_TIME 0.05f // a body that gravity would bring back about this soon does not bounce
#define GROUND_COSINE 0.5f

float mxi_rebound_speed(const Body *a, const Body *b, MxVec3 normal, float approach, float elapsed) {
    float pull = mx_max(-mx_vec3_dot(a->pull, normal), b ? mx_vec3_dot(b->pull, normal) : 0);
    if (approach <= pull * mx_max(SETTLING_TIME, elapsed)) return 0;
    return approach * mx_max(a->restitution, b ? b->restitution : 0);
}

static MxVec3 across(MxVec3 v, MxVec3 normal) {
    return mx_vec3_add_scaled(v, normal, -mx_vec3_dot(v, normal));
}

MxVec3 mxi_push_with_friction(MxVec3 velocity, MxVec3 normal, float push, float grip) {
    return mx_vec3_subtract(mx_vec3_scale(normal, push), mx_vec3_clamp_length(across(velocity, normal), grip));
}

void mxi_body_support(Body *body, MxVec3 normal) {
    body->is_touching = true;
    if (-mx_vec3_dot(normal, body->pull) <= GROUND_COSINE * mx_vec3_length(body->pull)) return;
    body->is_grounded = true;
    body->ground_normal = normal;
}

// Drops the contacts between sleepers, and treats any other sleeper as immovable.
static void share_out(MxPhysicsWorld *world) {
    int kept = 0;
    for (int i = 0; i < world->contact_count; i++) {
        Contact contact = world->contacts[i];
        bool b_is_fixed = !contact.b || contact.b->is_sleeping;
        if (contact.a->is_sleeping && b_is_fixed) continue;
        contact.share = b_is_fixed               ? 1
                        : contact.a->is_sleeping ? 0
                                                 : contact.b->mass / (contact.a->mass + contact.b->mass);
        world->contacts[kept++] = contact;
    }
    world->contact_count = kept;
}

static MxVec3 difference(const Contact *contact) {
    return contact->b ? mx_vec3_subtract(contact->a->unknown, contact->b->unknown) : contact->a->unknown;
}

// Adjusts one contact's push toward its target, and its friction toward no sliding. Returns the squared change.
static float relax(Contact *contact, bool has_friction) {
    MxVec3 relative = difference(contact);
    float push = mx_max(contact->push + contact->target - mx_vec3_dot(relative, contact->normal), 0);
    MxVec3 change = mx_vec3_scale(contact->normal, push - contact->push);
    contact->push = push;
    if (has_friction && contact->friction > 0) {
        MxVec3 rub = mx_vec3_subtract(contact->rub, across(relative, contact->normal));
        rub = mx_vec3_clamp_length(rub, contact->friction * push);
        change = mx_vec3_add(change, mx_vec3_subtract(rub, contact->rub));
        contact->rub = rub;
    }
    contact->a->unknown = mx_vec3_add_scaled(contact->a->unknown, change, contact->share);
    if (contact->b) contact->b->unknown = mx_vec3_add_scaled(contact->b->unknown, change, contact->share - 1);
    return mx_vec3_length_squared(change);
}

static void relax_all(MxPhysicsWorld *world, bool has_friction) {
    for (int i = 0; i < world->contact_count; i++) {
        world->contacts[i].push = 0;
        world->contacts[i].rub = MX_VEC3_ZERO;
    }
    for (int iteration = 0; iteration < ITERATIONS; iteration++) {
        float largest = 0;
        for (int i = 0; i < world->contact_count; i++)
            largest = mx_max(largest, relax(&world->contacts[i], has_friction));
        if (largest < SETTLED * SETTLED) break;
    }
}

// Calls `visit` once for each body that has a contact.
static void visit_touching(MxPhysicsWorld *world, void (*visit)(Body *body)) {
    for (int i = 0; i < world->touching_count; i++) visit(world->touching[i]);
}

static void begin_with_velocity(Body *body) {
    body->unknown = body->velocity;
}

static MxVec3 final_velocity(const Body *body) {
    return body->is_sleeping ? MX_VEC3_ZERO : flight_velocity(body->flight, body->velocity, body->acceleration);
}

static void go_on_to_final_velocity(Body *body) {
    body->velocity = body->unknown;
    body->unknown = final_velocity(body);
}

static void go_on_to_motion(Body *body) {
    MxVec3 change = mx_vec3_subtract(body->unknown, final_velocity(body));
    body->acceleration =
        keep_in_range(mx_vec3_add(body->acceleration, mx_vec3_divide_scalar(change, body->flight.gain)));
    body->unknown = body_motion(body);
}

static void end_with_shift(Body *body) {
    body->shift = mx_vec3_add(body->shift, mx_vec3_subtract(body->unknown, body_motion(body)));
}

// Notes who is being held up, and sets a body that is pressed toward the level right down on to it.
static void take_support(Contact *contact) {
    if (contact->push <= 0) return;
    mxi_body_support(contact->a, contact->normal);
    if (contact->b) {
        mxi_body_support(contact->b, mx_vec3_negate(contact->normal));
    } else if (contact->gap > 0) {
        contact->a->unknown = mx_vec3_add_scaled(contact->a->unknown, contact->normal, -contact->gap);
    }
}

void mxi_solve_contacts(MxPhysicsWorld *world, float elapsed) {
    share_out(world);
    Contact *contacts = world->contacts;

    visit_touching(world, begin_with_velocity);
    for (int i = 0; i < world->contact_count; i++) {
        float approach = -mx_vec3_dot(difference(&contacts[i]), contacts[i].normal);
        contacts[i].target =
            mxi_rebound_speed(contacts[i].a, contacts[i].b, contacts[i].normal, mx_max(approach, 0), elapsed);
    }
    relax_all(world, true);

    visit_touching(world, go_on_to_final_velocity);
    for (int i = 0; i < world->contact_count; i++) contacts[i].target = 0;
    relax_all(world, true);

    visit_touching(world, go_on_to_motion);
    for (int i = 0; i < world->contact_count; i++) {
        take_support(&contacts[i]);
        contacts[i].target = -contacts[i].gap;
    }
    relax_all(world, false);
    visit_touching(world, end_with_shift);
}
