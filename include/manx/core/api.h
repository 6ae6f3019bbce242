// The version, and the macros that every public header uses.
#ifndef MANX_CORE_API_H
#define MANX_CORE_API_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MX_VERSION_MAJOR 0
#define MX_VERSION_MINOR 2
#define MX_VERSION_PATCH 0

// A program is compiled the same way for the static libraries and for the DLLs: MinGW's linker imports data by itself,
// which, unlike dllimport, leaves an address such as &MX_ASSET_TEXTURE a constant.
#if defined(_WIN32) && defined(MXI_BUILDING_DLL)
#define MX_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define MX_API __attribute__((visibility("default")))
#else
#define MX_API
#endif

#if defined(__MINGW32__) && !defined(__clang__)
#define MX_PRINTF(format_index, first_argument) __attribute__((format(gnu_printf, format_index, first_argument)))
#elif defined(__GNUC__)
#define MX_PRINTF(format_index, first_argument) __attribute__((format(printf, format_index, first_argument)))
#else
#define MX_PRINTF(format_index, first_argument)
#endif

// Marks a function that only failing paths call, so that the compiler keeps those paths out of the way.
#ifdef __GNUC__
#define MX_COLD __attribute__((cold))
#else
#define MX_COLD
#endif

// Keeps a function's code out of its callers.
#if defined(__GNUC__)
#define MX_NOINLINE __attribute__((noinline))
#elif defined(_MSC_VER)
#define MX_NOINLINE __declspec(noinline)
#else
#define MX_NOINLINE
#endif

// MX_LITERAL(MxVec2){1, 2} is a value of that type in both C and C++.
#ifdef __cplusplus
#define MX_BEGIN_DECLS extern "C" {
#define MX_END_DECLS }
#define MX_LITERAL(type) type
#else
#define MX_BEGIN_DECLS
#define MX_END_DECLS
#define MX_LITERAL(type) (type)
#endif

// The number of elements in an array (not a pointer), as an int like every count in the API.
#define MX_COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

MX_BEGIN_DECLS

// The version of the library that is running, as "major.minor.patch". The macros above are the headers' version.
MX_API const char *mx_version(void);

MX_END_DECLS

#endif
