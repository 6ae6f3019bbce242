#include <manx/core/api.h>

#define DIGITS(number) #number
#define DOTTED(major, minor, patch) DIGITS(major) "." DIGITS(minor) "." DIGITS(patch)

const char *mx_version(void) {
    return DOTTED(MX_VERSION_MAJOR, MX_VERSION_MINOR, MX_VERSION_PATCH);
}
