/**
 * @file
 * The space that is opaque in all eight views of a ship or an aircraft. Private to the fitter.
 *
 * Call r3d_volume_carve, read the cells, build a mesh in grid coordinates, then r3d_volume_finish. Grid coordinates
 * count cells, with x and y measured from the middle of the grid. A cell is one pixel, or several of a large picture.
 */
#ifndef R3D_SOLIDS_VOLUME_H
#define R3D_SOLIDS_VOLUME_H

#include "3d/solids/pose.h"

enum {
	R3D_VOLUME_MAX_LENGTH = 128,
	R3D_VOLUME_MAX_WIDTH = 80,
	R3D_VOLUME_LAYERS = 64,
};

typedef struct R3dVolume {
	int length, width;
	vec3s cell;                                                    /**< Game units. */
	uint64_t columns[R3D_VOLUME_MAX_LENGTH][R3D_VOLUME_MAX_WIDTH]; /**< Bit z is layer z. Symmetric in y. */
} R3dVolume;

/** The layers from low up to, but not including, high. Empty when they are equal. */
typedef struct R3dLayers {
	int low, high;
} R3dLayers;

/** The grid coordinate of the middle of a cell. */
static inline float r3d_volume_x(const R3dVolume *volume, int x)
{
	return (float)x + (float)(1 - volume->length) / 2;
}

static inline float r3d_volume_y(const R3dVolume *volume, int y)
{
	return (float)y + (float)(1 - volume->width) / 2;
}

/** Line the views up, and set the lenses to take grid coordinates. The caller frees it. NULL when out of memory. */
R3dVolume *r3d_volume_carve(R3dPoses *poses);

/** From the lowest set bit to the highest. */
R3dLayers r3d_volume_layers(uint64_t column);

/** Cells across the body in one layer of one section. */
int r3d_volume_breadth(const R3dVolume *volume, int x, int z);

/** Turn the mesh and the lenses to game units, with `floor_layer` at z = 0, and texture what is not a cutout. */
void r3d_volume_finish(const R3dVolume *volume, float floor_layer, R3dPoses *poses, R3dShape *shape);

#endif
