/* Builds the contact graph, and finds the islands that have rested long enough to sleep. They are
 * the ones that Chipmunk finds, in its order, but the search is a loop and gives up on an island at
 * its first restless body. */
#include "cprs.h"

static inline bool is_dynamic(const cpBody *body) { return body->m != INFINITY; }

static inline bool is_kinematic(const cpBody *body) {
    return !is_dynamic(body) && body->sleeping.idleTime != INFINITY;
}

static void count_time_at_rest(cpSpace *space, cpFloat dt) {
    cpFloat speed = space->idleSpeedThreshold;
    cpFloat speed_sq = speed ? speed * speed : cpvlengthsq(space->gravity) * dt * dt;
    for (int i = 0; i < space->dynamicBodies->num; i++) {
        cpBody *body = space->dynamicBodies->arr[i];
        if (!is_dynamic(body)) continue;
        bool restless = cpBodyKineticEnergy(body) > (speed_sq ? body->m * speed_sq : 0.0);
        body->sleeping.idleTime = restless ? 0.0 : body->sleeping.idleTime + dt;
    }
}

static inline void link_to(cpBody *body, cpArbiter *arbiter, struct cpArbiterThread *thread) {
    thread->next = body->arbiterList;
    if (thread->next) cpArbiterThreadForBody(thread->next, body)->prev = arbiter;
    body->arbiterList = arbiter;
}

/* Queues a body's partners so that they come off the stack by contact and then by joint, each in
 * the order of its list. */
static void queue_partners(cpArray *pending, cpBody *body) {
    int low = pending->num;
    CP_BODY_FOREACH_ARBITER(body, arbiter) {
        cpArrayPush(pending, arbiter->body_a == body ? arbiter->body_b : arbiter->body_a);
    }
    CP_BODY_FOREACH_CONSTRAINT(body, joint) cpArrayPush(pending, joint->a == body ? joint->b : joint->a);
    for (int high = pending->num - 1; low < high; low++, high--) {
        void *swapped = pending->arr[low];
        pending->arr[low] = pending->arr[high];
        pending->arr[high] = swapped;
    }
}

/* Adds the island's bodies to `reached`, depth first, until one is restless or was reached from
 * another root, whose search has then failed. Tells whether it got to the end. */
static bool explore(cprsWorld *world, cpBody *root, cpFloat threshold) {
    cpArray *pending = world->pending;
    pending->num = 0;
    for (cpBody *body = root;; body = pending->arr[--pending->num]) {
        if (is_dynamic(body) && body->sleeping.root != root) {
            if (body->sleeping.root || body->sleeping.idleTime < threshold) return false;
            body->sleeping.root = root;
            cpArrayPush(world->reached, body);
            queue_partners(pending, body);
        }
        if (pending->num == 0) return true;
    }
}

static void put_islands_to_sleep(cpSpace *space) {
    cprsWorld *world = cprs_world(space);
    cpArray *bodies = space->dynamicBodies, *reached = world->reached;
    cpFloat threshold = space->sleepTimeThreshold;
    for (int i = 0; i < bodies->num;) {
        cpBody *root = bodies->arr[i];
        int first = reached->num;
        bool may_sleep = root->sleeping.idleTime >= threshold && is_dynamic(root) && !root->sleeping.root;
        if (!may_sleep || !explore(world, root, threshold)) {
            i++;
            continue;
        }
        /* After its root, an island lists the last to be reached first. */
        for (cpBody *last = root; --reached->num > first; last = last->sleeping.next) {
            last->sleeping.next = reached->arr[reached->num];
        }
        /* Another body takes the root's place in the array. */
        world->hooks.sleep_island(root);
    }
    while (reached->num > 0) ((cpBody *)reached->arr[--reached->num])->sleeping.root = NULL;
}

void cprs_link_contacts(cpSpace *space, cpFloat dt) {
    void (*wake)(cpBody *) = cprs_world(space)->hooks.wake;
    bool may_sleep = space->sleepTimeThreshold != INFINITY;
    if (may_sleep) count_time_at_rest(space, dt);

    /* Those that waking adds to the list are in the graph already. */
    int fresh = space->arbiters->num;
    for (int i = 0; i < fresh; i++) {
        cpArbiter *arbiter = space->arbiters->arr[i];
        cpBody *a = arbiter->body_a, *b = arbiter->body_b;
        if (may_sleep && (a->sleeping.root || is_kinematic(b))) wake(a);
        if (may_sleep && (b->sleeping.root || is_kinematic(a))) wake(b);
        link_to(a, arbiter, &arbiter->thread_a);
        link_to(b, arbiter, &arbiter->thread_b);
    }
    if (!may_sleep) return;

    for (int i = 0; i < space->constraints->num; i++) {
        cpConstraint *joint = space->constraints->arr[i];
        if (is_kinematic(joint->b)) wake(joint->a);
        if (is_kinematic(joint->a)) wake(joint->b);
    }
    put_islands_to_sleep(space);
}
