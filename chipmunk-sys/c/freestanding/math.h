/* WebAssembly has an instruction for each of these. The rest come from the `libm` crate. */
#pragma once

#define INFINITY __builtin_inff()

#define ceil(x) __builtin_ceil(x)
#define fabs(x) __builtin_fabs(x)
#define floor(x) __builtin_floor(x)
#define sqrt(x) __builtin_sqrt(x)

#include "portable_math.h"
