/* The heap and the sort are in freestanding.rs, under names that no other library's C can clash with. */
#pragma once
#include <stddef.h>

#define calloc cprs_libc_calloc
#define free cprs_libc_free
#define qsort cprs_libc_qsort
#define realloc cprs_libc_realloc

void *calloc(size_t count, size_t size);
void free(void *block);
void qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));
void *realloc(void *block, size_t size);

#define abort() __builtin_trap()
#define alloca(size) __builtin_alloca(size)
