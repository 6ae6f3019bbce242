#include "core/posix.h"

#ifdef _WIN32

#include <errno.h>
#include <string.h>
#include <windows.h>

static int fail_as_windows_did(void) {
    DWORD error = GetLastError();
    if (error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND)
        errno = ENOENT;
    else
        errno = error == ERROR_DISK_FULL ? ENOSPC : EACCES;
    return -1;
}

static char *with_forward_slashes(char *path) {
    for (char *slash = path; slash && (slash = strchr(slash, '\\'));) *slash = '/';
    return path;
}

const char *mxi_temporary_directory(void) {
    static _Thread_local char path[MAX_PATH + 1];
    DWORD length = GetTempPathA(sizeof path, path);
    if (length == 0 || length > MAX_PATH) return ".";
    path[length - 1] = '\0'; // its closing backslash
    return with_forward_slashes(path);
}

int mxi_windows_statvfs(const char *path, struct statvfs *disk) {
    ULARGE_INTEGER available;
    ULARGE_INTEGER total;
    if (!GetDiskFreeSpaceExA(path, &available, &total, NULL)) return fail_as_windows_did();
    *disk = (struct statvfs){.f_frsize = 1, .f_blocks = total.QuadPart, .f_bavail = available.QuadPart};
    return 0;
}

// Junctions count as links too. The other reparse points, such as a cloud folder's files, are ordinary.
int mxi_windows_lstat(const char *path, struct stat *status) {
    WIN32_FIND_DATAA found;
    HANDLE search = FindFirstFileA(path, &found);
    if (search == INVALID_HANDLE_VALUE) return stat(path, status);
    FindClose(search);
    if (!(found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) || !IsReparseTagNameSurrogate(found.dwReserved0))
        return stat(path, status);
    *status = (struct stat){.st_mode = MXI_WINDOWS_LINK_MODE};
    return 0;
}

int mxi_windows_rename(const char *from, const char *to) {
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) ? 0 : fail_as_windows_did();
}

char *mxi_windows_getcwd(char *path, size_t capacity) {
    return with_forward_slashes(_getcwd(path, (int)capacity));
}

char *mxi_windows_mkdtemp(char *pattern) {
    const unsigned names = 1U << 24; // six hexadecimal digits
    char *end = pattern + strlen(pattern) - strlen("XXXXXX");
    for (unsigned attempt = 0; attempt < names; attempt++) {
        snprintf(end, sizeof "XXXXXX", "%06x", (unsigned)(GetCurrentProcessId() + attempt) % names);
        if (_mkdir(pattern) == 0) return pattern;
        if (errno != EEXIST) break;
    }
    return NULL;
}

typedef int Comparison(const struct dirent **, const struct dirent **);

static int compare_entries(void *comparison, const void *a, const void *b) {
    return (*(Comparison **)comparison)((const struct dirent **)a, (const struct dirent **)b);
}

// The caller releases the results with free, as POSIX has it.
int mxi_windows_scandir(const char *path, struct dirent ***entries, int (*accept)(const struct dirent *),
                        Comparison *compare) {
    DIR *folder = opendir(path);
    if (!folder) return -1;
    struct dirent **list = NULL;
    int count = 0;
    const struct dirent *entry;
    while ((entry = readdir(folder))) {
        if (!accept(entry)) continue;
        struct dirent **longer = realloc(list, ((size_t)count + 1) * sizeof *list);
        if (!longer) break;
        list = longer;
        if (!(list[count] = malloc(sizeof *entry))) break;
        *list[count++] = *entry;
    }
    closedir(folder);
    if (entry) {
        while (count > 0) free(list[--count]);
        free(list);
        errno = ENOMEM;
        return -1;
    }
    if (count > 1) qsort_s(list, (size_t)count, sizeof *list, compare_entries, &compare);
    *entries = list;
    return count;
}

#endif
