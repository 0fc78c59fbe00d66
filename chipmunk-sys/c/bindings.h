/* The headers that the crate's root binds. */
#include "chipmunk/chipmunk_private.h"

#include "chipmunk/chipmunk_unsafe.h"
#include "chipmunk/cpMarch.h"
#include "chipmunk/cpPolyline.h"
