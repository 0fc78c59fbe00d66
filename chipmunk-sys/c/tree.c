/* The two bounding box trees of a space. They take the shapes that Chipmunk's take, and offer the
 * same pairs in the same order, since that order is the solver's. Unlike Chipmunk's they never
 * recurse deeply, their stamps never wrap, and nothing that moves writes to the leaf of a resting shape.
 *
 * They are C so that a build without optimisations still steps at full speed. */
#include <string.h>

#include "bounds.h"
#include "prime.h"

#define NONE CPRS_NONE

static inline uint32_t leaf_of(uint32_t slot) { return 2 * slot; }
static inline uint32_t slot_of(uint32_t node) { return node / 2; }
static inline bool is_leaf(uint32_t node) { return node % 2 == 0; }

/* Memory */

void cprs_trees_init(cprsTrees *trees) {
    *trees = (cprsTrees){.resting.root = NONE, .moving.root = NONE, .last_stamp = UINT32_MAX};
    cprs_tree_set_chain_count(&trees->resting, next_prime(0));
    cprs_tree_set_chain_count(&trees->moving, next_prime(0));
}

void cprs_trees_free(cprsTrees *trees) {
    for (uint32_t slot = 0; slot < trees->slots; slot++) cpfree(trees->leaves[slot].pairs);
    void *blocks[] = {trees->resting.chains, trees->resting.occupied, trees->moving.chains,
                      trees->moving.occupied, trees->nodes, trees->leaves,
                      trees->listed, trees->pending, trees->candidates, trees->marked};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) cpfree(blocks[i]);
}

void cprs_trees_reserve(cprsTrees *trees, uint32_t slots) {
    uint32_t old = trees->slots;
    if (slots <= old) return;
    if (slots < old + old / 2) slots = old + old / 2;
    trees->nodes = cprs_resize(trees->nodes, 2 * slots, sizeof(cprsNode));
    trees->leaves = cprs_resize(trees->leaves, slots, sizeof(cprsLeaf));
    trees->listed = cprs_resize(trees->listed, slots, sizeof(uint32_t));
    trees->pending = cprs_resize(trees->pending, slots, sizeof(uint32_t));
    trees->marked = cprs_resize(trees->marked, slots, sizeof(uint32_t));
    for (uint32_t slot = old; slot < slots; slot++) {
        trees->nodes[leaf_of(slot)] = (cprsNode){.parent = NONE};
        trees->nodes[leaf_of(slot) + 1] = (cprsNode){.link.children = {NONE, NONE}, .parent = NONE};
        trees->leaves[slot] = (cprsLeaf){.next_in_chain = NONE};
    }
    trees->slots = slots;
}

static inline void mark(cprsTrees *trees, uint32_t slot) {
    if (!trees->keeps_marks || trees->leaves[slot].is_marked) return;
    trees->leaves[slot].is_marked = true;
    trees->marked[trees->marked_count++] = slot;
}

void cprs_trees_mark(cprsTrees *trees, uint32_t slot) { mark(trees, slot); }

/* The chains */

static uint32_t occupied_words(const cprsTree *tree) { return (tree->chain_count + 63) / 64; }

/* Leaves them all empty. */
void cprs_tree_set_chain_count(cprsTree *tree, uint32_t chains) {
    tree->chain_count = chains;
    tree->chains = cprs_resize(tree->chains, chains, sizeof(uint32_t));
    tree->occupied = cprs_resize(tree->occupied, occupied_words(tree), sizeof(uint64_t));
    memset(tree->chains, 0xFF, chains * sizeof(uint32_t));
    memset(tree->occupied, 0, occupied_words(tree) * sizeof(uint64_t));
}

void cprs_tree_set_chain(cprsTree *tree, uint32_t chain, uint32_t first) {
    uint64_t bit = (uint64_t)1 << chain % 64, *word = &tree->occupied[chain / 64];
    tree->chains[chain] = first;
    *word = first == NONE ? *word & ~bit : *word | bit;
}

static inline uint32_t lowest_bit(uint64_t bits) {
#ifdef __GNUC__
    return __builtin_ctzll(bits);
#else
    uint32_t place = 0;
    while (!(bits >> place & 1)) place++;
    return place;
#endif
}

void cprs_tree_list_as_chained(cprsTrees *trees, const cprsTree *tree) {
    uint32_t *next = trees->listed, *end = next + tree->count;
    for (uint32_t word = 0; next != end; word++) {
        for (uint64_t bits = tree->occupied[word]; bits; bits &= bits - 1) {
            uint32_t slot = tree->chains[64 * word + lowest_bit(bits)];
            for (; slot != NONE; slot = trees->leaves[slot].next_in_chain) *next++ = slot;
        }
    }
}

static uint32_t chain_of(const cprsTrees *trees, const cprsTree *tree, uint32_t slot) {
    return trees->nodes[leaf_of(slot)].link.shape->hashid % tree->chain_count;
}

static void put_first_in_chain(cprsTrees *trees, cprsTree *tree, uint32_t slot) {
    uint32_t chain = chain_of(trees, tree, slot);
    mark(trees, slot);
    if (tree->chains[chain] != NONE) mark(trees, tree->chains[chain]);
    trees->leaves[slot].next_in_chain = tree->chains[chain];
    cprs_tree_set_chain(tree, chain, slot);
}

static void enchain(cprsTrees *trees, cprsTree *tree, uint32_t slot) {
    put_first_in_chain(trees, tree, slot);
    if (++tree->count < tree->chain_count) return;

    cprs_tree_list_as_chained(trees, tree);
    cprs_tree_set_chain_count(tree, next_prime(tree->chain_count + 1));
    for (uint32_t i = 0; i < tree->count; i++) put_first_in_chain(trees, tree, trees->listed[i]);
}

static void unchain(cprsTrees *trees, cprsTree *tree, uint32_t slot) {
    uint32_t chain = chain_of(trees, tree, slot), after = trees->leaves[slot].next_in_chain;
    uint32_t before = tree->chains[chain];
    tree->count--;
    if (before == slot) {
        if (after != NONE) mark(trees, after);
        cprs_tree_set_chain(tree, chain, after);
        return;
    }
    while (trees->leaves[before].next_in_chain != slot) before = trees->leaves[before].next_in_chain;
    mark(trees, before);
    trees->leaves[before].next_in_chain = after;
}

/* The boxes */

/* A shape that has overflowed is parked far away, on a spot of its own. Zero loses its sign, so that
 * the order in which boxes are merged never shows. */
static inline cpBB box_of(const cpShape *shape) {
    cpBB bb = shape->bb;
    if (!has_overflowed(bb)) return (cpBB){bb.l + 0.0, bb.b + 0.0, bb.r + 0.0, bb.t + 0.0};
    uint64_t scattered = (shape->hashid + 1) * 0x9E3779B97F4A7C15u;
    cpFloat x = 1e90 * (1.0 + (uint32_t)(scattered >> 32)), y = 1e90 * (1.0 + (uint32_t)scattered);
    return (cpBB){x, y, x, y};
}

/* By a share of its size, or by as many seconds of its travel. Chipmunk has that as a `float`. */
static inline void pad(cpFloat *low, cpFloat *high, cpFloat speed) {
    const cpFloat padding = 0.1f;
    cpFloat margin = (*high - *low) * padding;
    cpFloat travel = is_within_reach(speed) ? (speed + 0.0) * padding : 0.0;
    *low += cpfmin(-margin, travel);
    *high += cpfmax(margin, travel);
}

static cpBB leaf_box(const cprsTrees *trees, const cprsTree *tree, const cpShape *shape) {
    cpBB bb = box_of(shape);
    if (tree == &trees->moving && !has_overflowed(shape->bb)) {
        pad(&bb.l, &bb.r, shape->body->v.x);
        pad(&bb.b, &bb.t, shape->body->v.y);
    }
    return bb;
}

static inline cpFloat distance(cpBB a, cpBB b) {
    return cpfabs(a.l + a.r - b.l - b.r) + cpfabs(a.b + a.t - b.b - b.t);
}

/* Whether a box adds less area on the right than on the left, or else lies nearer to it. */
static inline bool belongs_right(cpBB bb, cpBB left, cpBB right) {
    cpFloat if_left = cpBBArea(right) + cpBBMergedArea(left, bb);
    cpFloat if_right = cpBBArea(left) + cpBBMergedArea(right, bb);
    return if_left != if_right ? if_right < if_left : distance(right, bb) < distance(left, bb);
}

/* The nodes */

/* Hangs a node where `old` is, whose own links stay as they were. */
static inline void replace(cprsTrees *trees, cprsTree *tree, uint32_t old, uint32_t node) {
    uint32_t parent = trees->nodes[old].parent;
    trees->nodes[node].parent = parent;
    if (parent == NONE) {
        tree->root = node;
    } else {
        uint32_t *children = trees->nodes[parent].link.children;
        children[children[0] != old] = node;
        mark(trees, slot_of(parent));
    }
}

static inline void adopt(cprsTrees *trees, uint32_t node, uint32_t left, uint32_t right) {
    cprsNode *nodes = trees->nodes;
    nodes[node].link.children[0] = left;
    nodes[node].link.children[1] = right;
    nodes[node].bb = cpBBMerge(nodes[left].bb, nodes[right].bb);
    nodes[left].parent = nodes[right].parent = node;
    mark(trees, slot_of(node));
}

#include "tree_balance.h"

static void hang(cprsTrees *trees, cprsTree *tree, uint32_t slot) {
    cprsNode *nodes = trees->nodes;
    uint32_t leaf = leaf_of(slot), node = tree->root;
    cpBB bb = nodes[leaf].bb;
    if (node == NONE) {
        nodes[leaf].parent = NONE;
        tree->root = leaf;
        return;
    }
    uint32_t depth = 1;
    for (; !is_leaf(node); depth++) {
        uint32_t left = nodes[node].link.children[0], right = nodes[node].link.children[1];
        if (trees->keeps_marks && !cpBBContainsBB(nodes[node].bb, bb)) mark(trees, slot_of(node));
        nodes[node].bb = cpBBMerge(nodes[node].bb, bb);
        bool goes_right = trees->stay_balanced ? costs_less_right(nodes, bb, left, right)
                                               : belongs_right(bb, nodes[left].bb, nodes[right].bb);
        node = goes_right ? right : left;
    }
    replace(trees, tree, node, leaf + 1);
    adopt(trees, leaf + 1, leaf, node);
    if (trees->stay_balanced && is_too_deep(depth, tree->count)) rebalance(trees, tree, leaf);
}

/* An internal node's box is just that of its children, so above one that stays, all do. */
static void shrink(cprsTrees *trees, uint32_t node) {
    cprsNode *nodes = trees->nodes;
    for (; node != NONE; node = nodes[node].parent) {
        const uint32_t *children = nodes[node].link.children;
        cpBB bb = cpBBMerge(nodes[children[0]].bb, nodes[children[1]].bb);
        if (cpBBContainsBB(bb, nodes[node].bb)) return;
        nodes[node].bb = bb;
        mark(trees, slot_of(node));
    }
}

static void unhang(cprsTrees *trees, cprsTree *tree, uint32_t slot) {
    cprsNode *nodes = trees->nodes;
    uint32_t leaf = leaf_of(slot), own = leaf + 1, parent = nodes[leaf].parent;
    if (parent == NONE) {
        tree->root = NONE;
        return;
    }
    replace(trees, tree, parent, nodes[parent].link.children[parent == own]);
    shrink(trees, nodes[parent].parent);
    nodes[parent].link.children[0] = NONE;
    mark(trees, slot_of(parent));

    /* The left subtree that ended with this leaf now ends with the one before it. */
    if (nodes[own].link.children[0] != NONE) {
        replace(trees, tree, own, parent);
        adopt(trees, parent, nodes[own].link.children[0], nodes[own].link.children[1]);
        nodes[own].link.children[0] = NONE;
    }
}

void cprs_tree_list_in_order(cprsTrees *trees, const cprsTree *tree) {
    uint32_t *pending = trees->pending, *next = trees->listed;
    if (tree->root == NONE) return;
    for (uint32_t node = tree->root;; node = *--pending) {
        for (; !is_leaf(node); node = trees->nodes[node].link.children[0]) {
            *pending++ = trees->nodes[node].link.children[1];
        }
        *next++ = slot_of(node);
        if (pending == trees->pending) return;
    }
}

/* The pairs */

static inline void drop_lapsed_pairs(cprsTrees *trees, cprsLeaf *owner) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < owner->pair_count; i++) {
        cprsPair pair = owner->pairs[i];
        owner->pairs[kept] = pair;
        kept += trees->nodes[leaf_of(pair.other)].stamp == pair.stamp;
    }
    owner->pair_count = kept;
}

void cprs_tree_link_pair(cprsTrees *trees, uint32_t owner, uint32_t other, cpCollisionID gjk_cache) {
    cprsLeaf *leaf = &trees->leaves[owner];
    mark(trees, owner);
    if (leaf->pair_count == leaf->pair_room) {
        drop_lapsed_pairs(trees, leaf);
        if (4 * (uint64_t)leaf->pair_count >= 3 * (uint64_t)leaf->pair_room) {
            leaf->pair_room = leaf->pair_room ? 2 * leaf->pair_room : 6;
            leaf->pairs = cprs_resize(leaf->pairs, leaf->pair_room, sizeof(cprsPair));
        }
    }
    leaf->pairs[leaf->pair_count++] = (cprsPair){other, trees->nodes[leaf_of(other)].stamp, gjk_cache};
}

/* Makes all the leaf's pairs lapse, whoever owns them. */
static void stamp(cprsTrees *trees, uint32_t slot) {
    trees->nodes[leaf_of(slot)].stamp = trees->stamp;
    trees->leaves[slot].pair_count = 0;
    mark(trees, slot);
}

/* Only whether a stamp is the current one decides anything, so all the past can become zero. */
void cprs_trees_begin(cprsTrees *trees) {
    if (trees->stamp < trees->last_stamp) return;
    for (uint32_t slot = 0; slot < trees->slots; slot++) {
        cprsLeaf *leaf = &trees->leaves[slot];
        drop_lapsed_pairs(trees, leaf);
        for (uint32_t i = 0; i < leaf->pair_count; i++) leaf->pairs[i].stamp = 0;
        mark(trees, slot);
    }
    for (uint32_t slot = 0; slot < trees->slots; slot++) trees->nodes[leaf_of(slot)].stamp = 0;
    trees->stamp = 1;
    trees->last_stamp = UINT32_MAX;
}

void cprs_reserve_candidates(cprsTrees *trees, uint32_t count) {
    trees->candidate_room = count + count / 2;
    trees->candidates = cprs_resize(trees->candidates, trees->candidate_room, sizeof(cprsCandidate));
}

static inline cprsCandidate *add_candidates(cprsTrees *trees, uint32_t count) {
    uint32_t first = trees->candidate_count;
    trees->candidate_count += count;
    if (trees->candidate_count > trees->candidate_room) cprs_reserve_candidates(trees, trees->candidate_count);
    return trees->candidates + first;
}

/* Of two leaves that overlap, the later in the tree owns the pair. Resting ones come first. */
static inline void meet(cprsTrees *trees, uint32_t slot, uint32_t other, bool other_is_later) {
    const cprsNode *own = &trees->nodes[leaf_of(slot)], *met = &trees->nodes[leaf_of(other)];
    if (other_is_later) {
        cprs_tree_link_pair(trees, other, slot, 0);
        return;
    }
    if (met->stamp != trees->stamp) cprs_tree_link_pair(trees, slot, other, 0);
    *add_candidates(trees, 1) = (cprsCandidate){{own->link.shape, met->link.shape}, NULL};
}

/* Meets what the leaf overlaps under a node, from left to right. */
static void search(cprsTrees *trees, uint32_t slot, uint32_t node, bool node_is_later) {
    const cprsNode *nodes = trees->nodes;
    cpBB bb = nodes[leaf_of(slot)].bb;
    uint32_t *pending = trees->pending;
    while (node != NONE) {
        if (overlap(&bb, &nodes[node].bb)) {
            if (!is_leaf(node)) {
                *pending++ = nodes[node].link.children[1];
                node = nodes[node].link.children[0];
                continue;
            }
            meet(trees, slot, slot_of(node), node_is_later);
        }
        node = pending == trees->pending ? NONE : *--pending;
    }
}

static void search_own_tree(cprsTrees *trees, uint32_t slot) {
    const cprsNode *nodes = trees->nodes;
    cpBB bb = nodes[leaf_of(slot)].bb;
    for (uint32_t node = leaf_of(slot), parent; (parent = nodes[node].parent) != NONE; node = parent) {
        bool is_left = nodes[parent].link.children[0] == node;
        uint32_t sibling = nodes[parent].link.children[is_left];
        if (overlap(&bb, &nodes[sibling].bb)) search(trees, slot, sibling, is_left);
    }
}

static inline bool has_just_moved(const cprsTrees *trees, uint32_t slot) {
    return trees->nodes[leaf_of(slot)].stamp == trees->stamp;
}

/* Adds to the candidates. The caches stay in place until these leaves next get a pair. */
void cprs_tree_find_candidates(cprsTrees *trees, const uint32_t *slots, uint32_t count) {
    for (const uint32_t *slot = slots; slot != slots + count; slot++) {
        if (has_just_moved(trees, *slot)) {
            search(trees, *slot, trees->resting.root, false);
            search_own_tree(trees, *slot);
            continue;
        }
        cprsLeaf *leaf = &trees->leaves[*slot];
        if (leaf->pair_count == 0) continue;
        drop_lapsed_pairs(trees, leaf);
        cpShape *own = trees->nodes[leaf_of(*slot)].link.shape;
        cprsCandidate *next = add_candidates(trees, leaf->pair_count);
        for (cprsPair *pair = leaf->pairs + leaf->pair_count; pair != leaf->pairs;) {
            pair--;
            *next++ = (cprsCandidate){{trees->nodes[leaf_of(pair->other)].link.shape, own}, &pair->gjk_cache};
        }
    }
}

/* For a leaf that has just moved, whose moving neighbours are known in the order of a search. */
void cprs_tree_find_candidates_among(cprsTrees *trees, uint32_t slot, const uint32_t *neighbors,
                                     uint32_t earlier, uint32_t count) {
    search(trees, slot, trees->resting.root, false);
    for (uint32_t i = 0; i < count; i++) meet(trees, slot, neighbors[i], i >= earlier);
}

/* Changes */

static void add_pairs(cprsTrees *trees, cprsTree *tree, uint32_t slot) {
    if (tree == &trees->moving) {
        cprs_tree_find_candidates(trees, &slot, 1);
        trees->candidate_count = 0;
    } else {
        search(trees, slot, trees->moving.root, true);
    }
}

void cprs_tree_insert(cprsTrees *trees, cprsTree *tree, uint32_t slot, cpShape *shape) {
    cprs_trees_begin(trees);
    cprs_trees_reserve(trees, slot + 1);
    trees->nodes[leaf_of(slot)].link.shape = shape;
    trees->nodes[leaf_of(slot)].bb = leaf_box(trees, tree, shape);
    enchain(trees, tree, slot);
    hang(trees, tree, slot);
    stamp(trees, slot);
    add_pairs(trees, tree, slot);
    trees->stamp++;
}

void cprs_tree_remove(cprsTrees *trees, cprsTree *tree, uint32_t slot) {
    cprs_trees_begin(trees);
    unchain(trees, tree, slot);
    unhang(trees, tree, slot);
    stamp(trees, slot);
    trees->nodes[leaf_of(slot)].link.shape = NULL;
}

/* Moves the leaf if its shape has left its box, and tells whether it did. */
bool cprs_tree_update(cprsTrees *trees, cprsTree *tree, uint32_t slot) {
    cprsNode *leaf = &trees->nodes[leaf_of(slot)];
    const cpShape *shape = leaf->link.shape;
    if (cpBBContainsBB(leaf->bb, box_of(shape))) return false;
    unhang(trees, tree, slot);
    leaf->bb = leaf_box(trees, tree, shape);
    hang(trees, tree, slot);
    stamp(trees, slot);
    return true;
}

void cprs_tree_reindex(cprsTrees *trees, cprsTree *tree, uint32_t slot) {
    cprs_trees_begin(trees);
    if (cprs_tree_update(trees, tree, slot)) add_pairs(trees, tree, slot);
    trees->stamp++;
}

/* As in Chipmunk, the leaves that move find pairs in their own tree alone. */
void cprs_tree_reindex_all(cprsTrees *trees, cprsTree *tree) {
    if (tree->root == NONE) return;
    cprs_trees_begin(trees);
    cprs_tree_list_as_chained(trees, tree);
    for (uint32_t i = 0; i < tree->count; i++) cprs_tree_update(trees, tree, trees->listed[i]);
    cprs_tree_list_in_order(trees, tree);
    for (uint32_t i = 0; i < tree->count; i++) {
        if (has_just_moved(trees, trees->listed[i])) search_own_tree(trees, trees->listed[i]);
        trees->candidate_count = 0;
    }
    trees->stamp++;
}
