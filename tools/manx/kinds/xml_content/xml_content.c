// XNA's XML content. What its elements mean is known only to the game's own types, so this gives its outline.
#include <manx/content/xml.h>
#include <manx/content/xml_content.h>
#include <manx/core.h>

#include "kind.h"

#include <string.h>

// Returning false ends the reading at the first element.
static bool look_at_root(const char *element, const char *const *attributes, int line, void *is_content) {
    *(bool *)is_content = strcmp(element, "XnaContent") == 0;
    return false;
}

static bool recognise(const ToolInput *input) {
    bool is_content = false;
    if (tool_has_extension(input, ".xml"))
        mx_xml_read(input->bytes, input->path, &(MxXmlHandlers){.start = look_at_root, .user = &is_content});
    return is_content;
}

static int count_descendants(const MxXmlElement *element) {
    int count = element->child_count;
    for (const MxXmlElement *child = element->first_child; child; child = child->next_sibling)
        count += count_descendants(child);
    return count;
}

static bool inspect(const ToolInput *input, MxJsonWriter *json) {
    MxArena arena = {0};
    MxXmlContent content;
    bool ok = mx_xml_content_read(input->bytes, input->path, &arena, &content);
    if (ok) {
        mx_json_write_string(json, "kind", "xml_content");
        mx_json_write_string(json, "type", content.type);
        mx_json_begin_array(json, "members");
        for (const MxXmlElement *member = content.asset->first_child; member; member = member->next_sibling)
            mx_json_write_string(json, NULL, member->name);
        mx_json_end(json);
        mx_json_write_int(json, "elements", count_descendants(content.asset));
        mx_json_write_int(json, "shared_resources", content.resources.count);
        mx_json_write_int(json, "external_references", content.external_references.count);
    }
    mx_arena_free(&arena);
    return ok;
}

static bool find_referred_file(const ToolInput *input, const MxXmlElement *reference, MxArena *arena) {
    const char *name = mx_arena_copy_text(arena, mx_text_trim(mx_text(reference->text)));
    char *path = name ? mx_path_beside(input->path, name) : NULL;
    char *found = path ? mx_content_find_file(input->content, path, NULL) : NULL;
    bool is_found = found != NULL;
    mx_free(path);
    mx_free(found);
    return is_found || mx_error_set_at(input->path, reference->line, "%s", mx_error());
}

static bool check(const ToolInput *input) {
    MxArena arena = {0};
    MxXmlContent content;
    bool ok = mx_xml_content_read(input->bytes, input->path, &arena, &content);
    for (int i = 0; ok && i < content.external_references.count; i++)
        ok = find_referred_file(input, content.external_references.elements[i], &arena);
    mx_arena_free(&arena);
    return ok;
}

const ToolKind tool_kind_xml_content = {
    .formats = "XML content: XNA's <XnaContent> files",
    .recognise = recognise,
    .inspect = inspect,
    .check = check,
};
