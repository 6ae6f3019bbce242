#include "graphics/gl/context.h"

#include <manx/core/memory.h>

struct MxiGpuQuery {
    GLuint object;
};

static GLenum target(const MxiGpu *gpu) {
    return gpu->is_es ? GL_ANY_SAMPLES_PASSED : GL_SAMPLES_PASSED;
}

MxiGpuQuery *mxi_gpu_query_create(MxiGpu *gpu) {
    MxiGpuQuery *query = mx_alloc(1, sizeof *query);
    mxi_gl_enter(gpu);
    if (query) gpu->GenQueries(1, &query->object);
    return query;
}

void mxi_gpu_query_destroy(MxiGpu *gpu, MxiGpuQuery *query) {
    if (!query) return;
    mxi_gl_enter(gpu);
    gpu->DeleteQueries(1, &query->object);
    mx_free(query);
}

void mxi_gpu_query_begin(MxiGpu *gpu, const MxiGpuQuery *query) {
    mxi_gl_enter(gpu);
    gpu->BeginQuery(target(gpu), query->object);
}

void mxi_gpu_query_end(MxiGpu *gpu) {
    mxi_gl_enter(gpu);
    gpu->EndQuery(target(gpu));
}

static GLuint ask(MxiGpu *gpu, const MxiGpuQuery *query, GLenum question) {
    mxi_gl_enter(gpu);
    GLuint answer = 0;
    gpu->GetQueryObjectuiv(query->object, question, &answer);
    return answer;
}

bool mxi_gpu_query_is_complete(MxiGpu *gpu, const MxiGpuQuery *query) {
    return ask(gpu, query, GL_QUERY_RESULT_AVAILABLE) != 0;
}

uint32_t mxi_gpu_query_result(MxiGpu *gpu, const MxiGpuQuery *query) {
    return ask(gpu, query, GL_QUERY_RESULT);
}
