#include "3d/solids/shape.h"

#include <stb/stb_ds.h>

void r3d_shape_add_both_sides(R3dShape *shape, R3dShapeQuad quad)
{
	arrput(shape->quads, quad);
	arrput(shape->quads, r3d_quad_reversed(quad));
}
