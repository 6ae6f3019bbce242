// manx new: writes the files of tools/templates/project and of one template into a folder.
#include <manx/core.h>
#include <manx/platform/system.h>

#include "tool.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum {
    NAME_CAPACITY = 64,
    MAX_FILES = 32
};

static const struct {
    const char *path;
    const char *bytes;
    size_t size;
} FILES[] = {
#include "templates.inc"
};

static const struct {
    const char *name, *kits, *controls;
} TEMPLATES[] = {
    {"blank", "", "\"WASD moves\""},
    {"fps", " KITS camera collision", "\"WASD walks\" \"Space jumps\" \"The mouse looks and shoots\""},
    {"third-person", " KITS camera collision particles scene", "\"WASD runs\" \"Space jumps\" \"The mouse looks\""},
    {"rpg", " KITS rpg", "\"WASD walks\" \"Space talks and opens\" \"1 to 9 choose an answer\""},
    {"retro", " KITS retro", "\"WASD walks\" \"The mouse turns\" \"E opens doors\""},
};

typedef struct Project {
    char name[NAME_CAPACITY];
    const char *kits, *controls;
    const char *title;
    char *prefix; // where this Manx is
    int count;
    int files[MAX_FILES]; // indices into FILES
    char *paths[MAX_FILES];
} Project;

// The program's name: the folder's, with a dash for each run of characters that CMake or a shell would mind.
static void choose_name(Project *project, const char *folder) {
    const char *plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    size_t length = 0;
    for (const char *next = mx_path_file_name(folder); *next && length + 1 < NAME_CAPACITY; next++) {
        if (strchr(plain, *next))
            project->name[length++] = *next;
        else if (length > 0 && project->name[length - 1] != '-')
            project->name[length++] = '-';
    }
    if (length > 0 && project->name[length - 1] == '-') project->name[--length] = '\0';

    // The folders beside a packed game have these names.
    const char *taken[] = {"", "content", "lib", "licenses"};
    for (int i = 0; i < MX_COUNT_OF(taken); i++)
        if (mx_text_equals_ignore_case(mx_text(project->name), taken[i]))
            snprintf(project->name, NAME_CAPACITY, "game");
}

static bool is_pattern(const char *path) {
    return strcmp(mx_path_extension(path), ".in") == 0;
}

// Chooses the files and their paths, and fails if any is there already.
static bool plan(Project *project, const char *folder, const char *template_name) {
    for (int i = 0; i < MX_COUNT_OF(FILES); i++) {
        MxText owner;
        MxText relative;
        mx_text_split(mx_text(FILES[i].path), '/', &owner, &relative);
        if (!mx_text_equals(owner, "project") && !mx_text_equals(owner, template_name)) continue;
        if (project->count == MAX_FILES) return mx_error_set("manx: the template has too many files");
        if (is_pattern(FILES[i].path)) relative.size -= strlen(".in");

        char *path = mx_string_format("%s/%.*s", folder, MX_TEXT_ARGS(relative));
        if (!path) return false;
        project->files[project->count] = i;
        project->paths[project->count++] = path;
        if (mx_file_exists(path, NULL)) return mx_error_set_at(path, 0, "it exists already, so nothing was written");
    }
    return true;
}

// Writes text that goes between CMake's quotes.
static void write_escaped(const char *text, const char *special, FILE *file) {
    for (const char *next = text; *next; next++) {
        if (strchr(special, *next)) fputc('\\', file);
        fputc(*next, file);
    }
}

// Copies a pattern with its @FIELDS@ filled in.
static void fill(const Project *project, MxText rest, FILE *file) {
    MxText plain;
    MxText field;
    while (mx_text_split(rest, '@', &plain, &rest)) {
        fwrite(plain.data, 1, plain.size, file);
        mx_text_split(rest, '@', &field, &rest);
        if (mx_text_equals(field, "NAME")) fputs(project->name, file);
        if (mx_text_equals(field, "KITS")) fputs(project->kits, file);
        if (mx_text_equals(field, "CONTROLS")) fputs(project->controls, file);
        if (mx_text_equals(field, "TITLE")) write_escaped(project->title, "\\\"$", file);
        if (mx_text_equals(field, "PREFIX")) write_escaped(project->prefix, "\\\"$;", file);
    }
    fwrite(plain.data, 1, plain.size, file);
}

static bool write_file(const Project *project, int index) {
    const char *path = project->paths[index];
    MxText text = {FILES[project->files[index]].bytes, FILES[project->files[index]].size};
    char *parent = mx_string_format("%.*s", (int)(strrchr(path, '/') - path), path);
    bool has_parent = parent && mx_directory_create(parent);
    mx_free(parent);
    if (!has_parent) return false;

    // With "x" this fails rather than replace a file, or follow a link, that the plan did not see.
    FILE *file = fopen(path, "wbx");
    if (!file) return mx_error_set_at(path, 0, "cannot create: %s", strerror(errno));
    if (is_pattern(FILES[project->files[index]].path))
        fill(project, text, file);
    else
        fwrite(text.data, 1, text.size, file);
    bool failed = ferror(file);
    if (fclose(file) == 0 && !failed) return true;
    mx_error_set_at(path, 0, "cannot write: %s", strerror(errno));
    remove(path);
    return false;
}

// A failure takes back the files before it, so that the command can be tried again.
static bool write_files(const Project *project) {
    for (int i = 0; i < project->count; i++) {
        if (write_file(project, i)) continue;
        while (i-- > 0) remove(project->paths[i]);
        return false;
    }
    return true;
}

bool tool_new_project(const char *folder, const char *template_name) {
    Project project = {0};
    if (!template_name) template_name = TEMPLATES[0].name;
    for (int i = 0; i < MX_COUNT_OF(TEMPLATES); i++) {
        if (strcmp(template_name, TEMPLATES[i].name) != 0) continue;
        project.kits = TEMPLATES[i].kits;
        project.controls = TEMPLATES[i].controls;
    }
    if (!project.kits)
        return tool_usage_error("there is no template \"%s\": choose blank, fps, third-person, rpg or retro",
                                template_name);

    char *tool = mx_executable_path();
    char *clean_folder = mx_path_absolute(folder);
    project.prefix = tool ? mx_path_beside(tool, "..") : NULL;
    if (clean_folder) {
        choose_name(&project, clean_folder);
        project.title = mx_path_file_name(clean_folder);
    }
    bool written = project.prefix && clean_folder && plan(&project, folder, template_name) && write_files(&project);
    if (written)
        printf("Wrote %s. In that folder, build and play it with:\n\n"
               "    cmake -B build && cmake --build build && build/bin/%s\n",
               folder, project.name);

    for (int i = 0; i < project.count; i++) mx_free(project.paths[i]);
    mx_free(project.prefix);
    mx_free(clean_folder);
    mx_free(tool);
    return written;
}
