// Paths as they are written in content files: either slash, and not always the right letter case.
#ifndef MANX_CORE_PATH_H
#define MANX_CORE_PATH_H

#include <manx/core/text.h>

MX_BEGIN_DECLS

// The part after the last slash of either kind. Points into `path`.
MX_API const char *mx_path_file_name(const char *path);

// The file name's extension, with its dot, or "" if there is none. Points into `path`.
MX_API const char *mx_path_extension(const char *path);

// `path` inside `directory`, or `path` alone if it is absolute, with forward slashes and with "." and ".." worked out
// where they can be. "C:\" and "\\server\share" are absolute too, and NULL is an empty `directory`. Release it with
// mx_free. NULL on failure.
MX_API char *mx_path_join(const char *directory, const char *path);

// As mx_path_join, for a path that is relative to the file that names it.
MX_API char *mx_path_beside(const char *file, const char *path);

// As mx_path_join, inside the working directory: for a file named on the command line, or one to open later.
MX_API char *mx_path_absolute(const char *path);

// The path of the file or folder that `path` names: itself if it exists, or else the only one that differs from it in
// letter case alone. Release it with mx_free. NULL if there is none or more than one.
MX_API char *mx_path_find(const char *path);

MX_END_DECLS

#endif
