/** @file library.h The C library, for C++. */

#ifndef BRIDGE_LIBRARY_H
#define BRIDGE_LIBRARY_H

extern "C" {
#include "3d/camera/drag.h"
#include "3d/camera/senses.h"
#include "3d/gl/renderer.h"
#include "3d/pick/pick.h"
#include "3d/reserve.h"
#include "3d/scene/labels.h"
#include "3d/scene/turns.h"
#include "3d/soft/soft.h"
#include "3d/structures/structures.h"
#include "3d/tiles/catalogue.h"
}

/** Owns an object of the library's. */
template <typename T, void (*Destroy)(T *)>
using Owned = std::unique_ptr<T, std::integral_constant<decltype(Destroy), Destroy>>;

/** A place in the game's units, in the library's. */
inline R3dPoint ToTiles(double x, double y, double z)
{
	return {x / double{R3D_TILE_UNITS}, y / double{R3D_TILE_UNITS}, z / double{R3D_LEVEL_UNITS} * R3D_LEVEL_TILES};
}

#endif /* BRIDGE_LIBRARY_H */
