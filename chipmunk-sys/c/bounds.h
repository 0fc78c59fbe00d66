/* The boxes of the broad phases, and which they can take. One NaN would spread to every box of a tree, and boxes that
 * were all clamped to one spot would all meet. Collisions are still tested against the true boxes. */
#ifndef CPRS_BOUNDS_H
#define CPRS_BOUNDS_H

#include "cprs.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* Beyond any real use, and far enough from infinity to be padded. NaN is not within it. */
static inline bool is_within_reach(cpFloat number) { return fabs(number) <= 1e300; }

static inline bool has_overflowed(cpBB bb) {
    return !(is_within_reach(bb.l) && is_within_reach(bb.b) && is_within_reach(bb.r) &&
             is_within_reach(bb.t));
}

/* With one branch, since a search cannot predict any of the four comparisons. */
static inline bool overlap(const cpBB *a, const cpBB *b) {
#ifdef __SSE2__
    __m128d a_first = _mm_cmple_pd(_mm_loadu_pd(&a->l), _mm_loadu_pd(&b->r));
    __m128d b_first = _mm_cmple_pd(_mm_loadu_pd(&b->l), _mm_loadu_pd(&a->r));
    return _mm_movemask_pd(_mm_and_pd(a_first, b_first)) == 3;
#else
    return (a->l <= b->r) & (a->b <= b->t) & (b->l <= a->r) & (b->b <= a->t);
#endif
}

#endif
