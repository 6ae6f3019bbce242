#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#endif

#include "core/posix.h"

#ifdef _WIN32

#include "core/letter_case.h"

#include <errno.h>
#include <string.h>

enum {
    LONGEST_PLAIN_PATH = MAX_PATH - 13, // Windows leaves room in a folder's path for an 8.3 name
    RENAME_ATTEMPTS = 10,
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE
};

typedef struct WidePath {
    wchar_t text[PATH_MAX + 16];
} WidePath;

struct MxiFolder {
    HANDLE search;
    WIN32_FIND_DATAW found;
    bool has_entry;
    struct dirent entry;
};

static int errno_for(DWORD error) {
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME: return ENOENT;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return ENOSPC;
    case ERROR_DIRECTORY: return ENOTDIR;
    case ERROR_DIR_NOT_EMPTY: return ENOTEMPTY;
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER: return ENAMETOOLONG;
    case ERROR_NO_UNICODE_TRANSLATION: return EILSEQ;
    case ERROR_WRITE_PROTECT: return EROFS;
    case ERROR_NOT_SAME_DEVICE: return EXDEV;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION: return EBUSY;
    case ERROR_ACCESS_DENIED: return EACCES;
    default: return EIO;
    }
}

// POSIX's result for that of a Windows call.
static int status_of(bool succeeded) {
    if (!succeeded) errno = errno_for(GetLastError());
    return succeeded ? 0 : -1;
}

// Makes the path absolute, since only such a path can have the \\?\ prefix that lifts the limit of MAX_PATH.
static bool widen(const char *path, WidePath *wide) {
    WidePath given, full;
    SetLastError(ERROR_PATH_NOT_FOUND);
    if (!*path || !MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given.text, PATH_MAX)) return false;
    DWORD length = GetFullPathNameW(given.text, PATH_MAX, full.text, NULL);
    if (length >= PATH_MAX) SetLastError(ERROR_FILENAME_EXCED_RANGE);
    if (length == 0 || length >= PATH_MAX) return false;

    bool is_remote = full.text[0] == L'\\' && full.text[1] == L'\\';
    bool needs_prefix = length > LONGEST_PLAIN_PATH && !(is_remote && (full.text[2] == L'?' || full.text[2] == L'.'));
    const wchar_t *prefix = !needs_prefix ? L"" : is_remote ? L"\\\\?\\UNC" : L"\\\\?\\";
    size_t skipped = needs_prefix && is_remote ? 1 : 0;
    wmemcpy(wide->text, prefix, wcslen(prefix));
    wmemcpy(wide->text + wcslen(prefix), full.text + skipped, length + 1 - skipped);
    return true;
}

// The reverse, with forward slashes.
static char *narrow(const wchar_t *wide, char *path, size_t capacity) {
    bool is_remote = wcsncmp(wide, L"\\\\?\\UNC\\", 8) == 0;
    wide += is_remote ? 6 : wcsncmp(wide, L"\\\\?\\", 4) == 0 ? 4 : 0;
    if (status_of(WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, (int)capacity, NULL, NULL)) != 0) return NULL;
    if (is_remote) path[0] = '/';
    for (char *slash = path; (slash = strchr(slash, '\\'));) *slash = '/';
    return path;
}

// Opens a file or a folder, to ask about it.
static HANDLE open_to_ask(const char *path, DWORD flags) {
    WidePath wide;
    if (!widen(path, &wide)) return INVALID_HANDLE_VALUE;
    return CreateFileW(wide.text, FILE_READ_ATTRIBUTES, SHARE_ALL, NULL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS | flags, NULL);
}

static int64_t nanoseconds_since_1970(FILETIME time) {
    const uint64_t ticks_before_1970 = 116444736000000000; // of 100 nanoseconds, since 1601
    return (int64_t)((((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) - ticks_before_1970) * 100);
}

static int describe(HANDLE handle, struct stat *status) {
    DWORD type = GetFileType(handle);
    if (type == FILE_TYPE_CHAR || type == FILE_TYPE_PIPE) {
        *status = (struct stat){.st_mode = type == FILE_TYPE_CHAR ? _S_IFCHR : _S_IFIFO};
        return 0;
    }
    BY_HANDLE_FILE_INFORMATION info;
    if (!GetFileInformationByHandle(handle, &info)) return status_of(false);
    *status = (struct stat){
        .st_mode = info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? _S_IFDIR : _S_IFREG,
        .st_dev = info.dwVolumeSerialNumber,
        .st_ino = (uint64_t)info.nFileIndexHigh << 32 | info.nFileIndexLow,
        .st_size = (int64_t)((uint64_t)info.nFileSizeHigh << 32 | info.nFileSizeLow),
        .modified = nanoseconds_since_1970(info.ftLastWriteTime),
    };
    return 0;
}

// Junctions count as links too. The other reparse points, such as a cloud folder's files, are ordinary.
static bool is_link(const char *path) {
    HANDLE handle = open_to_ask(path, FILE_FLAG_OPEN_REPARSE_POINT);
    if (handle == INVALID_HANDLE_VALUE) return false;
    FILE_ATTRIBUTE_TAG_INFO info;
    bool is_known = GetFileInformationByHandleEx(handle, FileAttributeTagInfo, &info, sizeof info);
    CloseHandle(handle);
    return is_known && info.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT && IsReparseTagNameSurrogate(info.ReparseTag);
}

int64_t mxi_time_of_day(void) {
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return nanoseconds_since_1970(now);
}

const char *mxi_getenv(const char *name) {
    static _Thread_local char value[PATH_MAX];
    wchar_t wide_name[MAX_PATH], wide[PATH_MAX];
    if (!MultiByteToWideChar(CP_UTF8, 0, name, -1, wide_name, MAX_PATH)) return NULL;
    DWORD length = GetEnvironmentVariableW(wide_name, wide, PATH_MAX);
    return length > 0 && length < PATH_MAX && WideCharToMultiByte(CP_UTF8, 0, wide, -1, value, sizeof value, NULL, NULL)
               ? value
               : NULL;
}

// A short name, such as PROGRA~1, stays as it is.
static void take_stored_case_of_last_part(const char *path, char *part) {
    WidePath wide;
    WIN32_FIND_DATAW found;
    HANDLE search = widen(path, &wide) ? FindFirstFileW(wide.text, &found) : INVALID_HANDLE_VALUE;
    if (search == INVALID_HANDLE_VALUE) return;
    FindClose(search);
    struct dirent stored;
    if (!narrow(found.cFileName, stored.d_name, sizeof stored.d_name) || strlen(stored.d_name) != strlen(part)) return;
    if (mxi_compare_names(mx_text(stored.d_name), mx_text(part)) == 0) memcpy(part, stored.d_name, strlen(part));
}

char *mxi_take_stored_case(char *path) {
    for (char *part = path ? path + mxi_path_root_length(path) : NULL; part && *part;) {
        char *end = part + strcspn(part, "/\\"), after = *end;
        *end = '\0';
        take_stored_case_of_last_part(path, part);
        *end = after;
        part = after ? end + 1 : end;
    }
    return path;
}

const char *mxi_temporary_directory(void) {
    static _Thread_local char path[3 * (MAX_PATH + 1)];
    wchar_t wide[MAX_PATH + 1];
    DWORD length = GetTempPathW(MAX_PATH + 1, wide);
    if (length == 0 || length > MAX_PATH) return ".";
    wide[length - 1] = L'\0'; // its closing backslash
    return narrow(wide, path, sizeof path) ? path : ".";
}

int mxi_open(const char *path, int flags, ...) {
    WidePath wide;
    if (!widen(path, &wide)) return status_of(false);
    DWORD rights = flags & O_RDWR ? GENERIC_READ | GENERIC_WRITE : flags & O_WRONLY ? GENERIC_WRITE : GENERIC_READ;
    DWORD creation = flags & O_TRUNC ? TRUNCATE_EXISTING : OPEN_EXISTING;
    if (flags & O_CREAT) creation = flags & O_EXCL ? CREATE_NEW : flags & O_TRUNC ? CREATE_ALWAYS : OPEN_ALWAYS;
    HANDLE handle = CreateFileW(wide.text, rights, SHARE_ALL, NULL, creation, FILE_ATTRIBUTE_NORMAL, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        int cause = errno_for(GetLastError());
        struct stat status;
        errno = cause == EACCES && stat(path, &status) == 0 && S_ISDIR(status.st_mode) ? EISDIR : cause;
        return -1;
    }
    int file = _open_osfhandle((intptr_t)handle, flags & O_APPEND);
    if (file < 0) CloseHandle(handle);
    return file;
}

FILE *mxi_fopen(const char *path, const char *mode) {
    int flags = mode[0] == 'r' ? 0 : O_CREAT | (mode[0] == 'a' ? O_APPEND : O_TRUNC) | (strchr(mode, 'x') ? O_EXCL : 0);
    bool is_update = strchr(mode, '+') != NULL;
    int file = mxi_open(path, flags | (is_update ? O_RDWR : mode[0] == 'r' ? O_RDONLY : O_WRONLY));
    if (file < 0) return NULL;
    FILE *stream = _fdopen(file, (const char[]){mode[0], 'b', is_update ? '+' : '\0', '\0'});
    if (!stream) _close(file);
    return stream;
}

int mxi_stat(const char *path, struct stat *status) {
    HANDLE handle = open_to_ask(path, 0);
    if (handle == INVALID_HANDLE_VALUE) return status_of(false);
    int result = describe(handle, status);
    CloseHandle(handle);
    return result;
}

int mxi_lstat(const char *path, struct stat *status) {
    if (!is_link(path)) return stat(path, status);
    *status = (struct stat){.st_mode = MXI_LINK_MODE};
    return 0;
}

int mxi_fstat(int file, struct stat *status) {
    intptr_t handle = _get_osfhandle(file);
    errno = EBADF;
    // A program with no console has -2 for its standard streams.
    return handle == -1 || handle == -2 ? -1 : describe((HANDLE)handle, status); // NOLINT(*-int-to-ptr)
}

int mxi_statvfs(const char *path, struct statvfs *disk) {
    WidePath wide;
    ULARGE_INTEGER available, total;
    if (!widen(path, &wide)) return status_of(false);
    if (wide.text[wcslen(wide.text) - 1] != L'\\') wcscat(wide.text, L"\\"); // which a share's path must end with
    if (!GetDiskFreeSpaceExW(wide.text, &available, &total, NULL)) return status_of(false);
    *disk = (struct statvfs){.f_frsize = 1, .f_blocks = total.QuadPart, .f_bavail = available.QuadPart};
    return 0;
}

int mxi_access(const char *path, int mode) {
    WidePath wide;
    if (!widen(path, &wide)) return status_of(false);
    // Only opening tells what the access control lists allow. FILE_WRITE_DATA on a folder is the right to add a file.
    HANDLE handle = CreateFileW(wide.text, mode & W_OK ? FILE_WRITE_DATA : FILE_READ_ATTRIBUTES, SHARE_ALL, NULL,
                                OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return status_of(handle != INVALID_HANDLE_VALUE && CloseHandle(handle));
}

// Windows refuses to replace a file that is open, as a virus scanner or an indexer keeps a new one for a moment.
int mxi_rename(const char *from, const char *to) {
    WidePath wide_from, wide_to;
    if (!widen(from, &wide_from) || !widen(to, &wide_to)) return status_of(false);
    for (DWORD attempt = 1;; attempt++) {
        if (MoveFileExW(wide_from.text, wide_to.text, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) return 0;
        errno = errno_for(GetLastError());
        if (attempt == RENAME_ATTEMPTS || (errno != EACCES && errno != EBUSY)) return -1;
        Sleep(10 * attempt);
    }
}

int mxi_unlink(const char *path) {
    WidePath wide;
    return status_of(widen(path, &wide) && DeleteFileW(wide.text));
}

int mxi_mkdir(const char *path) {
    WidePath wide;
    return status_of(widen(path, &wide) && CreateDirectoryW(wide.text, NULL));
}

int mxi_rmdir(const char *path) {
    WidePath wide;
    return status_of(widen(path, &wide) && RemoveDirectoryW(wide.text));
}

char *mxi_mkdtemp(char *pattern) {
    const unsigned names = 1U << 24; // six hexadecimal digits
    char *end = pattern + strlen(pattern) - strlen("XXXXXX");
    for (unsigned attempt = 0; attempt < names; attempt++) {
        snprintf(end, sizeof "XXXXXX", "%06x", (unsigned)(GetCurrentProcessId() + attempt) % names);
        if (mxi_mkdir(pattern) == 0) return pattern;
        if (errno != EEXIST) break;
    }
    return NULL;
}

char *mxi_getcwd(char *path, size_t capacity) {
    WidePath wide;
    return status_of(widen(".", &wide)) == 0 ? narrow(wide.text, path, capacity) : NULL;
}

char *mxi_realpath(const char *path, char resolved[PATH_MAX]) {
    WidePath wide;
    if (status_of(widen(path, &wide)) != 0) return NULL;
    // Some drives, such as those in memory, cannot give a final path. They have no links either.
    if (is_link(path)) {
        HANDLE handle = open_to_ask(path, 0);
        if (status_of(handle != INVALID_HANDLE_VALUE) != 0) return NULL;
        DWORD length = GetFinalPathNameByHandleW(handle, wide.text, PATH_MAX, 0);
        CloseHandle(handle);
        errno = length == 0 ? EIO : ENAMETOOLONG;
        if (length == 0 || length >= PATH_MAX) return NULL;
    }
    return narrow(wide.text, resolved, PATH_MAX);
}

MxiFolder *mxi_opendir(const char *path) {
    struct stat status = {0};
    WidePath pattern;
    if (stat(path, &status) != 0 || status_of(widen(path, &pattern)) != 0) return NULL;
    errno = ENOTDIR;
    MxiFolder *folder = S_ISDIR(status.st_mode) ? malloc(sizeof *folder) : NULL;
    if (!folder) return NULL;
    wcscat(pattern.text, pattern.text[wcslen(pattern.text) - 1] == L'\\' ? L"*" : L"\\*");
    folder->search = FindFirstFileW(pattern.text, &folder->found);
    folder->has_entry = folder->search != INVALID_HANDLE_VALUE;
    // An empty drive has no entry at all, not even ".".
    if (status_of(folder->has_entry || GetLastError() == ERROR_FILE_NOT_FOUND) == 0) return folder;
    free(folder);
    return NULL;
}

struct dirent *mxi_readdir(MxiFolder *folder) {
    if (!folder->has_entry) return NULL;
    narrow(folder->found.cFileName, folder->entry.d_name, sizeof folder->entry.d_name);
    folder->has_entry = FindNextFileW(folder->search, &folder->found);
    return &folder->entry;
}

int mxi_closedir(MxiFolder *folder) {
    if (folder->search != INVALID_HANDLE_VALUE) FindClose(folder->search);
    free(folder);
    return 0;
}

typedef int Comparison(const struct dirent **, const struct dirent **);

static int compare_entries(void *comparison, const void *a, const void *b) {
    return (*(Comparison **)comparison)((const struct dirent **)a, (const struct dirent **)b);
}

// The caller releases the results with free, as POSIX has it.
int mxi_scandir(const char *path, struct dirent ***entries, int (*accept)(const struct dirent *), Comparison *compare) {
    DIR *folder = opendir(path);
    if (!folder) return -1;
    struct dirent **list = NULL;
    int count = 0;
    const struct dirent *entry;
    while ((entry = readdir(folder))) {
        if (!accept(entry)) continue;
        struct dirent **longer = realloc(list, ((size_t)count + 1) * sizeof(struct dirent *));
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
    if (count > 1) qsort_s(list, (size_t)count, sizeof(struct dirent *), compare_entries, &compare);
    *entries = list;
    return count;
}

#endif
