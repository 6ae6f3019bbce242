// An unbuilt XACT project, the .xap file: nested blocks of "Name = value;".
#ifndef MANX_KITS_XACT_PROJECT_H
#define MANX_KITS_XACT_PROJECT_H

#include "data.h"

// A value or a block.
typedef struct Node {
    const char *key;
    const char *value; // "" for a block
    int line, child_count;
    struct Node *parent, *first, *last, *next;
} Node;

// The whole file as one block. NULL on failure.
const Node *mxi_xap_parse(MxBytes file, const char *name, MxArena *arena);

// These four take NULL for a block, which has nothing in it. A missing value is "".
const Node *mxi_xap_find(const Node *block, const char *key);
const char *mxi_xap_text(const Node *block, const char *key);
int mxi_xap_count(const Node *block, const char *key);

// The block of this key that has this Name, and its place among those of its key; or NULL. `index` may be NULL.
const Node *mxi_xap_find_named(const Node *block, const char *key, const char *name, int *index);

// The next in its block that has the same key.
const Node *mxi_xap_next(const Node *node);

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define XAP_EACH(it, block, key) for (const Node *it = mxi_xap_find(block, key); it; it = mxi_xap_next(it))

// Whether the settings or bank in this block would be built into a file of this name, folders and extension aside.
bool mxi_xap_builds(const Node *block, const char *name);

// The block with this key that builds such a file or, failing that, has its name. NULL, with an error, if there is
// none.
const Node *mxi_xap_find_bank(const Node *root, const char *key, const char *name, const char *project_name);

// The first failure sets `failed` and mx_error(), so that a reader can check once.
typedef struct Xap {
    const Node *root;
    const char *name;
    MxArena *arena;
    bool failed;
} Xap;

// 0 if it is missing.
float mxi_xap_number(Xap *xap, const Node *block, const char *key);
int mxi_xap_int(Xap *xap, const Node *block, const char *key);

// Reads the "Instance Limit" of a category or a cue.
Limit mxi_xap_limit(Xap *xap, const Node *block);

// As mxi_xap_find_named, for the name that `entry` has under `name_key`. It fails, with an index of 0, if there is
// none.
const Node *mxi_xap_resolve(Xap *xap, const Node *entry, const char *name_key, const Node *block, const char *key,
                            int *index);

// Zeroed items. NULL on failure, and after one.
void *mxi_xap_items(Xap *xap, int count, size_t size);

// What these make points into the nodes. A curve's code is its index.
bool mxi_xap_read_settings(Xap *xap, Settings *settings);
bool mxi_xap_read_sound_bank(Xap *xap, const Node *block, SoundBankData *bank);

#endif
