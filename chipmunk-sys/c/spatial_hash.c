/* Compiled in place of upstream's file, so that a copy can fill the hash's cells itself. */
#include "cpSpaceHash.c"

cpHandle *cprs_hash_new_handle(cpSpaceHash *hash, void *shape) {
    return handleSetTrans(shape, hash);
}

cpSpaceHashBin *cprs_hash_new_bin(cpSpaceHash *hash) { return getEmptyBin(hash); }
void cprs_hash_clear_cells(cpSpaceHash *hash) { clearTable(hash); }

cpHashValue cprs_hash_slot(cpHashValue x, cpHashValue y, cpHashValue slots) {
    return hash_func(x, y, slots);
}
