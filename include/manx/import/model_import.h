// OBJ and FBX 7 models, through Assimp. Link manx::import.
// The framework's own readers take X, FBX 6, any FBX file that is loaded as XNA's pipeline would, and glTF unless it is
// version 1.0, or requires Draco or a kind of material or texture that the reader lacks.
#ifndef MANX_IMPORT_MODEL_IMPORT_H
#define MANX_IMPORT_MODEL_IMPORT_H

#include <manx/content/model_asset.h>

MX_BEGIN_DECLS

// The extensions that it adds, ending with NULL.
MX_API extern const char *const MX_IMPORT_EXTENSIONS[];

// Lets mx_content_load_model load those files with this manager. Calling it again does nothing.
MX_API bool mx_import_register(MxContentManager *content);

// The decoder that it registers: `data` is an MxModelData. For other formats that Assimp reads, give it to
// mx_content_add_format yourself.
MX_API bool mx_import_decode_model(const MxAssetSource *source, void *data);

// The same, with options, which may be NULL.
MX_API bool mx_import_decode_model_with(const MxAssetSource *source, const MxModelOptions *options, MxModelData *data);

MX_END_DECLS

#endif
