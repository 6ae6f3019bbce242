// The world's hierarchy: a height-balanced binary tree of colliders' boxes that is kept up to date as they move.
#ifndef MANX_KITS_COLLISION_TREE_H
#define MANX_KITS_COLLISION_TREE_H

#include "probe.h"

#define TREE_MAX_HEIGHT 64 // a balanced tree with 2^31 nodes is lower than this

// Node 0 is never used, so 0 means none.
typedef struct TreeNode {
    MxBoundingBox box; // a leaf's is loose, so that small moves leave the tree alone
    uint32_t layers;   // of all the leaves below
    int parent;        // or the next free node
    int children[2];
    int height; // 0 for a leaf
    int item;   // a leaf's
} TreeNode;

// A zeroed Tree is an empty one.
typedef struct Tree {
    TreeNode *nodes;
    int capacity, last_used, first_free, leaf_count;
    int root;
} Tree;

// Returns the new leaf, or 0 on failure. Nothing else here allocates.
int mxi_tree_add(Tree *tree, MxBoundingBox box, uint32_t layers, int item);

void mxi_tree_remove(Tree *tree, int leaf);
void mxi_tree_update(Tree *tree, int leaf, MxBoundingBox box, uint32_t layers);

// A search that gives the items on some layers whose boxes a probe meets, nearer ones first.
typedef struct TreeWalk {
    const Tree *tree;
    Probe probe;
    uint32_t mask;
    int pending_count;
    Pending pending[TREE_MAX_HEIGHT + 1];
} TreeWalk;

void mxi_tree_walk_begin(TreeWalk *walk, const Tree *tree, MxBoundingBox box, MxVec3 direction, uint32_t mask);

// The next item within `limit`, which may shrink from call to call; -1 at the end.
int mxi_tree_walk_next(TreeWalk *walk, float limit);

#endif
