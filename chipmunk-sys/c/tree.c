/* Compiled in place of upstream's file, to open the tree's pools to copies and the tuned step. */
#include "cpBBTree.c"

Node *cprs_tree_new_node(cpBBTree *tree) { return NodeFromPool(tree); }
Pair *cprs_tree_new_pair(cpBBTree *tree) { return PairFromPool(tree); }
void cprs_tree_link_pair(cpBBTree *tree, Node *a, Node *b) { PairInsert(a, b, tree); }
void cprs_tree_clear_pairs(cpBBTree *tree, Node *leaf) { PairsClear(leaf, tree); }
Node *cprs_tree_join(cpBBTree *tree, Node *a, Node *b) { return NodeNew(tree, a, b); }

/* Forgets every node and pair, and shares the tree's blocks out again: enough for this many nodes,
 * and the rest for pairs. Both pools then hand out memory in the order of its addresses. */
void cprs_tree_reset(cpBBTree *tree, size_t nodes) {
    const size_t nodes_per_block = CP_BUFFER_BYTES / sizeof(Node);
    const size_t pairs_per_block = CP_BUFFER_BYTES / sizeof(Pair);
    tree->root = tree->pooledNodes = NULL;
    tree->pooledPairs = NULL;
    for (size_t block = tree->allocatedBuffers->num; block-- > 0;) {
        void *memory = tree->allocatedBuffers->arr[block];
        if (block * nodes_per_block < nodes || GetMasterTree(tree) != tree) {
            for (size_t i = nodes_per_block; i-- > 0;) NodeRecycle(tree, (Node *)memory + i);
        } else {
            for (size_t i = pairs_per_block; i-- > 0;) PairRecycle(tree, (Pair *)memory + i);
        }
    }
}

/* Whether upstream would send a leaf with this box down the branch's second child. */
static cpBool prefers_second(const Node *branch, cpBB box) {
    cpBB first = branch->A->bb, second = branch->B->bb;
    cpFloat growing_first = cpBBArea(second) + cpBBMergedArea(first, box);
    cpFloat growing_second = cpBBArea(first) + cpBBMergedArea(second, box);
    if (growing_first != growing_second) return growing_second < growing_first;
    return cpBBProximity(second, box) < cpBBProximity(first, box);
}

/* Builds the tree that upstream's insertion does, by a loop. Shapes added in a row make the tree a
 * list, and recursing down that needs megabytes of fresh stack for every shape. */
void cprs_tree_insert(cpBBTree *tree, void *shape, cpHashValue id) {
    Node *leaf = (Node *)cpHashSetInsert(tree->leaves, id, shape, (cpHashSetTransFunc)leafSetTrans, tree);
    Node *parent = NULL, **place = &tree->root;
    while (*place && !NodeIsLeaf(*place)) {
        parent = *place;
        parent->bb = cpBBMerge(parent->bb, leaf->bb);
        place = prefers_second(parent, leaf->bb) ? &parent->B : &parent->A;
    }
    *place = *place ? NodeNew(tree, leaf, *place) : leaf;
    (*place)->parent = parent;

    leaf->STAMP = GetMasterTree(tree)->stamp;
    LeafAddPairs(leaf, tree);
    IncrementStamp(tree);
}
