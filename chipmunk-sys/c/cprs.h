/* What the safe crate needs of Chipmunk beyond its headers. */
#ifndef CPRS_H
#define CPRS_H

#include <stdbool.h>

#include "chipmunk/chipmunk_private.h"

/* tree.c. Shapes are named by their slots. Node 2n is the leaf of slot n. Node 2n + 1 is the
 * internal node whose left subtree ends with that leaf, so equal trees have equal nodes. */
#define CPRS_NONE 0xFFFFFFFFu

typedef struct cprsNode {
    cpBB bb;
    union {
        cpShape *shape;
        /* The first is CPRS_NONE in an internal node that is not in use. */
        uint32_t children[2];
    } link;
    uint32_t parent;
    /* When a leaf last entered its tree, moved in it or left it. */
    uint32_t stamp;
} cprsNode;

/* A leaf whose box overlaps that of the pair's owner. The pair lapses once its stamp changes. */
typedef struct cprsPair {
    uint32_t other, stamp;
    cpCollisionID gjk_cache;
} cprsPair;

typedef struct cprsLeaf {
    /* The newest comes last. */
    cprsPair *pairs;
    uint32_t pair_count, pair_room;
    uint32_t next_in_chain;
    bool is_marked;
} cprsLeaf;

typedef struct cprsTree {
    uint32_t root, count, chain_count;
    /* The chains of Chipmunk's set of leaves, whose order is the one in which leaves are updated. */
    uint32_t *chains;
    /* A bit for each chain that is not empty. */
    uint64_t *occupied;
} cprsTree;

/* Two shapes for the narrow phase. A pair that was found in this step keeps no cache. */
typedef struct cprsCandidate {
    cpShape *shapes[2];
    cpCollisionID *gjk_cache;
} cprsCandidate;

typedef struct cprsTrees {
    /* Of static and sleeping shapes, and of moving ones. */
    cprsTree resting, moving;
    cprsNode *nodes;
    cprsLeaf *leaves;
    uint32_t slots;
    /* Stamps start again from zero once they have reached `last_stamp`. */
    uint32_t stamp, last_stamp;
    /* Room for a number for each slot: for the last list of leaves, and for a walk's way back. */
    uint32_t *listed, *pending;
    cprsCandidate *candidates;
    uint32_t candidate_count, candidate_room;
    /* If so, they part from Chipmunk's trees, which can grow into lists. */
    bool stay_balanced;
    /* For snapshots: the slots whose nodes or leaf have been written to, apart from `parent`. */
    bool keeps_marks;
    uint32_t *marked, marked_count;
} cprsTrees;

void cprs_trees_init(cprsTrees *trees);
void cprs_trees_free(cprsTrees *trees);
void cprs_trees_reserve(cprsTrees *trees, uint32_t slots);
void cprs_trees_mark(cprsTrees *trees, uint32_t slot);
void cprs_reserve_candidates(cprsTrees *trees, uint32_t count);
void cprs_tree_set_chain_count(cprsTree *tree, uint32_t chains);
void cprs_tree_set_chain(cprsTree *tree, uint32_t chain, uint32_t first);
void cprs_tree_link_pair(cprsTrees *trees, uint32_t owner, uint32_t other, cpCollisionID gjk_cache);

void cprs_tree_insert(cprsTrees *trees, cprsTree *tree, uint32_t slot, cpShape *shape);
void cprs_tree_remove(cprsTrees *trees, cprsTree *tree, uint32_t slot);
void cprs_tree_reindex(cprsTrees *trees, cprsTree *tree, uint32_t slot);
void cprs_tree_reindex_all(cprsTrees *trees, cprsTree *tree);
void cprs_tree_rebuild(cprsTrees *trees, cprsTree *tree);

/* The parts of a step: begin, update the leaves as chained, find candidates in the order of the
 * tree, and then advance the stamp. The lists go to `listed`. */
void cprs_trees_begin(cprsTrees *trees);
void cprs_tree_list_as_chained(cprsTrees *trees, const cprsTree *tree);
bool cprs_tree_update(cprsTrees *trees, cprsTree *tree, uint32_t slot);
void cprs_tree_list_in_order(cprsTrees *trees, const cprsTree *tree);
void cprs_tree_find_candidates(cprsTrees *trees, const uint32_t *slots, uint32_t count);
void cprs_tree_find_candidates_among(cprsTrees *trees, uint32_t slot, const uint32_t *neighbors,
                                     uint32_t earlier, uint32_t count);

/* The bookkeeping of a step that is done in Rust. */
typedef struct cprsHooks {
    void (*correct)(struct cpCollisionInfo *info, cpSpace *space);
    void *(*arbiter_of)(const void *shape_pair, void *space);
    void (*arbiter_updated)(cpArbiter *arbiter, cpSpace *space);
    void (*find_collisions)(cpSpace *space);
    void (*link_contacts)(cpSpace *space, cpFloat dt);
    void (*part_contacts)(cpSpace *space);
    void (*start_contact_buffer)(cpSpace *space);
    void (*make_contact_room)(cpSpace *space);
    void (*wake)(cpBody *body);
    void (*rejoin)(cpBody *body);
    void (*sleep_island)(cpBody *root);
} cprsHooks;

/* The space's user data points at this. */
typedef struct cprsWorld {
    cprsHooks hooks;
    /* The newest buffer of the contact ring. */
    struct cpContact *contacts;
    uint32_t contacts_used, contact_room;
    /* If so, the space's own two indexes are spatial hashes. If not, they stay empty. */
    bool uses_hash;
    bool corrections;
    cprsTrees trees;
    /* Room for the search for islands. */
    cpArray *pending, *reached;
    /* The last base, exponent and power, for the overlap and for the damping. */
    cpFloat powers[2][3];
} cprsWorld;

static inline cprsWorld *cprs_world(const cpSpace *space) { return space->userData; }

/* step.c. A writable uint32_t lies right before every arbiter, for its place in the list. */
void cprs_step(cpSpace *space, cpFloat dt);
void cprs_find_collisions(cpSpace *space);
cpCollisionID cprs_collide_shapes(cpShape *a, cpShape *b, cpCollisionID id, cpSpace *space);

/* islands.c */
void cprs_link_contacts(cpSpace *space, cpFloat dt);

/* glue.c. These abort when memory runs out, as Rust does. */
void *cprs_allocate(size_t bytes);
void *cprs_resize(void *memory, size_t count, size_t size);
void cprs_free(void *memory);
void cprs_arbiter_points(const cpArbiter *arbiter, cpContactPointSet *result);
void cprs_shapes_collide(const cpShape *a, const cpShape *b, cpContactPointSet *result);

/* maths.c. The functions of whichever maths library Chipmunk itself calls. */
cpVect cprs_for_angle(cpFloat angle);
cpFloat cprs_sin(cpFloat x);
cpFloat cprs_acos(cpFloat x);
cpFloat cprs_atan2(cpFloat y, cpFloat x);
cpFloat cprs_pow(cpFloat base, cpFloat exponent);

#endif
