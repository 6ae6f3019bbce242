// manx pack: builds Manx for a platform, then the project against it. cmake/ManxPack.cmake has the target that zips it.
#include <manx/core.h>
#include <manx/platform/system.h>

#include "tool.h"

#include <stdio.h>
#include <string.h>

// What each target needs on the path, with Debian's name for the package. A NULL target means every one.
static const struct {
    const char *target, *program, *package;
} NEEDS[] = {
    {"linux", "gcc", "gcc"},
    {"linux", "g++", "g++"},
    {"windows", "x86_64-w64-mingw32-gcc", "gcc-mingw-w64-x86-64-win32"},
    {"windows", "x86_64-w64-mingw32-g++", "g++-mingw-w64-x86-64-win32"},
    {"web", "emcc", "emscripten"},
    {NULL, "bash", "bash"},
    {NULL, "cmake", "cmake"},
    {NULL, "ninja", "ninja-build"},
    {NULL, "pkg-config", "pkgconf"},
    {NULL, "patch", "patch"},
    {NULL, "xz", "xz-utils"},
    {NULL, "bzip2", "bzip2"},
};

typedef struct Pack {
    const char *folder, *target; // as they were typed
    char *project, *lists;       // the folder's absolute path, and its CMakeLists.txt
    char *build;                 // the build tree, which holds the next three
    char *settings, *cache, *has_games;
    char *script;
    char *translator; // an option for CMake that names this tool
} Pack;

static bool find_paths(Pack *pack) {
    char *tool = mx_executable_path();
    pack->script = tool ? mx_path_beside(tool, "../share/manx/scripts/cross/build-manx.sh") : NULL;
    pack->translator = tool ? mx_string_format("-DMANX_TRANSLATOR=%s", tool) : NULL;
    mx_free(tool);
    pack->project = pack->script && pack->translator ? mx_path_absolute(pack->folder) : NULL;
    pack->build = pack->project ? mx_string_format("%s/build/dist-%s", pack->project, pack->target) : NULL;
    if (!pack->build) return false;
    pack->lists = mx_path_join(pack->project, "CMakeLists.txt");
    pack->settings = mx_path_join(pack->build, "settings.cmake");
    pack->cache = mx_path_join(pack->build, "CMakeCache.txt");
    pack->has_games = mx_path_join(pack->build, "has-games");
    return pack->lists && pack->settings && pack->cache && pack->has_games;
}

static void free_paths(Pack *pack) {
    char *paths[] = {pack->project, pack->lists,     pack->build,  pack->settings,
                     pack->cache,   pack->has_games, pack->script, pack->translator};
    for (int i = 0; i < MX_COUNT_OF(paths); i++) mx_free(paths[i]);
}

static bool check_project(const Pack *pack) {
    if (!mx_file_exists(pack->folder, NULL)) return mx_error_set_at(pack->folder, 0, "there is no such folder");
    if (!mx_file_exists(pack->lists, NULL))
        return mx_error_set_at(pack->folder, 0, "there is no CMakeLists.txt in it; manx new starts a project");
    if (strpbrk(pack->project, "#;<>|\"\n"))
        return mx_error_set_at(pack->folder, 0, "CMake cannot build in a path with # ; < > | \" or a line break");
    return true;
}

static void append_word(char *list, size_t capacity, const char *separator, const char *word) {
    size_t length = strlen(list);
    snprintf(list + length, capacity - length, "%s%s", length > 0 ? separator : "", word);
}

// Names all that is missing at once, so that one installation is enough.
static bool check_tools(const Pack *pack) {
    char programs[256] = "", packages[256] = "";
    for (int i = 0; i < MX_COUNT_OF(NEEDS); i++) {
        if ((NEEDS[i].target && strcmp(NEEDS[i].target, pack->target) != 0) || tool_has_program(NEEDS[i].program))
            continue;
        append_word(programs, sizeof programs, ", ", NEEDS[i].program);
        append_word(packages, sizeof packages, " ", NEEDS[i].package);
    }
    if (*programs) {
        return mx_error_set("manx: packing for %s needs %s on the PATH. On Debian or Ubuntu: sudo apt-get install %s",
                            pack->target, programs, packages);
    }
    return mx_file_exists(pack->script, NULL) ||
           mx_error_set_at(pack->script, 0, "this file is missing; manx pack needs the whole of an installed Manx");
}

// Runs a program, whose own messages say what went wrong before `failure` sums them up.
static bool run_step(const Pack *pack, const char *title, const char *const *arguments, const char *failure) {
    printf("%s for %s\n", title, pack->target);
    fflush(stdout);
    int status;
    return tool_run_program(arguments, &status) &&
           (status == 0 || mx_error_set_at(pack->folder, 0, "%s for %s; the reason is above", failure, pack->target));
}

static bool build(const Pack *pack) {
    const char *prepare[] = {"bash", pack->script, pack->target, pack->project, pack->settings, NULL};
    const char *configure[] = {"cmake", "-GNinja",   "--log-level=WARNING", "-C", pack->settings, "-S", pack->project,
                               "-B",    pack->build, pack->translator,      NULL};
    const char *compile[] = {"cmake", "--build", pack->build, "--target", "manx-release", NULL};

    // The project, or Manx, may have moved since the last time. What was compiled is kept if it has not.
    remove(pack->cache);
    remove(pack->has_games);
    if (!mx_directory_create(pack->build) ||
        !run_step(pack, "Step 1 of 3: preparing Manx", prepare, "Manx could not be prepared") ||
        !run_step(pack, "Step 2 of 3: configuring the project", configure, "the project could not be configured"))
        return false;
    if (!mx_file_exists(pack->has_games, NULL))
        return mx_error_set_at(pack->lists, 0, "there is no game to pack: call manx_add_game or manx_pack_game");
    return run_step(pack, "Step 3 of 3: building and packing", compile, "the project could not be built");
}

bool tool_pack(const char *folder, const char *target) {
    Pack pack = {.folder = folder, .target = target};
    bool ok = find_paths(&pack) && check_project(&pack) && check_tools(&pack) && build(&pack);
    free_paths(&pack);
    return ok;
}
