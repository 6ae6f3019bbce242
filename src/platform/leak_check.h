// Keeps LeakSanitizer's reports, in any program that is built with it, free of the graphics driver's own memory.
#ifndef MANX_SRC_PLATFORM_LEAK_CHECK_H
#define MANX_SRC_PLATFORM_LEAK_CHECK_H

// Once a driver is unloaded, what its globals pointed to looks leaked, and from a module that no suppression can name.
// So under LeakSanitizer, and only then, this keeps every library that is loaded now until the program ends.
void mxi_keep_libraries_for_leak_check(void);

#endif
