/**
 * @file
 * A mesh that is textured with the pictures it was derived from.
 *
 * Positions are in game units (units.h) from the pictures' anchor. Texture coordinates are the (u, v) of
 * sprites/image.h at normal zoom, so a shape fits any recolouring, animation frame or resolution of its pictures.
 */
#ifndef R3D_SOLIDS_SHAPE_H
#define R3D_SOLIDS_SHAPE_H

#include <stdbool.h>
#include <stdint.h>

enum {
	R3D_VIEWS = 8 /**< A vehicle's pictures, by where its nose points on screen: N, NE, E, SE, S, SW, W, NW. */
};

typedef struct R3dShapeCorner {
	float x, y, z;
	float u, v;
} R3dShapeCorner;

/** The point at height z that the classic view shows at (u, v), painted from there. */
static inline R3dShapeCorner r3d_corner_shown_at(float u, float v, float z)
{
	return (R3dShapeCorner){(v + z) / 2 - u / 4, (v + z) / 2 + u / 4, z, u, v};
}

/** Drawn as triangles 0 1 2 and 0 2 3, from the side where they run anticlockwise. A triangle repeats corner 2. */
typedef struct R3dShapeQuad {
	R3dShapeCorner corners[4];
	uint8_t view; /**< Which picture it shows; 0 for things that have only one. */
	bool cutout;  /**< Transparent pixels are holes. Otherwise they take the nearest opaque colour. */
} R3dShapeQuad;

/** The same quad, seen from its other side. */
static inline R3dShapeQuad r3d_quad_reversed(R3dShapeQuad quad)
{
	R3dShapeCorner second = quad.corners[1];
	quad.corners[1] = quad.corners[3];
	quad.corners[3] = second;
	return quad;
}

typedef struct R3dShape {
	R3dShapeQuad *quads; /**< An stb_ds array. Empty when the pictures are better left as a billboard. */
	float overlap;       /**< Intersection over union of the mesh's silhouette and the pictures', 0 to 1. */
} R3dShape;

void r3d_shape_add_both_sides(R3dShape *shape, R3dShapeQuad quad);

#endif
