#include "content/strings/table.h"

#include <stdio.h>
#include <string.h>

static bool decode(const MxAssetSource *source, void *data) {
    MxStringTableOptions options = *(const MxStringTableOptions *)source->options;
    options.language[MX_LANGUAGE_CAPACITY - 1] = '\0';
    return mxi_strings_decode(data, source->bytes, source->path, options.language);
}

static void free_data(void *data) {
    mxi_strings_free(data);
}

static bool swap(MxAsset asset, MxAsset fresh) {
    MxStringTable old = *(MxStringTable *)asset.pointer;
    *(MxStringTable *)asset.pointer = *(MxStringTable *)fresh.pointer;
    *(MxStringTable *)fresh.pointer = old;
    return true;
}

const MxAssetType MX_ASSET_STRING_TABLE = {
    .name = "string table",
    .extensions = (const char *const[]){".csv", ".tsv", ".po", ".pot", NULL},
    .options_size = sizeof(MxStringTableOptions),
    .data_size = sizeof(MxStringTable),
    .decode = decode,
    .free_data = free_data,
    .swap = swap,
};

typedef struct Search {
    MxText wanted;
    int fitness;
    char file[MX_LANGUAGE_CAPACITY + sizeof ".po"];
} Search;

static bool consider_file(const char *name, void *user) {
    Search *search = user;
    MxText file = mx_text(mx_path_file_name(name));
    int fitness = mxi_language_fitness((MxText){file.data, file.size - strlen(".po")}, search->wanted);
    if (fitness <= search->fitness || file.size >= sizeof search->file) return true;
    search->fitness = fitness;
    memcpy(search->file, file.data, file.size + 1);
    return true;
}

const MxStringTable *mx_content_load_string_table(MxContentManager *content, const char *name, const char *language) {
    if (!MX_NOT_NULL(content) || !MX_NOT_NULL(name) || !MX_NOT_NULL(language)) return NULL;
    Search search = {.wanted = mx_text(language)};
    if (!mx_content_list_files(content, name, ".po", consider_file, &search)) return NULL;
    if (search.fitness == 0) {
        MxStringTableOptions options = {{0}};
        snprintf(options.language, sizeof options.language, "%s", language);
        return mx_content_load(content, &MX_ASSET_STRING_TABLE, name, &options).pointer;
    }
    char *file = mx_string_format("%s/%s", name, search.file);
    const MxStringTable *table = file ? mx_content_load(content, &MX_ASSET_STRING_TABLE, file, NULL).pointer : NULL;
    mx_free(file);
    return table;
}
