/* Macros and by-value results of Chipmunk's, in a form that Rust can call. */
#include "cprs.h"

void *cprs_allocate(size_t bytes) {
    void *memory = cpcalloc(1, bytes ? bytes : 1);
    if (!memory) abort();
    return memory;
}

void *cprs_resize(void *memory, size_t count, size_t size) {
    if (count > SIZE_MAX / size) abort();
    memory = cprealloc(memory, count ? count * size : 1);
    if (!memory) abort();
    return memory;
}

void cprs_free(void *memory) { cpfree(memory); }

/* Points past the count are never set, and Rust must not read them. */
static void copy_points(const cpContactPointSet *from, cpContactPointSet *to) {
    to->count = from->count;
    to->normal = from->normal;
    for (int i = 0; i < from->count; i++) to->points[i] = from->points[i];
}

void cprs_arbiter_points(const cpArbiter *arbiter, cpContactPointSet *result) {
    cpContactPointSet set = cpArbiterGetContactPointSet(arbiter);
    copy_points(&set, result);
}

void cprs_shapes_collide(const cpShape *a, const cpShape *b, cpContactPointSet *result) {
    cpContactPointSet set = cpShapesCollide(a, b);
    copy_points(&set, result);
}
