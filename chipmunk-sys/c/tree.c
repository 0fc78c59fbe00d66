/* Compiled in place of upstream's file, to open the tree's pools to copies and the tuned step. */
#include "cpBBTree.c"

Node *cprs_tree_new_node(cpBBTree *tree) { return NodeFromPool(tree); }
Pair *cprs_tree_new_pair(cpBBTree *tree) { return PairFromPool(tree); }
void cprs_tree_link_pair(cpBBTree *tree, Node *a, Node *b) { PairInsert(a, b, tree); }
void cprs_tree_clear_pairs(cpBBTree *tree, Node *leaf) { PairsClear(leaf, tree); }
Node *cprs_tree_join(cpBBTree *tree, Node *a, Node *b) { return NodeNew(tree, a, b); }
void cprs_tree_free_node(cpBBTree *tree, Node *node) { NodeRecycle(tree, node); }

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
