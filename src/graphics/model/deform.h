// Morphing and skinning on the CPU.
#ifndef MANX_SRC_GRAPHICS_MODEL_DEFORM_H
#define MANX_SRC_GRAPHICS_MODEL_DEFORM_H

#include "graphics/model/model.h"

#include <assert.h>
#include <string.h>

enum {
    MXI_WEIGHTS_PER_VERTEX = 4
};

typedef struct MxiDeformer {
    const MxModelMeshPart *part;
    const float *weights; // the part's own; NULL if they move nothing
    const MxVertexElement *position, *blend_indices, *blend_weights;
    bool skins;
    bool has_plain_influences; // byte indices and float weights, which need no unpacking
    MxMatrix skin[MX_SKINNED_EFFECT_MAX_BONES];
} MxiDeformer;

typedef struct MxiInfluences {
    int joints[MXI_WEIGHTS_PER_VERTEX];
    float weights[MXI_WEIGHTS_PER_VERTEX];
} MxiInfluences;

// `pose` and `morph_weights` may be NULL. False, with no error, if the part has no positions in main memory.
bool mxi_deformer_begin(MxiDeformer *deformer, const MxModelMeshPart *part, const MxMatrix *pose,
                        const float *morph_weights);

static inline const uint8_t *mxi_geometry_element(const MxModelGeometry *geometry, const MxVertexElement *element,
                                                  int vertex) {
    assert(vertex >= 0 && vertex < geometry->vertex_count);
    size_t stride = (size_t)geometry->declaration->vertex_stride;
    return (const uint8_t *)geometry->vertices + (size_t)vertex * stride + element->offset;
}

// Writes the positions of `count` vertices, from `first`.
void mxi_deformer_positions(const MxiDeformer *deformer, int first, int count, MxVec3 *positions);

MxiInfluences mxi_deformer_unpack_influences(const MxiDeformer *deformer, int vertex);

// The joints that move a vertex, each within the part's. The deformer must have both blend elements.
static inline MxiInfluences mxi_deformer_influences(const MxiDeformer *deformer, int vertex) {
    if (!deformer->has_plain_influences) return mxi_deformer_unpack_influences(deformer, vertex);
    const MxModelGeometry *geometry = &deformer->part->geometry;
    const uint8_t *indices = mxi_geometry_element(geometry, deformer->blend_indices, vertex);
    int last = deformer->part->joint_count - 1;
    MxiInfluences influences;
    for (int i = 0; i < MXI_WEIGHTS_PER_VERTEX; i++) influences.joints[i] = indices[i] < last ? indices[i] : last;
    memcpy(influences.weights, mxi_geometry_element(geometry, deformer->blend_weights, vertex),
           sizeof influences.weights);
    return influences;
}

#endif
