// One line of a math file: reading its inputs, writing its outputs, and the macros that bind a name to a function.
#ifndef XNA_MATH_CASE_H
#define XNA_MATH_CASE_H

#include <manx/core.h>
#include <manx/math.h>

#define MAX_LIST_LENGTH 4096

typedef struct Case {
    MxText operation;
    MxText inputs; // what has not been read yet
    char *outputs;
    int output_length, output_capacity;
    bool has_failed; // with mx_error() set; reads then give 0
} Case;

// Each runs the case if it knows the operation, and returns whether it did.
bool run_algebra(Case *c);
bool run_geometry(Case *c);
bool run_color(Case *c);
bool run_curve(Case *c);

// Whether the case is of this operation.
bool case_is(const Case *c, const char *operation);

// Takes the word "none" if it is the next input.
bool read_none(Case *c);

uint64_t read_unsigned(Case *c, uint64_t max);

// These take the size in bytes of a value that is made only of floats, or only of ints.
void read_floats(Case *c, void *value, size_t size);
void read_ints(Case *c, void *value, size_t size);
void write_floats(Case *c, const void *value, size_t size);
void write_ints(Case *c, const void *value, size_t size);

void write_word(Case *c, const char *word);
void write_unsigned(Case *c, uint64_t value);

// Defines XnaName, read_Name and write_Name for a type that is all floats or all ints.
#define PLAIN_TYPE(Name, Type, parts)                           \
    typedef Type Xna##Name;                                     \
    static inline Xna##Name read_##Name(Case *c) {              \
        Xna##Name value;                                        \
        read_##parts(c, &value, sizeof value);                  \
        return value;                                           \
    }                                                           \
    static inline void write_##Name(Case *c, Xna##Name value) { \
        write_##parts(c, &value, sizeof value);                 \
    }

PLAIN_TYPE(Float, float, floats)
PLAIN_TYPE(Int, int, ints)
PLAIN_TYPE(Vector2, MxVec2, floats)
PLAIN_TYPE(Vector3, MxVec3, floats)
PLAIN_TYPE(Vector4, MxVec4, floats)
PLAIN_TYPE(Quaternion, MxQuat, floats)
PLAIN_TYPE(Matrix, MxMatrix, floats)
PLAIN_TYPE(Plane, MxPlane, floats)
PLAIN_TYPE(Ray, MxRay, floats)
PLAIN_TYPE(Box, MxBoundingBox, floats)
PLAIN_TYPE(Sphere, MxBoundingSphere, floats)
PLAIN_TYPE(Point, MxPoint, ints)
PLAIN_TYPE(Rectangle, MxRect, ints)

// In a function with a Case *c: if the case is `name`, runs the statements and returns true.
#define ON(name, ...)       \
    if (case_is(c, name)) { \
        __VA_ARGS__;        \
        return true;        \
    }

// Inputs are read by statements, because C leaves the order of a call's arguments open.
#define READ1(A) Xna##A a1 = read_##A(c)
#define READ2(A, B) \
    READ1(A);       \
    Xna##B a2 = read_##B(c)
#define READ3(A, B, C) \
    READ2(A, B);       \
    Xna##C a3 = read_##C(c)
#define READ4(A, B, C, D) \
    READ3(A, B, C);       \
    Xna##D a4 = read_##D(c)
#define READ5(A, B, C, D, E) \
    READ4(A, B, C, D);       \
    Xna##E a5 = read_##E(c)

// OPn(name, result type, function, n argument types)
#define OP0(name, Result, value) ON(name, write_##Result(c, value))
#define OP1(name, Result, call, ...) ON(name, READ1(__VA_ARGS__); write_##Result(c, call(a1)))
#define OP2(name, Result, call, ...) ON(name, READ2(__VA_ARGS__); write_##Result(c, call(a1, a2)))
#define OP3(name, Result, call, ...) ON(name, READ3(__VA_ARGS__); write_##Result(c, call(a1, a2, a3)))
#define OP4(name, Result, call, ...) ON(name, READ4(__VA_ARGS__); write_##Result(c, call(a1, a2, a3, a4)))
#define OP5(name, Result, call, ...) ON(name, READ5(__VA_ARGS__); write_##Result(c, call(a1, a2, a3, a4, a5)))

#endif
