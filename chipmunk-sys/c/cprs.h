/* What the safe crate needs of Chipmunk beyond its headers. */
#ifndef CPRS_H
#define CPRS_H

#include "chipmunk/chipmunk_private.h"

/* step.c. The space's user data must point at its hooks. */
typedef struct cprsHooks {
    void *(*arbiter_of)(const void *shape_pair, void *space);
    void (*arbiter_updated)(cpArbiter *arbiter, cpSpace *space);
    void (*link_contacts)(cpSpace *space, cpFloat dt);
    void (*part_contacts)(cpSpace *space);
} cprsHooks;

void cprs_step(cpSpace *space, cpFloat dt);
cpCollisionID cprs_collide_shapes(cpShape *a, cpShape *b, cpCollisionID id, cpSpace *space);
cpContactBufferHeader *cprs_new_contact_buffer(cpSpace *space);

/* sleep.c. A writable uint32_t must lie right before every body, constraint and arbiter. */
void cprs_array_delete(cpArray *array, void *object);
void cprs_process_components(cpSpace *space, cpFloat dt);
void cprs_activate(cpBody *body);
void cprs_sleep_with_group(cpBody *body, cpBody *group);

/* glue.c */
void *cprs_allocate(size_t bytes);
void cprs_free(void *memory);
cpHashValue cprs_pair_hash(const cpShape *a, const cpShape *b);
void cprs_arbiter_points(const cpArbiter *arbiter, cpContactPointSet *result);
void cprs_shapes_collide(const cpShape *a, const cpShape *b, cpContactPointSet *result);

/* maths.c. The functions of whichever maths library Chipmunk itself calls. */
cpVect cprs_for_angle(cpFloat angle);
cpFloat cprs_sin(cpFloat x);
cpFloat cprs_acos(cpFloat x);
cpFloat cprs_atan2(cpFloat y, cpFloat x);
cpFloat cprs_pow(cpFloat base, cpFloat exponent);

#endif
