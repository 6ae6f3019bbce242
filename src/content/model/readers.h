// The XNB readers for what a model's parts share.
#ifndef MANX_SRC_CONTENT_MODEL_READERS_H
#define MANX_SRC_CONTENT_MODEL_READERS_H

#include <manx/content/model_asset.h>

#include "content/xnb/xnb.h"

// Each value begins with this: its place + 1 in the model's description, once a part has used it.
typedef int MxiPlace;

typedef struct MxiXnbVertexBuffer {
    MxiPlace place;
    MxVertexBufferDesc desc;
    MxVertexDeclaration declaration;
} MxiXnbVertexBuffer;

typedef struct MxiXnbIndexBuffer {
    MxiPlace place;
    MxIndexBufferDesc desc;
} MxiXnbIndexBuffer;

typedef struct MxiXnbEffect {
    MxiPlace place;
    MxModelMaterial material;
    const char *textures[2];
} MxiXnbEffect;

enum {
    MXI_STOCK_EFFECT_COUNT = 5
};

extern const MxXnbTypeReader MXI_XNB_VERTEX_BUFFER, MXI_XNB_INDEX_BUFFER, MXI_XNB_STOCK_EFFECTS[MXI_STOCK_EFFECT_COUNT];

#endif
