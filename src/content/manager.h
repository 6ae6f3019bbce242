// The content manager's state, shared by the files that each do one of its jobs.
#ifndef MANX_SRC_CONTENT_MANAGER_H
#define MANX_SRC_CONTENT_MANAGER_H

#include <manx/content/content_manager.h>
#include <manx/core/file.h>
#include <manx/core/text.h>
#include <manx/platform/thread.h>

#include "content/cache.h"
#include "content/files/layers.h"
#include "content/record.h"

#include <stdatomic.h>

enum {
    MXI_MAX_CONTENT_WORKERS = 4
};

// A format or an XNB reader that the user has added. The list only grows, at its head, so that workers can walk it with
// no lock.
typedef struct MxiAddition {
    const struct MxiAddition *next;
    char *extension;
    const MxAssetType *type;
    MxAssetDecoder *decode;
    const struct MxXnbTypeReader *xnb_reader;
} MxiAddition;

// Assets waiting for a worker or for the main thread, oldest first.
typedef struct MxiContentQueue {
    MxMutex *mutex; // guards the list, `stopping` and the queued records' states
    MxCondition *changed;
    MxThread *workers[MXI_MAX_CONTENT_WORKERS];
    int worker_count;
    bool stopping;
    MxiRecord *first, *last;
    MxiRecord *unclaimed; // no record before this one still needs decoding
    uint64_t total_bytes, finished_bytes;
    bool has_failure;
    char first_failure[1024];
} MxiContentQueue;

struct MxContentManager {
    MxContentDesc desc;
    MxiFileTree *files; // owned by the manager that has no parent
    const MxiLayer *root;
    struct MxiProject *project; // the newest of its own
    MxiFolderCache folders;
    MxContentManager *parent, *first_child, *next_sibling;
    _Atomic(const MxiAddition *) additions; // used only in the manager that has no parent
    MxiCache cache;
    MxiRecord *loaded;     // newest first, so that an asset comes before those that it refers to
    MxiRecord *next_watch; // where hot reload goes on from
    int depth;             // of loads inside loads
    MxiContentQueue queue;
    char last_failure[1024]; // of a load that the program asked for
    bool must_log_failure;
};

// formats.c

const MxiAddition *mxi_content_additions(const MxContentManager *content);

// Copies `addition` into the list, and takes its extension even on failure.
bool mxi_content_add(MxContentManager *content, MxiAddition addition);

MxAssetDecoder *mxi_content_decoder(const MxContentManager *content, const MxAssetType *type, const char *path);

// Whether the type, or a format that has been added to it, has the extension.
bool mxi_content_reads_extension(const MxContentManager *content, const MxAssetType *type, const char *extension);

// Whether a list such as ".fx .hlsl" has the extension, or other word, in any letter case.
bool mxi_is_extension_among(const char *extension, const char *extensions);

// manager.c

// The record for a name, in whatever state; a new one if this is the first request for its file.
MxiRecord *mxi_content_record(MxContentManager *content, const MxAssetType *type, MxText directory, const char *name,
                              const void *options);

// Creates a decoded record's asset and takes it into the loaded list. On failure it forgets and releases the record.
bool mxi_content_adopt(MxContentManager *content, MxiRecord *record);

// Takes a record that never became an asset out of the cache, and releases it.
void mxi_content_forget(MxContentManager *content, MxiRecord *record);

// queue.c

// Waits until a queued record is decoded, takes it off the queue, and adopts it.
bool mxi_queue_finish_record(MxContentManager *content, MxiRecord *record);

void mxi_queue_update(MxContentManager *content);

// Ends the workers and drops what is queued.
void mxi_queue_stop(MxContentManager *content);

// hot_reload.c

void mxi_hot_reload_update(MxContentManager *content);

#endif
