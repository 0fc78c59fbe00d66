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

/* `overlap` has one branch, since a search cannot predict any of its four comparisons.
 * `areas_after_joining` is the sum of the areas of two boxes, if a third is merged into the left
 * one, and if into the right one. */
#ifdef __SSE2__

static inline __m128d low_of(const cpBB *bb) { return _mm_loadu_pd(&bb->l); }
static inline __m128d high_of(const cpBB *bb) { return _mm_loadu_pd(&bb->r); }

static inline bool overlap(const cpBB *a, const cpBB *b) {
    return _mm_movemask_pd(_mm_and_pd(_mm_cmple_pd(low_of(a), high_of(b)), _mm_cmple_pd(low_of(b), high_of(a)))) == 3;
}

static inline void stretch(cpBB *bb, const cpBB *over) {
    _mm_storeu_pd(&bb->l, _mm_min_pd(low_of(bb), low_of(over)));
    _mm_storeu_pd(&bb->r, _mm_max_pd(high_of(bb), high_of(over)));
}

static inline __m128d size_of(const cpBB *bb) { return _mm_sub_pd(high_of(bb), low_of(bb)); }

static inline __m128d size_of_both(const cpBB *a, const cpBB *b) {
    return _mm_sub_pd(_mm_max_pd(high_of(a), high_of(b)), _mm_min_pd(low_of(a), low_of(b)));
}

static inline __m128d areas(__m128d a, __m128d b) { return _mm_mul_pd(_mm_unpacklo_pd(a, b), _mm_unpackhi_pd(a, b)); }

static inline cpVect areas_after_joining(const cpBB *bb, const cpBB *left, const cpBB *right) {
    __m128d sums = _mm_add_pd(areas(size_of(right), size_of(left)), areas(size_of_both(left, bb), size_of_both(right, bb)));
    return cpv(_mm_cvtsd_f64(sums), _mm_cvtsd_f64(_mm_unpackhi_pd(sums, sums)));
}

#else

static inline bool overlap(const cpBB *a, const cpBB *b) {
    return (a->l <= b->r) & (a->b <= b->t) & (b->l <= a->r) & (b->b <= a->t);
}

static inline void stretch(cpBB *bb, const cpBB *over) { *bb = cpBBMerge(*bb, *over); }

static inline cpVect areas_after_joining(const cpBB *bb, const cpBB *left, const cpBB *right) {
    return cpv(cpBBArea(*right) + cpBBMergedArea(*left, *bb), cpBBArea(*left) + cpBBMergedArea(*right, *bb));
}

#endif

#endif
