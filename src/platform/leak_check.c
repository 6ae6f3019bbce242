#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for dlinfo

#include "platform/leak_check.h"

#include <stdlib.h>

#ifdef __GLIBC__
#include <dlfcn.h>
#include <link.h>

void mxi_keep_libraries_for_leak_check(void) {
    if (!dlsym(RTLD_DEFAULT, "__lsan_do_leak_check")) return;
    struct link_map *library = NULL;
    dlinfo(dlopen(NULL, RTLD_LAZY), RTLD_DI_LINKMAP, &library);
    for (; library; library = library->l_next) dlopen(library->l_name, RTLD_LAZY | RTLD_NOLOAD);
}
#else
void mxi_keep_libraries_for_leak_check(void) {}
#endif
