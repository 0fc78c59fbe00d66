/* The part of tree.c that keeps a tree shallow, under corrections. When a leaf lands too deep, the
 * smallest subtree that is too deep for its size is sorted anew, as in a scapegoat tree. That takes
 * no heights or counts in the nodes, so copies have nothing more to carry. */

static inline cpFloat girth(cpBB bb) { return (bb.r - bb.l) + (bb.t - bb.b); }

/* The least that a box adds to the girths of all nodes if it goes under this one. Unlike area, that
 * tells level segments apart, and it keeps small boxes from gathering around one that holds all. */
static inline cpFloat cost_under(const cprsNode *nodes, cpBB bb, uint32_t node) {
    cpFloat merged = girth(cpBBMerge(nodes[node].bb, bb));
    return is_leaf(node) ? merged : merged - girth(nodes[node].bb) + girth(bb);
}

static inline bool costs_less_right(const cprsNode *nodes, cpBB bb, uint32_t left, uint32_t right) {
    cpFloat if_left = cost_under(nodes, bb, left), if_right = cost_under(nodes, bb, right);
    if (if_left != if_right) return if_right < if_left;
    return distance(nodes[right].bb, bb) < distance(nodes[left].bb, bb);
}

/* Whether the depth is above four and twice the logarithm of the number of leaves. */
static inline bool is_too_deep(uint32_t depth, uint32_t leaves) {
    return depth > 4 && (depth - 4 >= 64 || (uint64_t)1 << (depth - 4) > (uint64_t)leaves * leaves);
}

/* Adds the slots under a node to the first `count` of `pending`, and returns the new count. The way
 * back is kept at the other end, and each node on it stands for a leaf that is still to come. */
static uint32_t gather(cprsTrees *trees, uint32_t node, uint32_t count) {
    uint32_t *end = trees->pending + trees->slots, *back = end;
    for (;; node = *back++) {
        for (; !is_leaf(node); node = trees->nodes[node].link.children[0]) {
            *--back = trees->nodes[node].link.children[1];
        }
        trees->pending[count++] = slot_of(node);
        if (back == end) return count;
    }
}

static inline cpVect doubled_center(const cprsNode *nodes, uint32_t slot) {
    cpBB bb = nodes[leaf_of(slot)].bb;
    return cpv(bb.l + bb.r, bb.b + bb.t);
}

/* No two leaves are equal in this order, so the halves do not depend on how they were listed. */
static inline bool comes_before(const cprsNode *nodes, bool by_y, uint32_t slot, uint32_t other) {
    cpVect a = doubled_center(nodes, slot), b = doubled_center(nodes, other);
    cpFloat own = by_y ? a.y : a.x, others = by_y ? b.y : b.x;
    return own != others ? own < others : slot < other;
}

static inline void swap_slots(uint32_t *slots, uint32_t i, uint32_t j) {
    uint32_t slot = slots[i];
    slots[i] = slots[j];
    slots[j] = slot;
}

/* Halves the leaves across their wider spread, and so each half. */
static void sort_in_halves(const cprsNode *nodes, uint32_t *slots, uint32_t count) {
    if (count < 2) return;
    cpBB spread = cpBBNewForCircle(doubled_center(nodes, slots[0]), 0.0);
    for (uint32_t i = 1; i < count; i++) spread = cpBBExpand(spread, doubled_center(nodes, slots[i]));
    bool by_y = spread.t - spread.b > spread.r - spread.l;

    uint32_t half = count / 2, dice = count;
    for (uint32_t low = 0, high = count - 1; low < high;) {
        dice = dice * 1664525u + 1013904223u;
        swap_slots(slots, low + (uint32_t)((uint64_t)dice * (high - low + 1) >> 32), high);
        uint32_t place = low;
        for (uint32_t i = low; i < high; i++) {
            if (comes_before(nodes, by_y, slots[i], slots[high])) swap_slots(slots, i, place++);
        }
        swap_slots(slots, place, high);
        if (place == half) break;
        if (place < half) low = place + 1;
        else high = place - 1;
    }
    sort_in_halves(nodes, slots, half);
    sort_in_halves(nodes, slots + half, count - half);
}

/* Makes a subtree of sorted leaves in the place of the last, with `left` of them on its left. */
static void grow(cprsTrees *trees, cprsTree *tree, const uint32_t *slots, uint32_t count, uint32_t left) {
    if (count < 2) return;
    uint32_t last = leaf_of(slots[count - 1]), last_on_left = leaf_of(slots[left - 1]), node = last_on_left + 1;
    replace(trees, tree, last, node);
    adopt(trees, node, last_on_left, last);
    grow(trees, tree, slots, left, left / 2);
    grow(trees, tree, slots + left, count - left, (count - left) / 2);
    adopt(trees, node, trees->nodes[node].link.children[0], trees->nodes[node].link.children[1]);
}

/* Sorts the subtree under `top` anew. Its leaves have been gathered. */
static void rebuild(cprsTrees *trees, cprsTree *tree, uint32_t top, uint32_t count) {
    cprsNode *nodes = trees->nodes;
    uint32_t *slots = trees->pending, old_last = top, large = 0;
    while (!is_leaf(old_last)) old_last = nodes[old_last].link.children[1];

    /* Leaves that span most of it go apart from the rest, whose boxes they would swell. */
    for (uint32_t i = 0; i < count; i++) {
        if (2 * girth(nodes[leaf_of(slots[i])].bb) > girth(nodes[top].bb)) swap_slots(slots, i, large++);
    }
    sort_in_halves(nodes, slots, large);
    sort_in_halves(nodes, slots + large, count - large);

    /* The node whose left subtree ends with this one takes its number from the new last leaf. */
    uint32_t last = leaf_of(slots[count - 1]);
    replace(trees, tree, top, last);
    if (last != old_last) {
        cprsNode outer = nodes[old_last + 1];
        nodes[last + 1].link.children[0] = NONE;
        mark(trees, slot_of(last));
        if (outer.link.children[0] != NONE) {
            replace(trees, tree, old_last + 1, last + 1);
            adopt(trees, last + 1, outer.link.children[0], outer.link.children[1]);
            nodes[last + 1].bb = outer.bb;
        }
    }
    grow(trees, tree, slots, count, large % count ? large : count / 2);
}

/* For a leaf that is too deep for its tree. */
static void rebalance(cprsTrees *trees, cprsTree *tree, uint32_t leaf) {
    uint32_t node = leaf, count = gather(trees, leaf, 0);
    for (uint32_t depth = 0; !is_too_deep(depth, count) && node != tree->root; depth++) {
        const uint32_t *children = trees->nodes[trees->nodes[node].parent].link.children;
        count = gather(trees, children[children[0] == node], count);
        node = trees->nodes[node].parent;
    }
    rebuild(trees, tree, node, count);
}

void cprs_tree_rebuild(cprsTrees *trees, cprsTree *tree) {
    if (tree->root != NONE) rebuild(trees, tree, tree->root, gather(trees, tree->root, 0));
}
