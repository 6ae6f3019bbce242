// Memory that the support functions hand to tests, all released when the program ends.
#ifndef MANX_TESTS_SUPPORT_KEEP_H
#define MANX_TESTS_SUPPORT_KEEP_H

void *test_keep(void *object, void (*release)(void *object));

#endif
