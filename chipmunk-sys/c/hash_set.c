/* Compiled in place of upstream's file, so that a copy can lay out a set's chains itself. */
#include "cpHashSet.c"

/* Empties the set, keeping its bins for reuse, and gives it this many chains. */
void cprs_set_reset(cpHashSet *set, unsigned int size) {
    for (unsigned int i = 0; i < set->size; i++) {
        while (set->table[i]) {
            cpHashSetBin *bin = set->table[i];
            set->table[i] = bin->next;
            recycleBin(set, bin);
        }
    }
    set->entries = 0;
    if (size != set->size) {
        cpfree(set->table);
        set->table = cpcalloc(size, sizeof *set->table);
        set->size = size;
    }
}

/* Puts an element first in its chain, without a search: it must not be in the set. */
void cprs_set_prepend(cpHashSet *set, cpHashValue hash, void *element) {
    cpHashSetBin **chain = &set->table[hash % set->size], *bin = getUnusedBin(set);
    *bin = (cpHashSetBin){element, hash, *chain};
    *chain = bin;
    set->entries++;
    if (setIsFull(set)) cpHashSetResize(set);
}
