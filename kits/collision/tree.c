#include "tree.h"

#include <manx/core/memory.h>
#include <manx/math/intersection.h>
#include <manx/math/portable.h>

#include <assert.h>

#define LOOSENESS 0.2f // a leaf's margin, as a fraction of the shortest side of its box

static int take_node(Tree *tree) {
    int node = tree->first_free;
    if (node) {
        tree->first_free = tree->nodes[node].parent;
    } else {
        node = ++tree->last_used;
    }
    assert(node > 0 && node < tree->capacity);
    tree->nodes[node] = (TreeNode){0};
    return node;
}

static void release_node(Tree *tree, int node) {
    tree->nodes[node] = (TreeNode){.parent = tree->first_free};
    tree->first_free = node;
}

static void refit(TreeNode *nodes, int node) {
    const TreeNode *a = &nodes[nodes[node].children[0]], *b = &nodes[nodes[node].children[1]];
    nodes[node].box = mx_bounding_box_create_merged(a->box, b->box);
    nodes[node].layers = a->layers | b->layers;
    nodes[node].height = 1 + (a->height > b->height ? a->height : b->height);
}

static void adopt(TreeNode *nodes, int parent, int side, int child) {
    nodes[parent].children[side] = child;
    nodes[child].parent = parent;
}

// Swaps one child with a child of the other, where that restores the balance or, keeping it, makes a smaller box.
static void rotate(TreeNode *nodes, int node) {
    const int *children = nodes[node].children;
    int low_side = nodes[children[0]].height > nodes[children[1]].height;
    int low = children[low_side], high = children[!low_side];
    int imbalance = nodes[high].height - nodes[low].height;
    if (nodes[high].height == 0) return;
    int best = -1;
    float best_area = imbalance > 1 ? INFINITY : box_area(nodes[high].box);
    for (int side = 0; side < 2; side++) {
        const TreeNode *raised = &nodes[nodes[high].children[side]], *kept = &nodes[nodes[high].children[!side]];
        int merged_height = 1 + (kept->height > nodes[low].height ? kept->height : nodes[low].height);
        if (merged_height - raised->height > 1 || nodes[low].height - kept->height > 1) continue;
        float area = box_area(mx_bounding_box_create_merged(nodes[low].box, kept->box));
        if (area < best_area) {
            best = side;
            best_area = area;
        }
    }
    if (best < 0) return;
    adopt(nodes, node, low_side, nodes[high].children[best]);
    adopt(nodes, high, best, low);
    refit(nodes, high);
}

static void repair_upward(TreeNode *nodes, int node) {
    for (; node; node = nodes[node].parent) {
        rotate(nodes, node);
        refit(nodes, node);
    }
}

static void replace(Tree *tree, int old, int replacement) {
    int parent = tree->nodes[old].parent;
    if (parent) {
        adopt(tree->nodes, parent, tree->nodes[parent].children[1] == old, replacement);
    } else {
        tree->root = replacement;
        tree->nodes[replacement].parent = 0;
    }
}

static float center_distance(MxBoundingBox a, MxBoundingBox b) {
    return mx_vec3_distance_squared(mx_vec3_add(a.min, a.max), mx_vec3_add(b.min, b.max));
}

static void attach(Tree *tree, int leaf, MxBoundingBox box, uint32_t layers) {
    TreeNode *nodes = tree->nodes;
    MxVec3 size = mx_vec3_subtract(box.max, box.min);
    float margin = LOOSENESS * mx_math_fmin(size.x, mx_math_fmin(size.y, size.z));
    MxVec3 margins = {margin, margin, margin};
    nodes[leaf].box = (MxBoundingBox){mx_vec3_subtract(box.min, margins), mx_vec3_add(box.max, margins)};
    nodes[leaf].layers = layers;
    nodes[leaf].parent = 0;
    if (!tree->root) {
        tree->root = leaf;
        return;
    }
    int sibling = tree->root;
    while (nodes[sibling].height > 0) {
        const int *children = nodes[sibling].children;
        sibling = children[center_distance(box, nodes[children[1]].box) < center_distance(box, nodes[children[0]].box)];
    }
    int parent = take_node(tree);
    replace(tree, sibling, parent);
    adopt(nodes, parent, 0, sibling);
    adopt(nodes, parent, 1, leaf);
    repair_upward(nodes, parent);
}

static void detach(Tree *tree, int leaf) {
    TreeNode *nodes = tree->nodes;
    assert(leaf > 0 && leaf <= tree->last_used && nodes[leaf].height == 0);
    int parent = nodes[leaf].parent;
    if (!parent) {
        tree->root = 0;
        return;
    }
    int sibling = nodes[parent].children[nodes[parent].children[0] == leaf];
    replace(tree, parent, sibling);
    release_node(tree, parent);
    repair_upward(nodes, nodes[sibling].parent);
}

int mxi_tree_add(Tree *tree, MxBoundingBox box, uint32_t layers, int item) {
    if (!MX_ARRAY_RESERVE(tree->nodes, tree->capacity, 2 * (tree->leaf_count + 1))) return 0;
    tree->leaf_count++;
    int leaf = take_node(tree);
    tree->nodes[leaf].item = item;
    attach(tree, leaf, box, layers);
    return leaf;
}

void mxi_tree_remove(Tree *tree, int leaf) {
    detach(tree, leaf);
    release_node(tree, leaf);
    tree->leaf_count--;
}

void mxi_tree_update(Tree *tree, int leaf, MxBoundingBox box, uint32_t layers) {
    const TreeNode *node = &tree->nodes[leaf];
    if (node->layers == layers && mx_bounding_box_contains_box(node->box, box) == MX_CONTAINMENT_TYPE_CONTAINS) return;
    detach(tree, leaf);
    attach(tree, leaf, box, layers);
}

void mxi_tree_walk_begin(TreeWalk *walk, const Tree *tree, MxBoundingBox box, MxVec3 direction, uint32_t mask) {
    walk->tree = tree;
    walk->mask = mask;
    walk->pending_count = 0;
    if (!tree->root || !(tree->nodes[tree->root].layers & mask)) return;
    assert(tree->nodes[tree->root].height < MX_COUNT_OF(walk->pending));
    walk->probe = probe_make(box, direction, box_reach(tree->nodes[tree->root].box));
    walk->pending[walk->pending_count++] = (Pending){tree->root, 0};
}

int mxi_tree_walk_next(TreeWalk *walk, float limit) {
    const TreeNode *nodes = walk->tree->nodes;
    while (walk->pending_count > 0) {
        Pending next = walk->pending[--walk->pending_count];
        if (next.entry > limit) continue;
        const TreeNode *node = &nodes[next.node];
        if (node->height == 0) return node->item;
        Pending children[2];
        for (int side = 0; side < 2; side++) {
            const TreeNode *child = &nodes[node->children[side]];
            float entry = child->layers & walk->mask ? probe_entry(&walk->probe, child->box, limit) : INFINITY;
            children[side] = (Pending){node->children[side], entry};
        }
        int nearer = children[1].entry < children[0].entry;
        if (children[!nearer].entry < INFINITY) walk->pending[walk->pending_count++] = children[!nearer];
        if (children[nearer].entry < INFINITY) walk->pending[walk->pending_count++] = children[nearer];
    }
    return -1;
}
