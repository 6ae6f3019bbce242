// The ContentManager: finds assets by name, loads each once, and owns them until it is unloaded.
//
// A name is relative to the root (or absolute), with either slash, in any letter case that only one file fits, and with
// or without its extension. Call these from the main thread, except where a comment says otherwise.
#ifndef MANX_CONTENT_CONTENT_MANAGER_H
#define MANX_CONTENT_CONTENT_MANAGER_H

#include <manx/content/asset_type.h>

MX_BEGIN_DECLS

typedef struct MxDevice MxDevice;

// The largest file that the content manager reads, in bytes.
#define MX_CONTENT_MAX_FILE_SIZE ((size_t)1 << 30)

typedef struct MxContentDesc {
    // Where names start from. A relative one starts from the executable's folder, not the working directory.
    // NULL: content/PROGRAM if that exists, otherwise content. It may be a zip archive, and where a folder is missing
    // the archive with its name and ".zip" stands in for it.
    const char *root_directory;

    // What textures, fonts, effects and models are made on. NULL will do for assets that need no GPU.
    MxDevice *device;

    // XNA's ServiceProvider: gives asset types whatever else they need, by name, or NULL. May be NULL.
    void *(*get_service)(const char *name, void *user);
    void *user;

    // mx_content_update reloads assets whose files have changed.
    bool hot_reload;

    // mx_content_update finishes exactly one queued asset, waiting for it if need be, so that a loading screen lasts
    // the same number of frames in every run.
    bool deterministic;
} MxContentDesc;

// NULL on failure. The root need not exist, and `desc` may be NULL.
MX_API MxContentManager *mx_content_create(const MxContentDesc *desc);

// Another manager with the same settings, root, mounts, formats, readers and added files, and a cache of its own: for
// the assets of one level. The parent's mx_content_update updates it too. Destroying the parent destroys it. NULL on
// failure.
MX_API MxContentManager *mx_content_create_child(MxContentManager *parent);

// Unloads everything and releases the manager; do it before destroying the device. NULL is allowed.
MX_API void mx_content_destroy(MxContentManager *content);

// The root, as an absolute path with forward slashes.
MX_API const char *mx_content_root_directory(const MxContentManager *content);

// Changes the root, as in MxContentDesc. As in XNA, it fails while any asset is loaded or queued.
MX_API bool mx_content_set_root_directory(MxContentManager *content, const char *root_directory);

// The device or a service from the description. NULL, with mx_error() set, if there is none, or if the device belongs
// to another thread.
MX_API MxDevice *mx_content_device(const MxContentManager *content);
MX_API void *mx_content_service(const MxContentManager *content, const char *name);

// Loading

// Loads an asset, or gives the one that is already loaded from the same file with the same type and options (which may
// be NULL). The manager owns it. On failure the asset is invalid; if the file is missing, the error lists the places.
MX_API MxAsset mx_content_load(MxContentManager *content, const MxAssetType *type, const char *name,
                               const void *options);

// As mx_content_load, for a name that is relative to the file at the path `file`, such as a map's tile sheet.
// With "" for `file`, the name is relative to the working directory, as a path from the command line is.
MX_API MxAsset mx_content_load_beside(MxContentManager *content, const MxAssetType *type, const char *file,
                                      const char *name, const void *options);

// Makes a new asset from a file's bytes, which need not outlast the call. The manager owns the asset but does not cache
// it. `name` is for errors, picks a format by its extension, and is where the file's references start from.
MX_API MxAsset mx_content_load_memory(MxContentManager *content, const MxAssetType *type, const char *name,
                                      MxBytes bytes, const void *options);

// Loads a new copy that the caller owns, and releases with mx_asset_destroy. Assets that it refers to are the
// manager's.
MX_API MxAsset mx_content_read_asset(MxContentManager *content, const MxAssetType *type, const char *name,
                                     const void *options);

// Destroys every asset, the newest first, and drops those that are queued.
MX_API void mx_content_unload(MxContentManager *content);

// Files. The first three may be called from any thread.

// The path of the file that a name means, trying `extensions` (ending with NULL; may be NULL) after it. Release it with
// mx_free. NULL, with an error that lists the places, if there is none. The path may lead into an archive, so read it
// with mx_content_read_file or mx_archive_read_path.
MX_API char *mx_content_find_file(const MxContentManager *content, const char *name, const char *const *extensions);

// XNA's OpenStream: reads the file with this name, extension included. Release it with mx_bytes_free.
MX_API bool mx_content_read_file(const MxContentManager *content, const char *name, MxBytes *bytes);

// Calls `visit`, until it returns false, with the name of each file in a folder ("" for the root) that has an extension
// (".tmx"; NULL for any), from every mount. They come in alphabetical order, and names that differ only in letter case
// come once. A missing folder has none.
MX_API bool mx_content_list_files(const MxContentManager *content, const char *folder, const char *extension,
                                  bool (*visit)(const char *name, void *user), void *user);

// Lays a folder or a zip archive, such as a mod, over the root and all earlier mounts, for as long as the manager
// lasts. A relative path starts from the executable's folder. Assets that are loaded already stay as they are.
MX_API bool mx_content_mount(MxContentManager *content, const char *path);

// XNA's ResourceContentManager: makes `bytes` the file with this name and extension, ahead of any on disk. They are not
// copied, and must outlive the manager.
MX_API bool mx_content_add_file(MxContentManager *content, const char *name, MxBytes bytes);

// Teaches a type another extension (".fbx"). `decode` fills the type's data in place of its own decoder.
MX_API bool mx_content_add_format(MxContentManager *content, const MxAssetType *type, const char *extension,
                                  MxAssetDecoder *decode);

// Background loading

// Has an asset read and decoded on a worker thread, and finished by mx_content_update. Get it with the usual load
// function, which waits if it is not ready. Fails if the file is missing. Where there are no threads,
// mx_content_update decodes it too.
MX_API bool mx_content_queue(MxContentManager *content, const MxAssetType *type, const char *name, const void *options);

// Whether any queued asset is unfinished.
MX_API bool mx_content_is_loading(const MxContentManager *content);

// From 0 to 1, by file size: how much is finished of all that has been queued since the queue was last empty.
MX_API float mx_content_progress(const MxContentManager *content);

// Finishes every queued asset now. Fails, with the first one's error, if any has failed since the last call.
MX_API bool mx_content_finish(MxContentManager *content);

// Once a frame: finishes queued assets for a few milliseconds, logging any that fail, and looks at a few files for hot
// reload. It also logs the first load that has failed since the last call. A game does this for its own manager.
MX_API void mx_content_update(MxContentManager *content);

// Hot reload

// Whether mx_content_update watches files.
MX_API bool mx_content_is_hot_reload_enabled(const MxContentManager *content);
MX_API void mx_content_set_hot_reload_enabled(MxContentManager *content, bool enabled);

// Looks at every file now, reloads the changed assets behind their handles, and returns how many it reloaded.
// One that fails to load stays as it was, and the reason is logged.
MX_API int mx_content_reload_changed(MxContentManager *content);

MX_END_DECLS

#endif
