/* Rust's own sin and pow need not be the ones that C links, so Rust calls these. */
#include "cprs.h"

cpVect cprs_for_angle(cpFloat angle) { return cpvforangle(angle); }
cpFloat cprs_sin(cpFloat x) { return cpfsin(x); }
cpFloat cprs_acos(cpFloat x) { return cpfacos(x); }
cpFloat cprs_atan2(cpFloat y, cpFloat x) { return cpfatan2(y, x); }
cpFloat cprs_pow(cpFloat base, cpFloat exponent) { return cpfpow(base, exponent); }
