// What every model decoder ends with.
#include <manx/content/model_asset.h>
#include <manx/core/error.h>

#include "graphics/model/model.h"

void mx_model_data_free(MxModelData *data) {
    if (!data) return;
    mx_xnb_destroy(data->xnb);
    mx_arena_free(&data->arena);
    mx_arena_free(&data->bulk_arena);
    *data = (MxModelData){0};
}

bool mx_model_data_finish(MxModelData *data) {
    return MX_NOT_NULL(data) && mx_model_desc_validate(&data->desc) && mxi_model_desc_measure(&data->desc);
}
