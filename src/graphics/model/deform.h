// Morphing and skinning on the CPU.
#ifndef MANX_SRC_GRAPHICS_MODEL_DEFORM_H
#define MANX_SRC_GRAPHICS_MODEL_DEFORM_H

#include "graphics/model/model.h"

enum {
    MXI_WEIGHTS_PER_VERTEX = 4
};

typedef struct MxiDeformer {
    const MxModelMeshPart *part;
    const float *weights; // the part's own; NULL if they move nothing
    const MxVertexElement *position, *blend_indices, *blend_weights;
    bool skins;
    MxMatrix skin[MX_SKINNED_EFFECT_MAX_BONES];
} MxiDeformer;

typedef struct MxiInfluences {
    int joints[MXI_WEIGHTS_PER_VERTEX];
    float weights[MXI_WEIGHTS_PER_VERTEX];
} MxiInfluences;

// `pose` and `morph_weights` may be NULL. False, with no error, if the part has no positions in main memory.
bool mxi_deformer_begin(MxiDeformer *deformer, const MxModelMeshPart *part, const MxMatrix *pose,
                        const float *morph_weights);

MxVec3 mxi_deformer_position(const MxiDeformer *deformer, int vertex);

// The joints that move a vertex, each within the part's. The deformer must have both blend elements.
MxiInfluences mxi_deformer_influences(const MxiDeformer *deformer, int vertex);

#endif
