// Models from glTF, GLB, FBX, X and XNB files. The import kit adds OBJ.
#ifndef MANX_CONTENT_MODEL_ASSET_H
#define MANX_CONTENT_MODEL_ASSET_H

#include <manx/content/content_manager.h>
#include <manx/content/texture_asset.h>
#include <manx/content/xnb.h>
#include <manx/core/arena.h>
#include <manx/graphics/model_desc.h>

MX_BEGIN_DECLS

// What XNA's ModelProcessor offers at build time. Zeroed: the model as its file has it. An XNB is built already, and
// ignores them.
typedef struct MxModelOptions {
    bool xna_pipeline; // give it the axes, units and bones that XNA's importers and ModelProcessor would
    float scale;       // 0 for 1
    MxVec3 rotation;   // degrees about each axis, applied as in XNA: Z, then X, then Y
    bool swap_winding_order;
    bool generate_tangents;
    bool premultiply_vertex_colors;
    MxEffectKind default_effect; // for materials that name no effect file; 0 leaves the choice to the file's reader

    // Added to what the file asks for each of its textures: `mipmaps`, `straight_alpha`, the resizing and the key.
    MxTextureOptions textures;
} MxModelOptions;

// Its options are MxModelOptions, MxAsset.pointer is an MxModel, and its data, for mx_content_add_format, is an
// MxModelData.
MX_API extern const MxAssetType MX_ASSET_MODEL;

// A model that the manager owns, with its textures. Everyone who loads it shares its bones and effects. A manager with
// no device gives one as from mx_model_create_without_device. NULL on failure.
MX_API MxModel *mx_content_load_model(MxContentManager *content, const char *name);

// The same, with options, which may be NULL.
MX_API MxModel *mx_content_load_model_with(MxContentManager *content, const char *name, const MxModelOptions *options);

// Where one of a material's textures comes from.
typedef struct MxModelTextureSource {
    const char *name; // relative to the model's file; NULL for no texture
    MxBytes file;     // if it is not empty, the image is this rather than a file on disk
    MxTextureOptions options;
    bool is_optional; // if it cannot be loaded, log a warning and go on without it
} MxModelTextureSource;

// A value that a material has by name: numbers or a texture.
typedef struct MxModelParameterSource {
    const char *name;
    const double *numbers; // a matrix's go by rows
    int number_count;
    MxModelTextureSource texture;
} MxModelParameterSource;

// What a material has beyond a stock effect's values.
typedef struct MxModelMaterialSource {
    const char *effect;      // a custom effect's file, relative to the model's; NULL for none
    bool is_effect_optional; // if it cannot be loaded, log a warning and use the stock effect

    // Each is set on the custom effect, if that has such a parameter. The textures also become the parts' named ones.
    const MxModelParameterSource *parameters;
    int parameter_count;
} MxModelMaterialSource;

// A decoded model, which needs no device.
typedef struct MxModelData {
    MxModelDesc desc;               // its materials have no textures yet
    MxModelTextureSource *textures; // two for each material
    MxArena arena;                  // for the decoder's arrays
    MxXnb *xnb;                     // the file, if that is what it came from

    // MX_MODEL_MAP_KIND_COUNT for each material, for its surface's maps. May be NULL.
    MxModelTextureSource *map_textures;

    // After a failure: the extension that a glTF file requires and the reader lacks, or "glTF 1.0"; otherwise NULL.
    const char *unsupported;

    // If it is not empty, it holds all the vertices, keys and keys' tangents, which mx_model_data_finish has accepted.
    // The model takes it over instead of copying them.
    MxArena bulk_arena;

    MxModelMaterialSource *material_sources; // one for each material; may be NULL
    bool is_processed;                       // by mx_model_data_process
} MxModelData;

// Decodes a glTF 2.0 or GLB file, and validates it. `data` is a zeroed MxModelData. Release it with
// mx_model_data_free, even after a failure. For a file that names no others, a source with a path and bytes will do.
MX_API bool mx_model_data_decode_gltf(const MxAssetSource *source, void *data);

// Decode an X file (text, binary or compressed) or an FBX 6 or 7 file (ASCII or binary) in the same way, and apply the
// options, which may be NULL.
MX_API bool mx_model_data_decode_x(const MxAssetSource *file, const MxModelOptions *options, MxModelData *data);
MX_API bool mx_model_data_decode_fbx(const MxAssetSource *file, const MxModelOptions *options, MxModelData *data);

// The version that an FBX file's header gives, such as 6100 or 7400; 0 for any other file.
// Advanced: for decoders.
MX_API int mx_model_fbx_version(MxBytes file);

// Applies options, which may be NULL, to a decoded model, unless it is an XNB's or has had them. `xna_pipeline` is the
// decoder's business. `path` is for errors. The content manager calls it, whatever the format.
// Advanced: for tools that decode with no manager.
MX_API bool mx_model_data_process(MxModelData *data, const char *path, const MxModelOptions *options);

// Merges the vertices whose bytes are equal, in place, and fills `places` with where each has gone.
// Advanced: for decoders.
MX_API bool mx_model_weld_vertices(MxVertexBufferDesc *buffer, uint32_t *places);

// Validates the description, and then works out each mesh's bounding sphere.
// Advanced: for decoders.
MX_API bool mx_model_data_finish(MxModelData *data);

// Decodes an XNB model, and validates it. `content` supplies readers for its tags and may be NULL. Release the data
// with mx_model_data_free, even after a failure.
MX_API bool mx_model_data_decode_xnb(MxBytes file, const char *name, const MxContentManager *content,
                                     MxModelData *data);

// Decodes a MagicaVoxel file, with Y up and a unit to a voxel. Release the data even after a failure.
MX_API bool mx_model_data_decode_vox(MxBytes file, const char *name, MxModelData *data);

// Releases the data and zeroes it.
MX_API void mx_model_data_free(MxModelData *data);

// The reader to give mx_xnb_holds. To decode a model, use mx_model_data_decode_xnb.
MX_API extern const MxXnbTypeReader MX_XNB_MODEL;

MX_END_DECLS

#endif
