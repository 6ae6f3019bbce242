// Shared libraries that are loaded when first needed, so that a program that never needs one does not link it.
#ifndef MANX_SRC_PLATFORM_LIBRARY_H
#define MANX_SRC_PLATFORM_LIBRARY_H

typedef void MxiAnyFunction(void);

// Loads the library, which then stays loaded, and finds a function in it. NULL, with mx_error() set, on failure.
MxiAnyFunction *mxi_library_function(const char *file_name, const char *function_name);

#endif
