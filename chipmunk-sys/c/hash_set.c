/* Compiled in place of upstream's file, so that a copy can lay out a set's chains itself. */
#include "cpHashSet.c"

cpHashSetBin *cprs_set_new_bin(cpHashSet *set) { return getUnusedBin(set); }
