// XNA's .contentproj files: MSBuild projects with a <Compile> item for each asset.
#include <manx/content/xml_tree.h>
#include <manx/core/error.h>
#include <manx/core/log.h>

#include "content/project/project.h"

#include <string.h>

static const char PARAMETER_PREFIX[] = "ProcessorParameters_";

// MSBuild writes its special characters, brackets among them, as %28. The text is the tree's own copy, and only
// shrinks.
static MxText unescape(MxText text) {
    char *start = (char *)text.data, *to = start;
    if (text.size == 0 || !memchr(text.data, '%', text.size)) return text;
    for (size_t i = 0; i < text.size; i++) {
        int high = text.data[i] == '%' && i + 2 < text.size ? mx_hex_digit_value(text.data[i + 1]) : -1;
        int low = high > 0 ? mx_hex_digit_value(text.data[i + 2]) : -1;
        *to++ = low < 0 ? text.data[i] : (char)(high * 16 + low);
        if (low >= 0) i += 2;
    }
    return (MxText){start, (size_t)(to - start)};
}

static MxText metadata(const MxXmlElement *item, const char *name) {
    const MxXmlElement *child = mx_xml_child(item, name);
    return mx_text_trim(mx_text(child ? child->text : mx_xml_attribute(item, name)));
}

static bool read_parameters(const MxXmlElement *element, MxiItemText *item) {
    const size_t prefix = sizeof PARAMETER_PREFIX - 1;
    for (const MxXmlElement *child = element->first_child; child; child = child->next_sibling) {
        if (strncmp(child->name, PARAMETER_PREFIX, prefix) != 0) continue;
        if (!mxi_item_set_parameter(item, mx_text(child->name + prefix), unescape(mx_text(child->text)))) return false;
    }
    return true;
}

// A name is the folder that the item appears in, and then its <Name>.
static bool set_name(MxiItemText *item, MxText link, MxText name, MxArena *arena) {
    MxText place = link.size > 0 ? link : item->file, folder = mxi_item_folder(place);
    item->name = item->is_copied ? place : mxi_item_stem(place);
    if (item->is_copied || name.size == 0) return true;
    char *joined = mx_arena_alloc(arena, folder.size + name.size, 1);
    if (!joined) return false;
    memcpy(joined, folder.data, folder.size);
    memcpy(joined + folder.size, name.data, name.size);
    item->name = (MxText){joined, folder.size + name.size};
    return true;
}

static bool read_item(MxiProject *project, const MxXmlElement *element, MxArena *arena) {
    MxText copy = metadata(element, "CopyToOutputDirectory");
    bool is_built = strcmp(element->name, "Compile") == 0;
    const char *include = mx_xml_attribute(element, "Include");
    if (!include || (!is_built && (copy.size == 0 || mx_text_equals_ignore_case(copy, "Never")))) return true;
    if (strpbrk(include, "*?;") || strstr(include, "$(") || strstr(include, "@(")) {
        mx_log(MX_LOG_LEVEL_WARNING, "%s:%d: \"%s\" is left out: wildcards, lists and properties are not expanded",
               project->view.path, element->line, include);
        return true;
    }
    MxiItemText item = {.project = project->view.path,
                        .line = element->line,
                        .file = unescape(mx_text_trim(mx_text(include))),
                        .is_copied = !is_built,
                        .importer = metadata(element, "Importer"),
                        .processor = metadata(element, "Processor")};
    return set_name(&item, unescape(metadata(element, "Link")), unescape(metadata(element, "Name")), arena) &&
           read_parameters(element, &item) && mxi_project_add_item(project, &item);
}

// Groups may be inside <Choose> and <When>. Conditions are taken as true, so every configuration's assets have names.
static bool read_groups(MxiProject *project, const MxXmlElement *parent, MxArena *arena) {
    bool is_group = strcmp(parent->name, "ItemGroup") == 0;
    for (const MxXmlElement *child = parent->first_child; child; child = child->next_sibling) {
        if (strcmp(child->name, "Target") == 0) continue;
        if (!(is_group ? read_item(project, child, arena) : read_groups(project, child, arena))) return false;
    }
    return true;
}

bool mxi_project_read_contentproj(MxiProject *project, MxBytes file) {
    MxArena arena = {0};
    const MxXmlElement *root = mx_xml_read_tree(file, project->view.path, &arena);
    bool ok =
        root && (strcmp(root->name, "Project") == 0
                     ? read_groups(project, root, &arena)
                     : mx_error_set_at(project->view.path, root->line,
                                       "<%s> is not how a content project begins: expected <Project>", root->name));
    mx_arena_free(&arena);
    return ok;
}
