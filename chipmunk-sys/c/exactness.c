/* Stops a build whose arithmetic would not give Chipmunk's usual bits. */
#include "chipmunk/chipmunk.h"

/* 16 differs from 0 only for half-precision floats. */
#if !defined(FLT_EVAL_METHOD) || (FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16)
#error "Chipmunk needs doubles without excess precision. On x86, set CFLAGS='-msse2 -mfpmath=sse'."
#endif

#if !CP_USE_DOUBLES
#error "The bindings need cpFloat to be a double. Take CP_USE_DOUBLES out of CFLAGS."
#endif

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Fast maths is on and cannot be switched off. Take its flags out of CC and CFLAGS."
#endif

typedef char take_fsingle_precision_constant_out_of_CFLAGS[sizeof(0.1) == sizeof(double) ? 1 : -1];
