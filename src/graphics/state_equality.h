// Comparing states, so that setting one to the value that it has goes no further.
#ifndef MANX_SRC_GRAPHICS_STATE_EQUALITY_H
#define MANX_SRC_GRAPHICS_STATE_EQUALITY_H

#include <manx/graphics/states.h>

#include <stddef.h>
#include <string.h>

// For a size that is a small multiple of 4. Compilers call the C library for a memcmp of such a size.
static inline bool mxi_same_words(const void *a, const void *b, size_t size) {
    uint32_t differences = 0;
    for (size_t at = 0; at < size; at += sizeof differences) {
        uint32_t first, second;
        memcpy(&first, (const char *)a + at, sizeof first);
        memcpy(&second, (const char *)b + at, sizeof second);
        differences |= first ^ second;
    }
    return differences == 0;
}

static inline bool mxi_same_blend(const MxBlendState *a, const MxBlendState *b) {
    return mxi_same_words(a, b, sizeof *a);
}

static inline bool mxi_same_depth_stencil(const MxDepthStencilState *a, const MxDepthStencilState *b) {
    return mxi_same_words(a, b, sizeof *a);
}

static inline bool mxi_same_sampler(const MxSamplerState *a, const MxSamplerState *b) {
    return mxi_same_words(a, b, sizeof *a);
}

// This one ends in padding.
static inline bool mxi_same_rasterizer(const MxRasterizerState *a, const MxRasterizerState *b) {
    return mxi_same_words(a, b, offsetof(MxRasterizerState, scissor_test_enable)) &&
           a->scissor_test_enable == b->scissor_test_enable && a->multi_sample_anti_alias == b->multi_sample_anti_alias;
}

#endif
