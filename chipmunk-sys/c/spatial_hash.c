/* Compiled in place of upstream's file, so that a copy can fill the hash's cells itself. */
#include "cpSpaceHash.c"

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
