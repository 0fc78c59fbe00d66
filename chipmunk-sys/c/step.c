/* Upstream's step, compiled a second time with four of its calls sent to hooks. */
#define cpContactBufferGetArray cprs_contact_buffer_get_array
#define cpShapeUpdateFunc cprs_shape_update_func
#define cpSpaceAddPostStepCallback cprs_add_post_step_callback
#define cpSpaceArbiterSetFilter cprs_arbiter_set_filter
#define cpSpaceCollideShapes cprs_collide_shapes
#define cpSpaceGetPostStepCallback cprs_get_post_step_callback
#define cpSpaceLock cprs_lock
#define cpSpacePushContacts cprs_push_contacts
#define cpSpacePushFreshContactBuffer cprs_push_fresh_contact_buffer
#define cpSpaceStep cprs_step
#define cpSpaceUnlock cprs_unlock

#include "cprs.h"

#define HOOKS(space) ((const cprsHooks *)(space)->userData)

#define cpHashSetInsert(set, hash, pair, make, space) \
    ((void)(hash), (void)(make), HOOKS(space)->arbiter_of(pair, space))
#define cpArbiterUpdate(arbiter, info, space) \
    (cpArbiterUpdate(arbiter, info, space), HOOKS(space)->arbiter_updated(arbiter, space))
#define cpSpaceProcessComponents(space, dt) HOOKS(space)->link_contacts(space, dt)
#define cpHashSetFilter(set, keep, space) HOOKS(space)->part_contacts(space)

#include "cpSpaceStep.c"

cpContactBufferHeader *cprs_new_contact_buffer(cpSpace *space) {
    return cpSpaceAllocContactBuffer(space);
}
