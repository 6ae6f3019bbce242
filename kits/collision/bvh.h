// A mesh's bounding-volume hierarchy: built once, with four children a node so that one SIMD test covers them all.
#ifndef MANX_KITS_COLLISION_BVH_H
#define MANX_KITS_COLLISION_BVH_H

#include "probe.h"
#include "quad.h"

#include <manx/core/bits.h>

#define BVH_WIDTH 4
#define BVH_LEAF_SIZE 4
#define BVH_MAX_DEPTH 64

typedef struct BvhTriangle {
    float corners[3][3];
    int number; // in the mesh as it was given
} BvhTriangle;

typedef struct BvhNode {
    float sides[2][3][BVH_WIDTH]; // low or high, axis, child; inside out for an unused child
    int children[BVH_WIDTH];      // a node, or for a leaf ~(first triangle * BVH_LEAF_SIZE + count - 1)
} BvhNode;

typedef struct Bvh {
    BvhNode *nodes; // the root is first
    int node_count, node_capacity;
    BvhTriangle *triangles; // in the order of the leaves
    MxBoundingBox bounds;
    float reach; // box_reach of the bounds
} Bvh;

// Builds a zeroed Bvh over the triangles that have an area. Free it whether or not that succeeds.
bool mxi_bvh_build(Bvh *bvh, const MxVec3 *positions, const uint32_t *indices, int triangle_count);

void mxi_bvh_free(Bvh *bvh);

// Returns a bit for each child that the probe meets within `limit`, and gives the distances.
static inline int bvh_test_children_scalar(const BvhNode *node, const Probe *probe, float limit, float *entries) {
    int met = 0;
    for (int i = 0; i < BVH_WIDTH; i++) {
        MxBoundingBox box = {{node->sides[0][0][i], node->sides[0][1][i], node->sides[0][2][i]},
                             {node->sides[1][0][i], node->sides[1][1][i], node->sides[1][2][i]}};
        entries[i] = probe_entry(probe, box, limit);
        met |= (entries[i] < INFINITY) << i;
    }
    return met;
}

static inline int bvh_test_children(const BvhNode *node, const Probe *probe, float limit, float *entries) {
#ifdef HAS_QUADS
    Quad entry = quad_splat(0), leaving = quad_splat(limit);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        Quad front = quad_load(node->sides[probe->backward[axis]][axis]);
        Quad back = quad_load(node->sides[!probe->backward[axis]][axis]);
        entry = quad_max((front - probe->leading[axis]) * probe->inverse[axis], entry);
        leaving = quad_min((back - probe->trailing[axis]) * probe->inverse[axis], leaving);
    }
    memcpy(entries, &entry, sizeof entry);
    return quad_at_most(entry, leaving);
#else
    return bvh_test_children_scalar(node, probe, limit, entries);
#endif
}

// A search that gives the leaves which a probe meets, nearer ones first.
typedef struct BvhWalk {
    const Bvh *bvh;
    Probe probe;
    int pending_count;
    Pending pending[BVH_MAX_DEPTH * (BVH_WIDTH - 1) + 1];
} BvhWalk;

static inline void bvh_walk_begin(BvhWalk *walk, const Bvh *bvh, MxBoundingBox box, MxVec3 direction) {
    walk->bvh = bvh;
    walk->probe = probe_make(box, direction, bvh->reach);
    walk->pending[0] = (Pending){0, 0};
    walk->pending_count = 1;
}

// Gives the next leaf within `limit`, which may shrink from call to call. Returns its triangle count; 0 at the end.
static inline int bvh_walk_next(BvhWalk *walk, float limit, const BvhTriangle **triangles) {
    Pending *pending = walk->pending;
    int count = walk->pending_count;
    while (count > 0) {
        Pending next = pending[--count];
        if (next.entry > limit) continue;
        while (next.node >= 0) {
            const BvhNode *node = &walk->bvh->nodes[next.node];
            float entries[BVH_WIDTH];
            int met = bvh_test_children(node, &walk->probe, limit, entries);
            if (!met) break;
            int child = mxi_count_trailing_zeros((unsigned)met), first = count;
            next = (Pending){node->children[child], entries[child]};
            // Go on with the nearest child, and leave the others with the furthest at the bottom.
            while ((met &= met - 1) != 0) {
                child = mxi_count_trailing_zeros((unsigned)met);
                Pending other = {node->children[child], entries[child]};
                if (other.entry < next.entry) {
                    pending[count++] = next;
                    next = other;
                    continue;
                }
                int place = count++;
                for (; place > first && pending[place - 1].entry < other.entry; place--) {
                    pending[place] = pending[place - 1];
                }
                pending[place] = other;
            }
        }
        if (next.node < 0) {
            walk->pending_count = count;
            *triangles = &walk->bvh->triangles[~next.node / BVH_LEAF_SIZE];
            return ~next.node % BVH_LEAF_SIZE + 1;
        }
    }
    walk->pending_count = 0;
    return 0;
}

#endif
