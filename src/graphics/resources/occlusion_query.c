#include <manx/core/error.h>
#include <manx/graphics/occlusion_query.h>

#include "graphics/device/device.h"
#include "graphics/resources/resource.h"

typedef struct Query {
    MxiResource resource;
    MxiGpuQuery *object;
    bool has_ended;
} Query;

static void release(void *resource) {
    Query *query = resource;
    MxDevice *device = query->resource.device;
    if (device->active_query == query->resource.id) mx_occlusion_query_end((MxOcclusionQuery){query->resource.id});
    mxi_gpu_query_destroy(device->gpu, query->object);
}

static const MxiResourceType QUERY = {"occlusion query", sizeof(Query), release};

MxOcclusionQuery mx_occlusion_query_create(MxDevice *device) {
    if (device && !mxi_device_check_reach(device, true, "has no occlusion queries")) return (MxOcclusionQuery){0};
    Query *query = mxi_resource_create(&QUERY, device);
    if (!query) return (MxOcclusionQuery){0};
    query->object = mxi_gpu_query_create(query->resource.device->gpu);
    if (query->object) return (MxOcclusionQuery){query->resource.id};
    mxi_resource_destroy(query);
    return (MxOcclusionQuery){0};
}

void mx_occlusion_query_destroy(MxOcclusionQuery query) {
    mxi_resource_destroy(mxi_resource_find(&QUERY, query.id));
}

bool mx_occlusion_query_is_valid(MxOcclusionQuery query) {
    return mxi_resource_find(&QUERY, query.id) != NULL;
}

bool mx_occlusion_query_begin(MxOcclusionQuery query) {
    Query *found = mxi_resource_use(&QUERY, query.id, NULL);
    if (!found) return false;
    MxDevice *device = found->resource.device;
    if (device->active_query) return mx_error_misuse("an occlusion query cannot begin until the last one has ended");
    device->active_query = query.id;
    found->has_ended = false;
    mxi_gpu_query_begin(device->gpu, found->object);
    return true;
}

bool mx_occlusion_query_end(MxOcclusionQuery query) {
    Query *found = mxi_resource_use(&QUERY, query.id, NULL);
    if (!found) return false;
    MxDevice *device = found->resource.device;
    if (device->active_query != query.id) return mx_error_misuse("an occlusion query must begin before it ends");
    device->active_query = 0;
    found->has_ended = true;
    mxi_gpu_query_end(device->gpu);
    return true;
}

bool mx_occlusion_query_is_complete(MxOcclusionQuery query) {
    const Query *found = mxi_resource_use(&QUERY, query.id, NULL);
    return found && found->has_ended && mxi_gpu_query_is_complete(found->resource.device->gpu, found->object);
}

// -1 on failure.
static int result_of(const Query *query) {
    if (!query) return -1;
    const MxDevice *device = query->resource.device;
    if (!query->has_ended) {
        mx_error_misuse("an occlusion query has no count until it has begun and ended");
        return -1;
    }
    if (!device->capabilities->waits_for_queries && !mxi_gpu_query_is_complete(device->gpu, query->object)) {
        mx_error_misuse("%s cannot wait for an occlusion query; ask once it is complete",
                        device->capabilities->api_name);
        return -1;
    }
    uint32_t count = mxi_gpu_query_result(device->gpu, query->object);
    return count > INT32_MAX ? INT32_MAX : (int)count;
}

int mx_occlusion_query_pixel_count(MxOcclusionQuery query) {
    const Query *found = mxi_resource_use(&QUERY, query.id, NULL);
    int count = result_of(found);
    if (count <= 0 || found->resource.device->capabilities->counts_samples) return count;
    mx_error_misuse("%s cannot count the pixels of an occlusion query; use mx_occlusion_query_any_passed",
                    found->resource.device->capabilities->api_name);
    return -1;
}

bool mx_occlusion_query_any_passed(MxOcclusionQuery query) {
    return result_of(mxi_resource_use(&QUERY, query.id, NULL)) > 0;
}
