/* Which boxes a broad phase can take. One NaN would spread to every box of a tree, and boxes that
 * were all clamped to one spot would all meet. Collisions are still tested against the true boxes. */
#ifndef CPRS_BOUNDS_H
#define CPRS_BOUNDS_H

#include "cprs.h"

/* Beyond any real use, and far enough from infinity to be padded. NaN is not within it. */
static inline bool is_within_reach(cpFloat number) { return fabs(number) <= 1e300; }

static inline bool has_overflowed(cpBB bb) {
    return !(is_within_reach(bb.l) && is_within_reach(bb.b) && is_within_reach(bb.r) &&
             is_within_reach(bb.t));
}

#endif
