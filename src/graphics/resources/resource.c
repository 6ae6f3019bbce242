#include "graphics/resources/resource.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/core/pool.h>
#include <manx/graphics/resource.h>

#include "graphics/device/device.h"

typedef struct Entry {
    MxiResource *resource;
} Entry;

static MxPool table = {.item_size = sizeof(Entry)};

void *mxi_resource_create(const MxiResourceType *type, MxDevice *device) {
    if (!device) {
        mx_error_misuse("cannot create the %s without a graphics device", type->name);
        return NULL;
    }
    if (!mxi_device_check_thread(device)) return NULL;
    MxiResource *resource = mx_alloc(1, type->size);
    Entry *entry = resource ? mx_pool_add(&table, &resource->id) : NULL;
    if (!entry) {
        if (table.count == 0) mx_pool_free(&table);
        mx_free(resource);
        return NULL;
    }
    resource->type = type;
    resource->device = device;
    entry->resource = resource;
    return resource;
}

void mxi_resource_destroy(void *resource) {
    const MxiResource *header = resource;
    if (!header || !mxi_device_check_thread(header->device)) return;
    header->type->release(resource);
    ((Entry *)mx_pool_get(&table, header->id))->resource = NULL;
    mx_pool_remove(&table, header->id);
    if (table.count == 0) mx_pool_free(&table);
    mx_free(header->name);
    mx_free(resource);
}

void mxi_resource_destroy_all(const MxDevice *device) {
    for (int i = 0; i < table.slot_count; i++) {
        const Entry *entry = mx_pool_at(&table, i, NULL);
        if (entry && entry->resource->device == device) mxi_resource_destroy(entry->resource);
    }
}

void mxi_resource_for_each_device(void (*visit)(MxDevice *device)) {
    for (int i = 0; i < table.slot_count; i++) {
        const Entry *entry = mx_pool_at(&table, i, NULL);
        if (entry && entry->resource->device->thread == &mxi_this_thread) visit(entry->resource->device);
    }
}

// Each draw comes here several times, so this reads the pool's items itself. A free slot's has no resource.
void *mxi_resource_find(const MxiResourceType *type, uint64_t id) {
    int index = mx_pool_index(id);
    MxiResource *resource = index < table.slot_count ? ((const Entry *)table.items)[index].resource : NULL;
    return resource && resource->id == id && resource->type == type ? resource : NULL;
}

MX_NOINLINE static void *refuse(const MxiResourceType *type, uint64_t id) {
    if (mxi_resource_find(type, id))
        mx_error_misuse("the %s belongs to another graphics device", type->name);
    else if (id == 0)
        mx_error_misuse("the %s handle is null: it was never created, or creating it failed", type->name);
    else
        mx_error_misuse("the %s has been destroyed, and its handle can no longer be used", type->name);
    return NULL;
}

void *mxi_resource_use(const MxiResourceType *type, uint64_t id, const MxDevice *device) {
    MxiResource *resource = mxi_resource_find(type, id);
    if (!resource || (device && resource->device != device)) return refuse(type, id);
    return device || mxi_device_check_thread(resource->device) ? resource : NULL;
}

const char *mxi_resource_label(const MxiResource *resource) {
    return resource->name ? resource->name : "an unnamed one";
}

const char *mx_graphics_resource_name(uint64_t id) {
    const Entry *entry = mx_pool_get(&table, id);
    return entry && entry->resource->name ? entry->resource->name : "";
}

void *mx_graphics_resource_tag(uint64_t id) {
    const Entry *entry = mx_pool_get(&table, id);
    return entry ? entry->resource->tag : NULL;
}

static MxiResource *use_any(uint64_t id) {
    const Entry *entry = mx_pool_get(&table, id);
    if (!entry) mx_error_misuse("the graphics resource has been destroyed, or its handle is null");
    return entry && mxi_device_check_thread(entry->resource->device) ? entry->resource : NULL;
}

bool mx_graphics_resource_set_name(uint64_t id, const char *name) {
    MxiResource *resource = use_any(id);
    char *copy = resource && name ? mx_string_copy(name) : NULL;
    if (!resource || (name && !copy)) return false;
    mx_free(resource->name);
    resource->name = copy;
    return true;
}

bool mx_graphics_resource_set_tag(uint64_t id, void *tag) {
    MxiResource *resource = use_any(id);
    if (resource) resource->tag = tag;
    return resource != NULL;
}
