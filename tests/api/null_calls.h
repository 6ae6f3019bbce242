// What test_null.c shares with the calls that null_calls.py writes.
#ifndef MANX_TESTS_API_NULL_CALLS_H
#define MANX_TESTS_API_NULL_CALLS_H

#include <stdint.h>

typedef struct NullCall {
    const char *function;
    int place; // of the argument that is NULL, from 1; 0 when they are all zero
    void (*call)(void);
} NullCall;

extern const NullCall NULL_CALLS[];
extern const int NULL_CALL_COUNT;

// The other arguments, by the name of their type.
void *null_test_object(const char *type);
uint64_t null_test_handle(const char *type);

#endif
