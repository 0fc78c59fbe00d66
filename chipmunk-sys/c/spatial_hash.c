/* Compiled in place of upstream's file, to keep its work bounded and let a copy fill its cells. */
#include "bounds.h"
#include "cpSpaceHash.c"

/* The farthest cell that an int can number, with a margin for rounding. */
#define MAX_CELL (INT32_MAX - 16.0)

/* The box under which a shape is hashed. A far or huge one would send the hash over billions of cells. */
cpBB cprs_hash_box(void *object) {
    const cpShape *shape = object;
    const cpSpaceHash *hash = (cpSpaceHash *)shape->space->staticShapes;
    cpFloat cell = hash->celldim, edge = MAX_CELL * cell;
    cpBB bb = shape->bb;
    bool is_small = bb.r - bb.l < 512 * cell && bb.t - bb.b < 512 * cell && bb.l <= bb.r && bb.b <= bb.t;
    if (is_small && bb.l > -edge && bb.b > -edge && bb.r < edge && bb.t < edge) return bb;

    /* It is upside down, and so has no cells. */
    if (has_overflowed(bb)) return (cpBB){cell, cell, -cell, -cell};

    bb = (cpBB){cpfclamp(bb.l, -edge, edge), cpfclamp(bb.b, -edge, edge), cpfclamp(bb.r, -edge, edge),
                cpfclamp(bb.t, -edge, edge)};
    cpFloat columns = floor(bb.r / cell) - floor(bb.l / cell) + 1, rows = floor(bb.t / cell) - floor(bb.b / cell) + 1;
    if (cpfmax(columns, 1) * cpfmax(rows, 1) <= cpfmax(32.0 * hash->numcells, 1 << 20)) return bb;
    /* So large a shape lands in every slot. A row as long as the table does too, since that is a prime. */
    return (cpBB){cell / 2, cell / 2, hash->numcells * cell - cell / 2, cell / 2};
}

/* Removal leaves a shape's entries in their slots, and upstream drops them only where a moving shape
 * passes. This drops those under a shape that is about to be hashed, and counts its cells. */
size_t cprs_hash_sweep_under(cpSpaceHash *hash, cpShape *shape) {
    cpBB bb = cprs_hash_box(shape);
    size_t cells = 0;
    for (int x = floor_int(bb.l / hash->celldim); x <= floor_int(bb.r / hash->celldim); x++) {
        for (int y = floor_int(bb.b / hash->celldim); y <= floor_int(bb.t / hash->celldim); y++, cells++) {
            remove_orphaned_handles(hash, &hash->table[hash_func(x, y, hash->numcells)]);
        }
    }
    return cells;
}

void cprs_hash_sweep(cpSpaceHash *hash) {
    for (int slot = 0; slot < hash->numcells; slot++) remove_orphaned_handles(hash, &hash->table[slot]);
}

static void forget_visit(void *handle, void *unused) { ((cpHandle *)handle)->stamp = 0; }

/* A query skips the handles that bear its stamp, so stamps must never come round again. */
void cprs_hash_restart_stamps(cpSpaceHash *hash) {
    cpHashSetEach(hash->handleSet, forget_visit, NULL);
    hash->stamp = 1;
}

cpHandle *cprs_hash_new_handle(cpSpaceHash *hash, void *shape) {
    return handleSetTrans(shape, hash);
}

void cprs_hash_prepend(cpSpaceHash *hash, size_t slot, cpHandle *handle) {
    cpSpaceHashBin *bin = getEmptyBin(hash);
    *bin = (cpSpaceHashBin){handle, hash->table[slot]};
    hash->table[slot] = bin;
    cpHandleRetain(handle);
}

static void release(void *handle, void *pool) { cpHandleRelease(handle, pool); }

/* Returns all bins and handles to their pools. The set of handles must be reset next. */
void cprs_hash_clear(cpSpaceHash *hash) {
    clearTable(hash);
    cpHashSetEach(hash->handleSet, release, hash->pooledHandles);
}

cpHashValue cprs_hash_slot(cpHashValue x, cpHashValue y, cpHashValue slots) {
    return hash_func(x, y, slots);
}
