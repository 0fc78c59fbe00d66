/* Upstream's sleeping, compiled a second time without its linear searches, which make a large
 * group take quadratic time to sleep or wake. The arrays end up in the same order. */
#define cpArrayDeleteObj cprs_array_delete
#define cpBodyActivate cprs_activate
#define cpBodyActivateStatic cprs_activate_static
#define cpBodySleep cprs_sleep
#define cpBodySleepWithGroup cprs_sleep_with_group
#define cpSpaceActivateBody cprs_activate_body
#define cpSpaceProcessComponents cprs_process_components

#include "cprs.h"

/* A body leaves its group as it is roused, so it is never roused twice. */
#define cpArrayContains(roused, body) cpFalse

/* Calls in upstream, which asks for every contact several times in a step. */
#define cpBodyIsSleeping(body) ((body)->sleeping.root != NULL)
#define cpBodyGetType(body)                                      \
    ((body)->sleeping.idleTime == INFINITY ? CP_BODY_TYPE_STATIC \
     : (body)->m == INFINITY               ? CP_BODY_TYPE_KINEMATIC \
                                           : CP_BODY_TYPE_DYNAMIC)

#include "cpSpaceComponent.c"

/* Where the object last stood in an array. It is only a guess until it has been compared. */
static uint32_t *hint(void *object) { return (uint32_t *)object - 1; }

/* Searches from the end, where new objects are, and corrects hints for twice the distance
 * covered, so that any run of deletions takes linear time in all. */
static int find(cpArray *array, void *object) {
    uint32_t guess = *hint(object);
    if (guess < (uint32_t)array->num && array->arr[guess] == object) return (int)guess;

    int found = -1, stop = 0;
    for (int i = array->num - 1; i >= 0 && i >= stop; i--) {
        *hint(array->arr[i]) = (uint32_t)i;
        if (array->arr[i] == object) {
            found = i;
            stop = i - (array->num - i);
        }
    }
    return found;
}

void cprs_array_delete(cpArray *array, void *object) {
    int hole = find(array, object);
    if (hole < 0) return;

    void *last = cpArrayPop(array);
    if (last != object) {
        array->arr[hole] = last;
        *hint(last) = (uint32_t)hole;
    }
}
