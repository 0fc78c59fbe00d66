/* Upstream's step, compiled a second time with its bookkeeping sent to ours. */
#define cpShapeUpdateFunc cprs_shape_update_func
#define cpSpaceAddPostStepCallback cprs_add_post_step_callback
#define cpSpaceArbiterSetFilter cprs_arbiter_set_filter
#define cpSpaceCollideShapes cprs_collide_shapes
#define cpSpaceGetPostStepCallback cprs_get_post_step_callback
#define cpSpaceLock cprs_lock
#define cpSpaceStep cprs_step
#define cpSpaceUnlock cprs_unlock

#include "cprs.h"

#define HOOKS(space) (&cprs_world(space)->hooks)

#define cpHashSetInsert(set, hash, pair, make, space) \
    ((void)(hash), (void)(make), HOOKS(space)->arbiter_of(pair, space))
#define cpArbiterUpdate(arbiter, info, space) \
    (cpArbiterUpdate(arbiter, info, space), HOOKS(space)->arbiter_updated(arbiter, space))
#define cpSpaceProcessComponents(space, dt) HOOKS(space)->link_contacts(space, dt)
#define cpHashSetFilter(set, keep, space) HOOKS(space)->part_contacts(space)
#define cpSpaceActivateBody(space, body) HOOKS(space)->rejoin(body)
#define cpSpatialIndexEach(index, update, data)
#define cpSpatialIndexReindexQuery(index, collide, space) HOOKS(space)->find_collisions(space)

static inline void list_arbiter(cpArray *list, void *arbiter) {
    ((uint32_t *)arbiter)[-1] = list->num;
    cpArrayPush(list, arbiter);
}

#define cpArrayPush list_arbiter

static inline struct cpContact *contact_room(cpSpace *space) {
    cprsWorld *world = cprs_world(space);
    if (world->contacts_used + CP_MAX_CONTACTS_PER_ARBITER > world->contact_room) {
        world->hooks.make_contact_room(space);
    }
    return world->contacts + world->contacts_used;
}

static inline void claim_contacts(cpSpace *space, int count) { cprs_world(space)->contacts_used += count; }
static inline void return_contacts(cpSpace *space, int count) { cprs_world(space)->contacts_used -= count; }

/* These four are defined in the file that calls them. Pasting the first word after the bracket tells
 * a definition, which starts with its type and is left unused, from a call. */
#define cpSpacePushFreshContactBuffer(first) START_##first)
#define START_cpSpace cprs_unused_start(cpSpace
#define START_space HOOKS(space)->start_contact_buffer(space
#define cpContactBufferGetArray(first) ROOM_##first)
#define ROOM_cpSpace cprs_unused_room(cpSpace
#define ROOM_space contact_room(space
#define cpSpacePushContacts(first, count) CLAIM_##first, count)
#define CLAIM_cpSpace cprs_unused_claim(cpSpace
#define CLAIM_space claim_contacts(space
#define cpSpacePopContacts(first, count) RETURN_##first, count)
#define RETURN_cpSpace cprs_unused_return(cpSpace
#define RETURN_space return_contacts(space

/* A shape asks for corrections of its own by any bit of its user data. */
static inline struct cpCollisionInfo collide(const cpShape *a, const cpShape *b, cpCollisionID id,
                                             struct cpContact *room, cpSpace *space) {
    if (!cprs_world(space)->corrections && !a->userData && !b->userData) return cpCollide(a, b, id, room);
    bool is_turned = a->klass->type > b->klass->type;
    struct cpCollisionInfo info = {.a = is_turned ? b : a, .b = is_turned ? a : b, .id = id, .arr = room};
    HOOKS(space)->correct(&info, space);
    return info;
}

#define cpCollide(a, b, id, room) collide(a, b, id, room, space)

/* Worked out again only when its arguments change. The two zeros compare equal, but may differ. */
static inline cpFloat power(cpFloat known[3], cpFloat base, cpFloat exponent) {
    if (known[0] != base || known[1] != exponent || base == 0.0) {
        known[0] = base, known[1] = exponent, known[2] = cpfpow(base, exponent);
    }
    return known[2];
}

#undef cpfpow
#define cpfpow(base, exponent) power(cprs_world(space)->powers[&(base) == &space->damping], base, exponent)

#include "cpSpaceStep.c"

#undef cpSpatialIndexEach
#undef cpSpatialIndexReindexQuery

/* No callback can change a tree, so the search may run this many leaves ahead of them. */
#define LEAVES_AT_ONCE 32

static void collide_in_trees(cpSpace *space, cprsTrees *trees) {
    uint32_t count = trees->moving.count;
    if (count == 0) return;
    cprs_trees_begin(trees);
    cprs_tree_list_as_chained(trees, &trees->moving);
    for (uint32_t i = 0; i < count; i++) {
        const cprsNode *leaf = &trees->nodes[2 * trees->listed[i]];
        if (!cpBBContainsBB(leaf->bb, cpShapeCacheBB(leaf->link.shape))) {
            cprs_tree_update(trees, &trees->moving, trees->listed[i]);
        }
    }

    cprs_tree_list_in_order(trees, &trees->moving);
    for (uint32_t first = 0; first < count; first += LEAVES_AT_ONCE) {
        uint32_t left = count - first;
        cprs_tree_find_candidates(trees, trees->listed + first, left < LEAVES_AT_ONCE ? left : LEAVES_AT_ONCE);
        for (uint32_t i = 0; i < trees->candidate_count; i++) {
            cprsCandidate pair = trees->candidates[i];
            cpCollisionID fresh = 0, *cache = pair.gjk_cache ? pair.gjk_cache : &fresh;
            *cache = cprs_collide_shapes(pair.shapes[0], pair.shapes[1], *cache, space);
        }
        trees->candidate_count = 0;
    }
    trees->stamp++;
}

/* Brings the moving shapes to their bodies, and runs the broad and the narrow phase. */
void cprs_find_collisions(cpSpace *space) {
    if (!cprs_world(space)->uses_hash) {
        collide_in_trees(space, &cprs_world(space)->trees);
        return;
    }
    cpSpatialIndex *moving = space->dynamicShapes;
    cpSpatialIndexEach(moving, (cpSpatialIndexIteratorFunc)cprs_shape_update_func, NULL);
    cpSpatialIndexReindexQuery(moving, (cpSpatialIndexQueryFunc)cprs_collide_shapes, space);
}
