// Runs Assimp, serving it files through the content manager: so they may be in memory, or in another letter case.
#include <manx/core.h>
#include <manx/platform/clock.h>

#include "converter.h"
#include "trial.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

#include <stdatomic.h>
#include <string.h>

enum {
    STEPS = aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_SortByPType |
            aiProcess_GenSmoothNormals | aiProcess_GenUVCoords | aiProcess_TransformUVCoords |
            aiProcess_LimitBoneWeights | aiProcess_SplitByBoneCount,
    CREASE_DEGREES = 60, // where a file has no normals, sharper edges than this stay sharp
};

typedef struct OpenFile {
    struct aiFile file; // first: Assimp hands it back
    MxBytes bytes;
    size_t position;
    char *text; // what `bytes` views, if the file has been converted
} OpenFile;

static size_t read_items(struct aiFile *file, char *to, size_t size, size_t count) {
    OpenFile *open = (OpenFile *)file;
    size_t available = size > 0 ? (open->bytes.size - open->position) / size : 0;
    if (count > available) count = available;
    if (count > 0) memcpy(to, open->bytes.data + open->position, size * count);
    open->position += size * count;
    return count;
}

static size_t tell(struct aiFile *file) {
    return ((OpenFile *)file)->position;
}

static size_t file_size(struct aiFile *file) {
    return ((OpenFile *)file)->bytes.size;
}

// A step backward is a huge offset, which wraps round.
static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    size_t position = offset + (origin == aiOrigin_SET ? 0 : origin == aiOrigin_CUR ? tell(file) : file_size(file));
    if (position > file_size(file)) return aiReturn_FAILURE;
    ((OpenFile *)file)->position = position;
    return aiReturn_SUCCESS;
}

static bool read_beside(const MxAssetSource *source, const char *name, MxBytes *bytes) {
    if (mx_asset_source_read_file(source, name, bytes, NULL)) return true;
    // glTF escapes names as URIs, and OBJ may put them in quotes.
    MxText bare = mxi_import_unquote(mx_text(name));
    char *decoded = mx_string_format("%.*s", MX_TEXT_ARGS(bare));
    if (decoded && bare.data == name) mx_percent_decode(decoded);
    bool ok = decoded && strcmp(decoded, name) != 0 && mx_asset_source_read_file(source, decoded, bytes, NULL);
    mx_free(decoded);
    return ok;
}

// Assimp trips over byte-order marks and UTF-16.
static bool convert_text(OpenFile *open, const char *name) {
    MxText extension = mxi_import_unquote(mx_text(name));
    for (MxText rest; mx_text_split(extension, '.', NULL, &rest);) extension = rest;
    bool is_mtl = mx_text_equals_ignore_case(extension, "mtl");
    bool is_text = mx_text_equals_ignore_case(extension, "obj") || mx_text_equals_ignore_case(extension, "gltf");
    if (!is_mtl && (!is_text || (open->bytes.size > 0 && open->bytes.data[0] < 0x80))) return true;
    char *text = mx_text_decode(open->bytes, name);
    open->text = text && is_mtl ? mxi_import_hide_map_options(text) : text;
    if (is_mtl) mx_free(text);
    if (open->text) open->bytes = mx_bytes(open->text, strlen(open->text));
    return open->text != NULL;
}

static struct aiFile *open_file(struct aiFileIO *files, const char *name, const char *mode) {
    const MxAssetSource *source = (const MxAssetSource *)(void *)files->UserData;
    MxBytes bytes = source->bytes;
    bool is_main = strcmp(name, mx_path_file_name(source->path)) == 0;
    if (mode[0] != 'r' || (!is_main && !read_beside(source, name, &bytes))) return NULL;
    OpenFile *open = mx_alloc(1, sizeof *open);
    if (!open) return NULL;
    open->file = (struct aiFile){.ReadProc = read_items, .TellProc = tell, .FileSizeProc = file_size, .SeekProc = seek};
    open->bytes = bytes;
    if (convert_text(open, name)) return &open->file;
    mx_free(open);
    return NULL;
}

static void close_file(struct aiFileIO *files, struct aiFile *file) {
    (void)files;
    if (file) mx_free(((OpenFile *)file)->text);
    mx_free(file);
}

static const struct aiScene *run_assimp(const MxAssetSource *source) {
    struct aiPropertyStore *properties = aiCreatePropertyStore();
    // One joint is kept back, for vertices that have no weights.
    aiSetImportPropertyInteger(properties, AI_CONFIG_PP_SBBC_MAX_BONES, MX_SKINNED_EFFECT_MAX_BONES - 1);
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    aiSetImportPropertyFloat(properties, AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, CREASE_DEGREES);
    mx_error_clear();
    struct aiFileIO files = {open_file, close_file, (aiUserData)source};
    const struct aiScene *scene =
        aiImportFileExWithProperties(mx_path_file_name(source->path), STEPS, &files, properties);
    aiReleasePropertyStore(properties);
    // Assimp knows only that a file did not open, and not why.
    if (!scene && mx_error()[0]) {
        mx_error_set("%s (%s)", aiGetErrorString(), mx_error());
    } else if (!scene) {
        mx_error_set("%s", aiGetErrorString());
    }
    return scene;
}

static void try_assimp(const MxAssetSource *source) {
    aiReleaseImport(run_assimp(source));
}

// Assimp believes the counts and indices in FBX files.
static bool is_safe_to_read(const MxAssetSource *source) {
    bool is_risky = mx_text_equals_ignore_case(mx_text(mx_path_extension(source->path)), ".fbx") ||
                    mx_model_fbx_version(source->bytes) > 0;
    return !is_risky || mxi_import_survives(try_assimp, source) ||
           mx_error_set("the file is damaged: reading it crashes Assimp, or never ends");
}

// Assimp's C interface keeps its error message in a global, so workers take turns.
const struct aiScene *mxi_import_read_scene(const MxAssetSource *source) {
    static atomic_flag is_busy = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set(&is_busy)) mx_clock_sleep(0.001);
    const struct aiScene *scene = is_safe_to_read(source) ? run_assimp(source) : NULL;
    atomic_flag_clear(&is_busy);
    return scene;
}
