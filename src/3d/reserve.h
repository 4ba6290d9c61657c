/**
 * @file
 * Memory that is set aside for the allocations which cannot be refused, such as the growth of an stb_ds array.
 *
 * When the system refuses one of those, the reserve is given back and the allocation is tried again. The host then
 * finds that the reserve is gone, and should destroy its scene. The reserve is never touched, so it takes address
 * space and no real memory. There is one for the process, and any thread may release it.
 */
#ifndef R3D_RESERVE_H
#define R3D_RESERVE_H

#include <stdbool.h>

enum { R3D_RESERVE_BYTES = 128 << 20 };

/** Take the reserve if it is not held. @return False, with none held, unless as much again could be had too. */
bool r3d_reserve_renew(void);

/** @return Whether it was held. */
bool r3d_reserve_release(void);

bool r3d_reserve_is_held(void);

#endif
