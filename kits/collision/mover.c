#include "mover.h"

#define MAX_SLIDES 6             // surfaces that one move can be turned by
#define MAX_ESCAPES 6            // pushes out of overlaps in one move
#define LEAST_ESCAPE_SHARE 0.02f // a push that is more nearly head-on than this into something else is a crush
#define LONGEST_MOVE 1e8f        // within what a sweep accepts
#define LOOK_AHEAD_SKINS 4       // a surface is noticed this far early, so that short moves keep their distance too
#define SHORTEST_SKINS 1e-3f     // moves shorter than this are dropped
#define OVERLAP_SKINS 0.25f      // an overlap of the thinner capsule that is shallower than this is only rounding
#define ALONG_SINE 1e-6f         // a direction that points into a plane by less than this runs along it
#define CEILING_COSINE 0.7f      // an overhang that faces down at least this much ends a jump
#define LEDGE_COSINE 0.01f       // an edge must be at least this far under the capsule to carry it
#define LEDGE_REACH 0.75f        // in radii: how far past a bevelled edge its top may begin
#define STEP_ATTEMPTS 3          // each a third as long as the last, for stairs whose treads are short
#define STEP_GAIN_SKINS 0.05f    // a step up must get this much further than walking would

static MxVec3 flatten(MxVec3 v) {
    return (MxVec3){v.x, 0, v.z};
}

static bool is_level(const Mover *mover, MxVec3 normal) {
    return normal.y >= mover->level_cosine;
}

static MxCollisionShape thinner_capsule(const Mover *mover, MxVec3 feet, float by) {
    float radius = mover->radius - by;
    feet.y += mover->height / 2;
    return mx_collision_shape_capsule(feet, radius, mx_max(mover->height - 2 * by, 2 * radius));
}

// Moves straight until something is a skin away. Returns the fraction of `motion` made; below 1 it gives the hit.
static float advance(const Mover *mover, MxVec3 *feet, MxVec3 motion, MxHit *hit) {
    float length = mx_min(mx_vec3_length(motion), LONGEST_MOVE);
    if (length < SHORTEST_SKINS * mover->skin) return 1;
    MxVec3 direction = mx_vec3_normalize_safe(motion);
    MxVec3 reach = mx_vec3_scale(direction, length + LOOK_AHEAD_SKINS * mover->skin);
    float distance = length;
    if (mx_collision_world_sweep(mover->world, thinner_capsule(mover, *feet, mover->skin), reach, &mover->filter,
                                 hit)) {
        float closing = mx_max(-mx_vec3_dot(direction, hit->normal), ALONG_SINE);
        distance = mx_clamp(hit->distance - mover->skin / closing, 0, length);
    }
    *feet = mx_vec3_add_scaled(*feet, direction, distance);
    return distance / length;
}

static bool clears_planes(MxVec3 motion, const MxVec3 *normals, int count) {
    float tolerance = -ALONG_SINE * mx_vec3_length(motion);
    for (int i = 0; i < count; i++) {
        if (mx_vec3_dot(motion, normals[i]) < tolerance) return false;
    }
    return true;
}

static MxVec3 along_plane(MxVec3 motion, MxVec3 normal) {
    // Twice, because rounding leaves a nearly head-on motion still pointing into the plane.
    for (int pass = 0; pass < 2; pass++) motion = mx_vec3_add_scaled(motion, normal, -mx_vec3_dot(motion, normal));
    return motion;
}

// The motion nearest to `wanted` that goes into none of the planes: along one, along a crease, or nothing.
static MxVec3 deflect(MxVec3 wanted, const MxVec3 *normals, int count) {
    if (clears_planes(wanted, normals, count)) return wanted;
    for (int i = 0; i < count; i++) {
        if (mx_vec3_dot(wanted, normals[i]) >= 0) continue;
        MxVec3 motion = along_plane(wanted, normals[i]);
        if (clears_planes(motion, normals, count)) return motion;
    }
    MxVec3 best = MX_VEC3_ZERO;
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < i; j++) {
            MxVec3 crease = mx_vec3_normalize_safe(mx_vec3_cross(normals[i], along_plane(normals[j], normals[i])));
            MxVec3 motion = mx_vec3_scale(crease, mx_vec3_dot(wanted, crease));
            if (mx_vec3_length_squared(motion) <= mx_vec3_length_squared(best)) continue;
            if (clears_planes(motion, normals, count)) best = motion;
        }
    }
    return best;
}

bool mxi_mover_slide(const Mover *mover, MxVec3 *feet, MxVec3 motion) {
    MxVec3 normals[MAX_SLIDES];
    int count = 0;
    while (count < MAX_SLIDES) {
        MxHit hit;
        float made = advance(mover, feet, deflect(motion, normals, count), &hit);
        if (made >= 1) break;
        motion = mx_vec3_scale(motion, 1 - made);
        normals[count++] = hit.normal;
    }
    return count > 0;
}

// Moves over the plane with normal `slope`, and on to any other that can be stood on, covering the level distance
// `motion`. Everything else is a wall that turns the level direction, so steep slopes give no lift.
static bool travel(const Mover *mover, MxVec3 *feet, MxVec3 motion, MxVec3 slope) {
    MxVec3 walls[MAX_SLIDES], limits[MAX_SLIDES];
    int count = 0;
    for (int slide = 0; slide < MAX_SLIDES; slide++) {
        MxVec3 gradient = mx_vec3_scale(flatten(slope), -1 / slope.y);
        // On a slope even a flat ceiling limits the level direction: to the line where the two meet.
        for (int i = 0; i < count; i++) {
            limits[i] = mx_vec3_normalize_safe(mx_vec3_add_scaled(flatten(walls[i]), gradient, walls[i].y));
        }
        MxVec3 path = deflect(motion, limits, count);
        path.y = mx_vec3_dot(path, gradient);
        MxHit hit;
        float made = advance(mover, feet, path, &hit);
        if (made >= 1) break;
        motion = mx_vec3_scale(motion, 1 - made);
        if (is_level(mover, hit.normal)) {
            slope = hit.normal;
        } else {
            walls[count++] = hit.normal;
        }
    }
    return count > 0;
}

static bool find_floor(const Mover *mover, MxVec3 from, float lowest, MxHit *floor) {
    return from.y > lowest &&
           mx_collision_world_ray_cast(mover->world, mx_ray(from, MX_VEC3_DOWN), from.y - lowest, &mover->filter,
                                       floor) &&
           floor->distance > 0 && is_level(mover, floor->normal);
}

// Whether what the capsule came down on carries it. Its round end meets the edge of a step with a steep normal, so
// for those it looks for a level top, no higher than `highest`, just past the edge.
static bool find_ground(const Mover *mover, const MxHit *hit, float highest, Ground *ground) {
    if (is_level(mover, hit->normal)) {
        *ground = (Ground){hit->collider, hit->normal, hit->point.y};
        return true;
    }
    if (hit->normal.y < LEDGE_COSINE || hit->point.y > highest + mover->skin) return false;
    MxVec3 inward = mx_vec3_normalize_safe(mx_vec3_negate(flatten(hit->normal)));
    const float reaches[] = {2 * mover->skin, LEDGE_REACH * mover->radius};
    for (int i = 0; i < MX_COUNT_OF(reaches); i++) {
        MxVec3 from = mx_vec3_add_scaled(hit->point, inward, reaches[i]);
        from.y = highest + mover->skin;
        MxHit top;
        if (find_floor(mover, from, hit->point.y - mover->skin * (1 + 2 * mover->max_gradient), &top)) {
            *ground = (Ground){top.collider, top.normal, top.point.y};
            return true;
        }
    }
    return false;
}

// As find_ground, but an edge with a long drop beside it does not count: the character slips off and does not hang.
static bool find_footing(const Mover *mover, MxVec3 feet, const MxHit *hit, float highest, Ground *ground) {
    Ground found;
    if (!find_ground(mover, hit, highest, &found)) return false;
    MxHit below;
    feet.y += mover->radius;
    if (!is_level(mover, hit->normal) &&
        !find_floor(mover, feet, found.height - mover->step_height - 2 * mover->radius, &below)) {
        return false;
    }
    *ground = found;
    return true;
}

static float progress(MxVec3 from, MxVec3 to, MxVec3 motion) {
    return mx_vec3_dot(mx_vec3_subtract(to, from), mx_vec3_normalize_safe(motion));
}

// Tries the move as up, over and down. Succeeds if that gets further than `walked` and lands within a step's height.
static bool step_up(const Mover *mover, Stance *stance, MxVec3 motion, float walked) {
    float highest = stance->ground.height + mover->step_height;
    MxVec3 raised = stance->feet;
    MxHit hit;
    advance(mover, &raised, (MxVec3){0, mx_max(highest + mover->skin - raised.y, 0), 0}, &hit);
    MxVec3 down = {0, stance->feet.y - raised.y - mover->step_height, 0};
    float length = mx_vec3_length(motion);
    for (int attempt = 0; attempt < STEP_ATTEMPTS; attempt++, length /= 3) {
        // Any shorter, and it would come down beside the step and not on it.
        MxVec3 over = mx_vec3_scale(mx_vec3_normalize_safe(motion), mx_max(length, 2 * mover->skin));
        Stance next = {.feet = raised};
        travel(mover, &next.feet, over, MX_VEC3_UP);
        if (progress(stance->feet, next.feet, motion) < walked + STEP_GAIN_SKINS * mover->skin) return false;
        if (advance(mover, &next.feet, down, &hit) < 1 && find_ground(mover, &hit, highest, &next.ground) &&
            next.ground.height <= highest + mover->skin) {
            *stance = next;
            return true;
        }
    }
    return false;
}

// After moving a level distance `run` to `feet`, follows the ground down a slope or a step, or else leaves it.
static void keep_to_ground(const Mover *mover, Stance *stance, MxVec3 feet, float run) {
    // Where a slope meets a floor, the point of contact jumps down the capsule's round end.
    float drop = mx_max(mover->step_height, mover->radius * (1 - mover->level_cosine)) + 2 * mover->skin +
                 mx_min(run, mover->radius) * mover->max_gradient;
    float lowest = stance->ground.height - drop, highest = stance->ground.height + mover->step_height;
    Stance next = {.feet = feet};
    MxHit hit;
    MxVec3 down = {0, mx_min(lowest - mover->radius - feet.y, -mover->skin), 0};
    bool kept = advance(mover, &next.feet, down, &hit) < 1 && hit.point.y >= lowest &&
                find_footing(mover, next.feet, &hit, highest, &next.ground);
    *stance = kept ? next : (Stance){.feet = feet};
}

bool mxi_mover_walk(const Mover *mover, Stance *stance, MxVec3 motion) {
    if (!stance->ground.collider.id) return travel(mover, &stance->feet, motion, MX_VEC3_UP);
    MxVec3 start = stance->feet, feet = start;
    float run = mx_vec3_length(motion);
    bool blocked = travel(mover, &feet, motion, stance->ground.normal);
    float walked = progress(start, feet, motion);
    if (blocked && mover->step_height > 0 && step_up(mover, stance, motion, walked)) return false;
    keep_to_ground(mover, stance, feet, run);
    return blocked;
}

bool mxi_mover_rise(const Mover *mover, MxVec3 *feet, float distance) {
    MxVec3 normals[MAX_SLIDES];
    for (int count = 0; count < MAX_SLIDES; count++) {
        MxHit hit;
        float made = advance(mover, feet, deflect((MxVec3){0, distance, 0}, normals, count), &hit);
        if (made >= 1) return false;
        distance *= 1 - made;
        normals[count] = hit.normal;
        // What is left of a unit rise: little under a ceiling, or in the crease between two overhangs.
        if (deflect(MX_VEC3_UP, normals, count + 1).y <= 1 - CEILING_COSINE * CEILING_COSINE) return true;
    }
    return true;
}

void mxi_mover_fall(const Mover *mover, Stance *stance, float distance) {
    MxVec3 normals[MAX_SLIDES], path = MX_VEC3_DOWN;
    MxHit hit;
    for (int count = 0; count < MAX_SLIDES; count++) {
        float made = advance(mover, &stance->feet, mx_vec3_scale(path, distance), &hit);
        if (made >= 1) return;
        if (find_footing(mover, stance->feet, &hit, stance->feet.y + mover->step_height, &stance->ground)) return;
        distance *= 1 - made;
        normals[count] = hit.normal;
        path = deflect(MX_VEC3_DOWN, normals, count + 1);
        // -path.y is the squared sine of the path's slope. A gentle crease between steep faces carries the character.
        if (count > 0 && -path.y <= 1 - mover->level_cosine * mover->level_cosine) break;
    }
    stance->ground = (Ground){hit.collider, MX_VEC3_UP, stance->feet.y};
}

static bool find_overlap(const Mover *mover, MxVec3 feet, MxContact *deepest) {
    MxCollisionShape capsule = thinner_capsule(mover, feet, (1 + OVERLAP_SKINS) * mover->skin);
    return mx_collision_world_contacts(mover->world, capsule, &mover->filter, deepest, 1) > 0;
}

bool mxi_mover_fits(const Mover *mover, MxVec3 feet) {
    MxContact contact;
    return !find_overlap(mover, feet, &contact);
}

bool mxi_mover_escape(const Mover *mover, MxVec3 *feet) {
    for (int attempt = 0; attempt < MAX_ESCAPES; attempt++) {
        MxContact contact;
        if (!find_overlap(mover, *feet, &contact)) return true;
        float depth = contact.depth + (1 + OVERLAP_SKINS) * mover->skin;
        MxVec3 start = *feet;
        if (!mxi_mover_slide(mover, feet, mx_vec3_scale(contact.normal, depth))) continue;
        // A floor turns a slanting push aside, so only part of it has taken effect. Go on that way for the rest.
        MxVec3 moved = mx_vec3_subtract(*feet, start);
        float share = mx_vec3_dot(moved, contact.normal) / depth;
        if (share > LEAST_ESCAPE_SHARE) mxi_mover_slide(mover, feet, mx_vec3_scale(moved, 1 / share - 1));
    }
    return mxi_mover_fits(mover, *feet);
}
