#include "narrow.h"

#define SAME_SURFACE_COSINE 0.7f // contacts whose normals differ by more are on different surfaces
#define COPLANAR 1e-6f           // height, relative to the coordinates, that is only rounding

// Whether `shallow` is on or behind the surface at `deep`, as the edge of the next triangle in a floor is. Its tilted
// normal would make a sliding body stumble, and resolving `deep` resolves it too.
static bool hides(const MxContact *deep, const MxContact *shallow) {
    if (mx_vec3_dot(deep->normal, shallow->normal) < SAME_SURFACE_COSINE) return false;
    float scale = fabsf(deep->point.x) + fabsf(deep->point.y) + fabsf(deep->point.z) + 1;
    return mx_vec3_dot(mx_vec3_subtract(shallow->point, deep->point), deep->normal) <= COPLANAR * scale;
}

void mxi_contact_set_add(ContactSet *set, Separation separation, int triangle) {
    MxContact added = {.point = precise_round(separation.point),
                       .normal = precise_round(separation.normal),
                       .depth = (float)-separation.gap,
                       .triangle = triangle,
                       .collider = set->collider,
                       .user = set->user};
    int place = 0;
    for (; place < set->count && set->contacts[place].depth >= added.depth; place++) {
        if (hides(&set->contacts[place], &added)) return;
    }
    if (place == set->capacity) return;
    int kept = place;
    for (int i = place; i < set->count; i++) {
        if (!hides(&added, &set->contacts[i])) set->contacts[kept++] = set->contacts[i];
    }
    set->count = kept < set->capacity ? kept + 1 : kept;
    for (int i = set->count - 1; i > place; i--) set->contacts[i] = set->contacts[i - 1];
    set->contacts[place] = added;
}
