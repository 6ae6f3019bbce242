// Memory that feeds a custom effect's uniform block, so that many effects can share values that are uploaded once.
#ifndef MANX_GRAPHICS_UNIFORM_BUFFER_H
#define MANX_GRAPHICS_UNIFORM_BUFFER_H

#include <manx/graphics/buffer.h>
#include <manx/graphics/effect.h>

MX_BEGIN_DECLS

typedef struct MxUniformBuffer {
    uint64_t id;
} MxUniformBuffer;

// What every driver allows: the bytes in a buffer, and the blocks in an effect.
#define MX_MAX_UNIFORM_BUFFER_SIZE 16384
#define MX_MAX_UNIFORM_BLOCKS 12

// The bytes are laid out by GLSL's std140 rules. A struct of only MxVec4 and MxMatrix, and arrays of them, already is.
typedef struct MxUniformBufferDesc {
    size_t size;
    const void *data; // copied; NULL for zeros
} MxUniformBufferDesc;

// A buffer, which lasts until it or its device is destroyed. A null handle on failure.
MX_API MxUniformBuffer mx_uniform_buffer_create(MxDevice *device, const MxUniformBufferDesc *desc);

// Destroys a buffer. A null or stale handle is allowed.
MX_API void mx_uniform_buffer_destroy(MxUniformBuffer buffer);

// Whether the handle refers to a buffer that still exists, and its size in bytes; zero for an invalid handle.
MX_API bool mx_uniform_buffer_is_valid(MxUniformBuffer buffer);
MX_API size_t mx_uniform_buffer_size(MxUniformBuffer buffer);

// Writes `size` bytes at `offset`, which must fit. The draws that follow see them, with no need to apply the effect
// again.
MX_API bool mx_uniform_buffer_set_data(MxUniformBuffer buffer, size_t offset, const void *data, size_t size,
                                       MxSetDataOptions options);

// The buffer that feeds the block of that name, from the next apply; at first a null handle. A draw fails if a block
// that it uses has no buffer, or one that is smaller than the block.
MX_API bool mx_effect_parameter_set_uniform_buffer(MxEffect effect, const char *name, MxUniformBuffer value);
MX_API MxUniformBuffer mx_effect_parameter_get_uniform_buffer(MxEffect effect, const char *name);

MX_END_DECLS

#endif
