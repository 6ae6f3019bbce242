// XNA's GraphicsResource.Name and Tag. `id` is the id in the handle of a texture, render target, vertex or index
// buffer, effect or occlusion query: mx_graphics_resource_set_name(texture.id, "minimap").
#ifndef MANX_GRAPHICS_RESOURCE_H
#define MANX_GRAPHICS_RESOURCE_H

#include <manx/core/api.h>

MX_BEGIN_DECLS

// A name for people, which errors about a texture quote. The setter copies it, and NULL removes it. The getter's string
// lasts until the name changes; it is "" if there is none, or no such resource.
MX_API const char *mx_graphics_resource_name(uint64_t id);
MX_API bool mx_graphics_resource_set_name(uint64_t id, const char *name);

// A pointer of your own, which Manx only keeps; at first NULL. The setters fail if there is no such resource.
MX_API void *mx_graphics_resource_tag(uint64_t id);
MX_API bool mx_graphics_resource_set_tag(uint64_t id, void *tag);

MX_END_DECLS

#endif
