// The process-wide table behind every graphics handle, so that a handle can be used without naming its device.
#ifndef MANX_SRC_GRAPHICS_RESOURCES_RESOURCE_H
#define MANX_SRC_GRAPHICS_RESOURCES_RESOURCE_H

#include <manx/graphics/device.h>

typedef struct MxiResource MxiResource;

typedef struct MxiResourceType {
    const char *name;                // for errors
    size_t size;                     // of the struct, which starts with an MxiResource
    void (*release)(void *resource); // frees what it holds, even if it was only partly made
} MxiResourceType;

struct MxiResource {
    const MxiResourceType *type;
    MxDevice *device;
    uint64_t id;
    char *name;
    void *tag;
};

// A zeroed resource, which stays at one address. NULL on failure, or if there is no device.
void *mxi_resource_create(const MxiResourceType *type, MxDevice *device);

// NULL is allowed.
void mxi_resource_destroy(void *resource);
void mxi_resource_destroy_all(const MxDevice *device);

// Visits every device of this thread, perhaps more than once. Slow: for error paths.
void mxi_resource_for_each_device(void (*visit)(MxDevice *device));

// NULL, with no error, unless `id` is a live resource of that type.
void *mxi_resource_find(const MxiResourceType *type, uint64_t id);

// As mxi_resource_find, but reports misuse; also if `device` is given and the resource is another's. A caller that
// gives a device has checked the thread; otherwise this does.
void *mxi_resource_use(const MxiResourceType *type, uint64_t id, const MxDevice *device);

// What to call a resource in a message: its name, if it has one.
const char *mxi_resource_label(const MxiResource *resource);

#endif
