/* Compiled in place of upstream's file, to open the tree's pools to copies and the tuned step. */
#include "cpBBTree.c"

Node *cprs_tree_new_node(cpBBTree *tree) { return NodeFromPool(tree); }
Pair *cprs_tree_new_pair(cpBBTree *tree) { return PairFromPool(tree); }
void cprs_tree_link_pair(cpBBTree *tree, Node *a, Node *b) { PairInsert(a, b, tree); }
void cprs_tree_clear_pairs(cpBBTree *tree, Node *leaf) { PairsClear(leaf, tree); }
Node *cprs_tree_join(cpBBTree *tree, Node *a, Node *b) { return NodeNew(tree, a, b); }
void cprs_tree_free_node(cpBBTree *tree, Node *node) { NodeRecycle(tree, node); }
