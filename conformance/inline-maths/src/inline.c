/* Calls the headers' inline functions by name, on arguments taken from a flat list of numbers. */
#include <math.h>
#include <string.h>

/* Whichever maths library chipmunk-sys was built with is the one to compare on. */
struct pair { double x, y; };
struct pair cprs_for_angle(double angle);
double cprs_sin(double x), cprs_acos(double x), cprs_atan2(double y, double x);
#define cos(angle) cprs_for_angle(angle).x
#define sin cprs_sin
#define acos cprs_acos
#define atan2 cprs_atan2

#include "chipmunk/chipmunk.h"

#define F(i) in[i]
#define V(i) ((cpVect){F(i), F(i + 1)})
#define B(i) ((cpBB){F(i), F(i + 1), F(i + 2), F(i + 3)})
#define M(i) ((cpMat2x2){F(i), F(i + 1), F(i + 2), F(i + 3)})
#define T(i) ((cpTransform){F(i), F(i + 1), F(i + 2), F(i + 3), F(i + 4), F(i + 5)})

#define CALL(type, function, ...)              \
    if (strcmp(name, #function) == 0) {        \
        type result = function(__VA_ARGS__);   \
        memcpy(out, &result, sizeof result);   \
        return sizeof result / sizeof(double); \
    }

/* Returns how many numbers it wrote: none if the name is unknown. */
size_t call_inline(const char *name, const double in[12], double out[6]) {
    CALL(cpFloat, cpfmax, F(0), F(1))
    CALL(cpFloat, cpfmin, F(0), F(1))
    CALL(cpFloat, cpfabs, F(0))
    CALL(cpFloat, cpfclamp, F(0), F(1), F(2))
    CALL(cpFloat, cpfclamp01, F(0))
    CALL(cpFloat, cpflerp, F(0), F(1), F(2))
    CALL(cpFloat, cpflerpconst, F(0), F(1), F(2))
    CALL(cpVect, cpv, F(0), F(1))
    CALL(cpFloat, cpveql, V(0), V(2))
    CALL(cpVect, cpvadd, V(0), V(2))
    CALL(cpVect, cpvsub, V(0), V(2))
    CALL(cpVect, cpvneg, V(0))
    CALL(cpVect, cpvmult, V(0), F(2))
    CALL(cpFloat, cpvdot, V(0), V(2))
    CALL(cpFloat, cpvcross, V(0), V(2))
    CALL(cpVect, cpvperp, V(0))
    CALL(cpVect, cpvrperp, V(0))
    CALL(cpVect, cpvproject, V(0), V(2))
    CALL(cpVect, cpvforangle, F(0))
    CALL(cpFloat, cpvtoangle, V(0))
    CALL(cpVect, cpvrotate, V(0), V(2))
    CALL(cpVect, cpvunrotate, V(0), V(2))
    CALL(cpFloat, cpvlengthsq, V(0))
    CALL(cpFloat, cpvlength, V(0))
    CALL(cpVect, cpvlerp, V(0), V(2), F(4))
    CALL(cpVect, cpvnormalize, V(0))
    CALL(cpVect, cpvslerp, V(0), V(2), F(4))
    CALL(cpVect, cpvslerpconst, V(0), V(2), F(4))
    CALL(cpVect, cpvclamp, V(0), F(2))
    CALL(cpVect, cpvlerpconst, V(0), V(2), F(4))
    CALL(cpFloat, cpvdist, V(0), V(2))
    CALL(cpFloat, cpvdistsq, V(0), V(2))
    CALL(cpFloat, cpvnear, V(0), V(2), F(4))
    CALL(cpVect, cpClosetPointOnSegment, V(0), V(2), V(4))
    CALL(cpMat2x2, cpMat2x2New, F(0), F(1), F(2), F(3))
    CALL(cpVect, cpMat2x2Transform, M(0), V(4))
    CALL(cpBB, cpBBNew, F(0), F(1), F(2), F(3))
    CALL(cpBB, cpBBNewForExtents, V(0), F(2), F(3))
    CALL(cpBB, cpBBNewForCircle, V(0), F(2))
    CALL(cpFloat, cpBBIntersects, B(0), B(4))
    CALL(cpFloat, cpBBContainsBB, B(0), B(4))
    CALL(cpFloat, cpBBContainsVect, B(0), V(4))
    CALL(cpBB, cpBBMerge, B(0), B(4))
    CALL(cpBB, cpBBExpand, B(0), V(4))
    CALL(cpVect, cpBBCenter, B(0))
    CALL(cpFloat, cpBBArea, B(0))
    CALL(cpFloat, cpBBMergedArea, B(0), B(4))
    CALL(cpFloat, cpBBSegmentQuery, B(0), V(4), V(6))
    CALL(cpFloat, cpBBIntersectsSegment, B(0), V(4), V(6))
    CALL(cpVect, cpBBClampVect, B(0), V(4))
    CALL(cpVect, cpBBWrapVect, B(0), V(4))
    CALL(cpBB, cpBBOffset, B(0), V(4))
    CALL(cpTransform, cpTransformNew, F(0), F(1), F(2), F(3), F(4), F(5))
    CALL(cpTransform, cpTransformNewTranspose, F(0), F(1), F(2), F(3), F(4), F(5))
    CALL(cpTransform, cpTransformInverse, T(0))
    CALL(cpTransform, cpTransformMult, T(0), T(6))
    CALL(cpVect, cpTransformPoint, T(0), V(6))
    CALL(cpVect, cpTransformVect, T(0), V(6))
    CALL(cpBB, cpTransformbBB, T(0), B(6))
    CALL(cpTransform, cpTransformTranslate, V(0))
    CALL(cpTransform, cpTransformScale, F(0), F(1))
    CALL(cpTransform, cpTransformRotate, F(0))
    CALL(cpTransform, cpTransformRigid, V(0), F(2))
    CALL(cpTransform, cpTransformRigidInverse, T(0))
    CALL(cpTransform, cpTransformWrap, T(0), T(6))
    CALL(cpTransform, cpTransformWrapInverse, T(0), T(6))
    CALL(cpTransform, cpTransformOrtho, B(0))
    CALL(cpTransform, cpTransformBoneScale, V(0), V(2))
    CALL(cpTransform, cpTransformAxialScale, V(0), V(2), F(4))
    return 0;
}
