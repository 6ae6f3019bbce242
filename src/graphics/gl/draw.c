// Vertex attributes, and drawing from them.
#include "graphics/gl/context.h"

// OpenGL takes offsets into buffers as pointers.
static const void *as_pointer(size_t offset) {
    return (const void *)offset; // NOLINT(performance-no-int-to-ptr)
}

static void point_attribute(MxiGpu *gpu, GLuint location, const MxiGpuAttribute *wanted) {
    static const struct {
        GLint size;
        GLenum type;
        GLboolean normalized;
    } FORMATS[] = {
        {1, GL_FLOAT, GL_FALSE}, {2, GL_FLOAT, GL_FALSE},        {3, GL_FLOAT, GL_FALSE},
        {4, GL_FLOAT, GL_FALSE}, {4, GL_UNSIGNED_BYTE, GL_TRUE}, {4, GL_UNSIGNED_BYTE, GL_FALSE},
        {2, GL_SHORT, GL_FALSE}, {4, GL_SHORT, GL_FALSE},        {2, GL_SHORT, GL_TRUE},
        {4, GL_SHORT, GL_TRUE},  {2, GL_HALF_FLOAT, GL_FALSE},   {4, GL_HALF_FLOAT, GL_FALSE},
    };
    MxiGpuAttribute *held = &gpu->attributes[location];
    if (held->buffer != wanted->buffer || held->offset != wanted->offset || held->format != wanted->format ||
        held->stride != wanted->stride) {
        gpu->BindBuffer(GL_ARRAY_BUFFER, wanted->buffer->object);
        gpu->VertexAttribPointer(location, FORMATS[wanted->format].size, FORMATS[wanted->format].type,
                                 FORMATS[wanted->format].normalized, wanted->stride, as_pointer(wanted->offset));
    }
    if (held->instance_frequency != wanted->instance_frequency)
        gpu->VertexAttribDivisor(location, (GLuint)wanted->instance_frequency);
    *held = *wanted;
}

void mxi_gpu_set_attributes(MxiGpu *gpu, const MxiGpuAttribute *attributes) {
    mxi_gl_enter(gpu);
    unsigned enabled = 0;
    for (int i = 0; i < gpu->program->input_count; i++) {
        point_attribute(gpu, gpu->program->input_locations[i], &attributes[i]);
        enabled |= 1u << gpu->program->input_locations[i];
    }
    unsigned changed = enabled ^ gpu->enabled_attributes;
    for (GLuint location = 0; changed >> location; location++)
        if (changed >> location & 1)
            (enabled >> location & 1 ? gpu->EnableVertexAttribArray : gpu->DisableVertexAttribArray)(location);
    gpu->enabled_attributes = enabled;
    gpu->base_vertex = 0;
}

// OpenGL ES 3.0 has no base vertex, so the attributes are moved instead.
static void set_base_vertex(MxiGpu *gpu, int base_vertex) {
    for (GLuint location = 0; gpu->enabled_attributes >> location; location++) {
        MxiGpuAttribute moved = gpu->attributes[location];
        if (!(gpu->enabled_attributes >> location & 1) || moved.instance_frequency) continue;
        moved.offset -= (size_t)gpu->base_vertex * (size_t)moved.stride;
        moved.offset += (size_t)base_vertex * (size_t)moved.stride;
        point_attribute(gpu, location, &moved);
    }
    gpu->base_vertex = base_vertex;
}

static void prepare_for_es(MxiGpu *gpu, const MxiGpuDraw *draw) {
    if (gpu->base_vertex != draw->base_vertex) set_base_vertex(gpu, draw->base_vertex);
    // WebGL refuses a draw to a target for which the shader has no output.
    mxi_gl_set_draw_buffers(gpu, gpu->color_targets & gpu->program->outputs);
    mxi_gl_update_samplings(gpu);
}

void mxi_gpu_draw(MxiGpu *gpu, const MxiGpuDraw *draw) {
    static const GLenum MODES[] = {GL_TRIANGLES, GL_TRIANGLE_STRIP, GL_LINES, GL_LINE_STRIP, GL_POINTS};
    mxi_gl_enter(gpu);
    if (gpu->is_es) prepare_for_es(gpu, draw);
    if (!draw->indices) {
        gpu->DrawArrays(MODES[draw->type], draw->first, draw->count);
        return;
    }
    if (gpu->indices != draw->indices) mxi_gl_bind_indices(gpu, draw->indices);
    bool wide = draw->index_size == MX_INDEX_ELEMENT_SIZE_THIRTY_TWO_BITS;
    GLenum type = wide ? GL_UNSIGNED_INT : GL_UNSIGNED_SHORT;
    const void *start = as_pointer((size_t)draw->first * (wide ? sizeof(uint32_t) : sizeof(uint16_t)));
    if (draw->base_vertex != gpu->base_vertex)
        gpu->DrawElementsInstancedBaseVertex(MODES[draw->type], draw->count, type, start, draw->instance_count,
                                             draw->base_vertex);
    else if (draw->instance_count != 1)
        gpu->DrawElementsInstanced(MODES[draw->type], draw->count, type, start, draw->instance_count);
    else
        gpu->DrawElements(MODES[draw->type], draw->count, type, start);
}

// A browser passes commands to another process by its own rules, and there each call costs.
void mxi_gpu_flush(MxiGpu *gpu) {
    if (!MXI_GL_IS_WEB) gpu->Flush();
}

void mxi_gpu_draw_in_parts(MxiGpu *gpu, const MxiGpuDraw *draw, int part_size) {
    MxiGpuDraw part = *draw;
    for (int left = draw->count; left > 0; left -= part.count, part.first += part.count) {
        part.count = MXI_GL_IS_WEB ? left : mx_min_int(left, part_size);
        mxi_gpu_draw(gpu, &part);
        if (part.count == part_size) mxi_gpu_flush(gpu);
    }
}
