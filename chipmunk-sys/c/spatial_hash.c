/* Compiled in place of upstream's file, to keep its work bounded and let a copy fill its cells. */
#include <string.h>

#include "bounds.h"

struct cpSpaceHash;
static inline struct cpSpaceHashBin *take_bin(struct cpSpaceHash *hash);

/* Sends upstream's calls to ours, and leaves its definition unused, in the manner of `step.c`. */
#define getEmptyBin(first) BIN_##first)
#define BIN_cpSpaceHash cprs_unused_bin(cpSpaceHash
#define BIN_hash take_bin(hash

#include "cpSpaceHash.c"

/* The first of them is never handed out. It points at itself, which tells a block from one of handles. */
#define BINS_PER_BLOCK 2048

static void add_block(cpSpaceHash *hash) {
    cpSpaceHashBin *block = cprs_resize(NULL, BINS_PER_BLOCK, sizeof *block);
    *block = (cpSpaceHashBin){(cpHandle *)block, NULL};
    cpArrayPush(hash->allocatedBuffers, block);
    for (int i = BINS_PER_BLOCK - 1; i > 0; i--) recycleBin(hash, block + i);
}

static inline cpSpaceHashBin *take_bin(cpSpaceHash *hash) {
    if (!hash->pooledBins) add_block(hash);
    cpSpaceHashBin *bin = hash->pooledBins;
    hash->pooledBins = bin->next;
    return bin;
}

/* The farthest cell that an int can number, with a margin for rounding. */
#define MAX_CELL (INT32_MAX - 16.0)

/* The box under which a shape is hashed. A far or huge one would send the hash over billions of cells. */
static inline cpBB hashed_box(const cpSpaceHash *hash, const cpShape *shape) {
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

cpBB cprs_hash_box(void *object) {
    const cpShape *shape = object;
    return hashed_box((cpSpaceHash *)shape->space->staticShapes, shape);
}

/* The tuned step's broad phase. It leaves both hashes as upstream's does, but lists the pairs whose
 * boxes overlap where that would call back for all that share a slot. */

typedef struct Cells {
    int first_x, last_x, first_y, last_y;
} Cells;

static inline Cells cells_under(const cpSpaceHash *hash, const cpShape *shape) {
    cpBB bb = hashed_box(hash, shape);
    cpFloat cell = hash->celldim;
    return (Cells){floor_int(bb.l / cell), floor_int(bb.r / cell), floor_int(bb.b / cell), floor_int(bb.t / cell)};
}

/* Room for a shape to meet all of a hash's, and for one pair that is written but not kept. */
static inline cprsCandidate *room_to_meet(cprsTrees *list, cpSpaceHash *hash) {
    uint32_t wanted = list->candidate_count + cpHashSetCount(hash->handleSet) + 1;
    if (wanted > list->candidate_room) cprs_reserve_candidates(list, wanted);
    return list->candidates + list->candidate_count;
}

static inline cprsCandidate *meet(cprsCandidate *next, cpShape *shape, cpHandle *met, cpTimestamp stamp) {
    cpShape *other = met->obj;
    bool is_new = met->stamp != stamp;
    met->stamp = stamp;
    *next = (cprsCandidate){{shape, other}, NULL};
    return next + (is_new & overlap(&shape->bb, &other->bb));
}

/* Upstream pools bins slot by slot, which scatters them. This pools them in the order of memory, unless
 * most are idle. */
void cprs_hash_empty_table(cpSpaceHash *hash) {
    const cpArray *blocks = hash->allocatedBuffers;
    if ((size_t)blocks->num * BINS_PER_BLOCK > 16 * (size_t)cpHashSetCount(hash->handleSet)) {
        clearTable(hash);
        return;
    }
    for (cpSpaceHashBin *idle = hash->pooledBins; idle; idle = idle->next) idle->handle = NULL;
    cpSpaceHashBin *pool = NULL;
    for (int i = blocks->num - 1; i >= 0; i--) {
        cpSpaceHashBin *block = blocks->arr[i];
        void *first_word;
        memcpy(&first_word, block, sizeof first_word);
        if (first_word != block) continue;
        for (cpSpaceHashBin *bin = block + BINS_PER_BLOCK - 1; bin != block; pool = bin--) {
            if (bin->handle) cpHandleRelease(bin->handle, hash->pooledHandles);
            bin->next = pool;
        }
    }
    hash->pooledBins = pool;
    memset(hash->table, 0, hash->numcells * sizeof *hash->table);
}

/* The table holds only what has entered since it was emptied, so no entry is of a removed shape. */
void cprs_hash_enter(cpSpaceHash *hash, cpHandle *const *handles, uint32_t count, cprsTrees *list) {
    for (uint32_t i = 0; i < count; i++, hash->stamp++) {
        cpHandle *handle = handles[i];
        cprsCandidate *next = room_to_meet(list, hash);
        Cells cells = cells_under(hash, handle->obj);
        for (int x = cells.first_x; x <= cells.last_x; x++) {
            for (int y = cells.first_y; y <= cells.last_y; y++) {
                cpSpaceHashBin **slot = &hash->table[hash_func(x, y, hash->numcells)];
                if (*slot && (*slot)->handle == handle) continue;
                for (cpSpaceHashBin *bin = *slot; bin; bin = bin->next) {
                    next = meet(next, handle->obj, bin->handle, hash->stamp);
                }
                cpSpaceHashBin *own = take_bin(hash);
                *own = (cpSpaceHashBin){handle, *slot};
                *slot = own;
                cpHandleRetain(handle);
            }
        }
        list->candidate_count = next - list->candidates;
    }
}

/* For shapes that are in the other hash. */
void cprs_hash_search(cpSpaceHash *hash, cpHandle *const *handles, uint32_t count, cprsTrees *list) {
    for (uint32_t i = 0; i < count; i++, hash->stamp++) {
        cpShape *shape = handles[i]->obj;
        cprsCandidate *next = room_to_meet(list, hash);
        Cells cells = cells_under(hash, shape);
        for (int x = cells.first_x; x <= cells.last_x; x++) {
            for (int y = cells.first_y; y <= cells.last_y; y++) {
                cpSpaceHashBin **slot = &hash->table[hash_func(x, y, hash->numcells)];
                bool has_leftovers = false;
                for (cpSpaceHashBin *bin = *slot; bin; bin = bin->next) {
                    if (bin->handle->obj) next = meet(next, shape, bin->handle, hash->stamp);
                    has_leftovers |= !bin->handle->obj;
                }
                if (has_leftovers) remove_orphaned_handles(hash, slot);
            }
        }
        list->candidate_count = next - list->candidates;
    }
}

/* Removal leaves a shape's entries in their slots, and upstream drops them only where a moving shape
 * passes. This drops those under a shape that is about to be hashed, and counts its cells. */
size_t cprs_hash_sweep_under(cpSpaceHash *hash, cpShape *shape) {
    Cells cells = cells_under(hash, shape);
    size_t count = 0;
    for (int x = cells.first_x; x <= cells.last_x; x++) {
        for (int y = cells.first_y; y <= cells.last_y; y++, count++) {
            remove_orphaned_handles(hash, &hash->table[hash_func(x, y, hash->numcells)]);
        }
    }
    return count;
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
    cpSpaceHashBin *bin = take_bin(hash);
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
