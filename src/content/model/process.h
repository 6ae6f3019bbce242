// The steps of mx_model_data_process. The data is valid before each and after it.
#ifndef MANX_SRC_CONTENT_MODEL_PROCESS_H
#define MANX_SRC_CONTENT_MODEL_PROCESS_H

#include <manx/content/model_asset.h>

// Puts a writable copy of an array in the data's arena in its place, since a decoder may point at anything. `array` is
// the address of its pointer. Gives the copy, or NULL.
void *mxi_model_data_own(MxModelData *data, void *array, int count, size_t size);

// Where vertices and keys must be.
MxArena *mxi_model_data_bulk_arena(MxModelData *data);

bool mxi_model_has_authored_surfaces(const MxModelDesc *desc);

// Each needs the description's meshes, parts and lists of buffers, and the vertices, to be writable.
bool mxi_model_data_transform(MxModelData *data, MxMatrix rotation, float scale);
bool mxi_model_data_add_tangents(MxModelData *data, bool is_xna);

#endif
