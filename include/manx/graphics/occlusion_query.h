// Counts the pixels that pass the depth and stencil tests. HiDef only.
#ifndef MANX_GRAPHICS_OCCLUSION_QUERY_H
#define MANX_GRAPHICS_OCCLUSION_QUERY_H

#include <manx/graphics/device.h>

MX_BEGIN_DECLS

typedef struct MxOcclusionQuery {
    uint64_t id;
} MxOcclusionQuery;

// A query, which lasts until it or its device is destroyed. A null handle on failure.
MX_API MxOcclusionQuery mx_occlusion_query_create(MxDevice *device);

// Destroys a query. A null or stale handle is allowed.
MX_API void mx_occlusion_query_destroy(MxOcclusionQuery query);

// Whether the handle refers to a query that still exists.
MX_API bool mx_occlusion_query_is_valid(MxOcclusionQuery query);

// Count the draws between them. A device counts for one query at a time.
MX_API bool mx_occlusion_query_begin(MxOcclusionQuery query);
MX_API bool mx_occlusion_query_end(MxOcclusionQuery query);

// Whether the count can be had without waiting.
MX_API bool mx_occlusion_query_is_complete(MxOcclusionQuery query);

// The count, in samples if the target is multisampled; it waits if it must. -1 unless the query has ended.
// OpenGL ES and WebGL cannot count, so there it fails with -1 unless no pixel passed.
MX_API int mx_occlusion_query_pixel_count(MxOcclusionQuery query);

// Whether the count is above 0, which every driver can tell. It waits if it must, but a browser cannot: there both
// calls fail until the query is complete, which is never before the next frame. False on failure.
MX_API bool mx_occlusion_query_any_passed(MxOcclusionQuery query);

MX_END_DECLS

#endif
