// The formats and XNB readers that a program adds, and which decoder a file gets.
#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>

#include "content/manager.h"

static MxContentManager *eldest(const MxContentManager *content) {
    while (content->parent) content = content->parent;
    return (MxContentManager *)content;
}

const MxiAddition *mxi_content_additions(const MxContentManager *content) {
    return atomic_load(&eldest(content)->additions);
}

bool mxi_content_add(MxContentManager *content, MxiAddition addition) {
    MxiAddition *copy = mx_alloc(1, sizeof *copy);
    if (!copy) {
        mx_free(addition.extension);
        return false;
    }
    *copy = addition;
    copy->next = mxi_content_additions(content);
    atomic_store(&eldest(content)->additions, copy);
    return true;
}

static const MxiAddition *added_format(const MxContentManager *content, const MxAssetType *type,
                                       const char *extension) {
    for (const MxiAddition *added = mxi_content_additions(content); added; added = added->next) {
        if (added->type == type && mx_text_equals_ignore_case(mx_text(extension), added->extension)) return added;
    }
    return NULL;
}

bool mx_content_add_format(MxContentManager *content, const MxAssetType *type, const char *extension,
                           MxAssetDecoder *decode) {
    if (!content || !type || !decode || !extension || extension[0] != '.') {
        return mx_error_misuse("mx_content_add_format: needs a type, a decoder and an extension such as \".fbx\"");
    }
    const MxiAddition *earlier = added_format(content, type, extension);
    if (earlier && earlier->decode == decode) return true;
    char *copy = mx_string_copy(extension);
    return copy && mxi_content_add(content, (MxiAddition){.extension = copy, .type = type, .decode = decode});
}

MxAssetDecoder *mxi_content_decoder(const MxContentManager *content, const MxAssetType *type, const char *path) {
    const MxiAddition *added = added_format(content, type, mx_path_extension(path));
    return added ? added->decode : type->decode;
}

bool mxi_content_reads_extension(const MxContentManager *content, const MxAssetType *type, const char *extension) {
    for (const char *const *own = type->extensions; own && *own; own++) {
        if (mx_text_equals_ignore_case(mx_text(extension), *own)) return true;
    }
    return added_format(content, type, extension) != NULL;
}

bool mxi_is_extension_among(const char *extension, const char *extensions) {
    for (MxText rest = mx_text(extensions), word; mx_text_next_word(&rest, &word);) {
        if (mx_text_equals_ignore_case(word, extension)) return true;
    }
    return false;
}
