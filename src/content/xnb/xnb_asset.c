// Any XNB file as an asset of plain data.
#include <manx/content/content_manager.h>
#include <manx/content/font_data.h>
#include <manx/content/image.h>

#include "content/xnb/xnb.h"

typedef struct XnbAsset {
    MxXnbObject root; // first, since MxAsset.pointer is documented as pointing to it
    MxXnb *xnb;
} XnbAsset;

static bool decode(const MxAssetSource *source, void *data) {
    static const MxXnbTypeReader *const readers[] = {&MX_XNB_TEXTURE_2D, &MX_XNB_TEXTURE_3D, &MX_XNB_TEXTURE_CUBE,
                                                     &MX_XNB_SPRITE_FONT, NULL};
    XnbAsset *asset = data;
    asset->xnb = mxi_xnb_decode_copy(
        source->bytes, &(MxXnbDesc){.name = source->path, .readers = readers, .content = source->content});
    asset->root = mx_xnb_root(asset->xnb);
    return asset->xnb != NULL;
}

static void free_data(void *data) {
    XnbAsset *asset = data;
    mx_xnb_destroy(asset->xnb);
}

const MxAssetType MX_ASSET_XNB = {
    .name = "XNB file",
    .extensions = (const char *const[]){".xnb", NULL},
    .data_size = sizeof(XnbAsset),
    .decode = decode,
    .free_data = free_data,
};

const void *mx_content_load_xnb(MxContentManager *content, const char *name, const MxXnbTypeReader *type) {
    if (!mx_content_add_xnb_reader(content, type)) return NULL;
    const MxXnbObject *root = mx_content_load(content, &MX_ASSET_XNB, name, NULL).pointer;
    if (!root) return NULL;
    if (root->type == type) return root->value;
    mxi_xnb_refuse_root(name, mxi_xnb_reader_name(root->type), type);
    return NULL;
}
