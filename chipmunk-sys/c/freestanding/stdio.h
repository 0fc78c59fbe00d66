/* There is nowhere to print. Chipmunk only does so for its assertions. */
#pragma once

#define fprintf(...) ((void)0)
#define printf(...) ((void)0)
#define vfprintf(...) ((void)0)
