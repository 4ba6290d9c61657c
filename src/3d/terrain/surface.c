#include "3d/terrain/surface.h"

int r3d_corner_x(int corner)
{
	return (corner & 3) <= R3D_CORNER_S;
}

int r3d_corner_y(int corner)
{
	return r3d_corner_x(corner + 3);
}

static int raised(int slope, int corner)
{
	return (slope >> (corner & 3)) & 1;
}

static int corner_level(int slope, int corner)
{
	return raised(slope, corner) + ((slope & R3D_SLOPE_STEEP) != 0 && !raised(slope, corner + 2));
}

/** The game folds a tile along the diagonal whose ends are level, and along the lower one when both are. */
static R3dCorner upper_apex(int slope)
{
	if (slope & R3D_SLOPE_HALFTILE) return (R3dCorner)(slope >> 6);
	bool level_we = raised(slope, R3D_CORNER_W) == raised(slope, R3D_CORNER_E);
	bool level_ns = raised(slope, R3D_CORNER_N) == raised(slope, R3D_CORNER_S);
	bool fold_we = level_we && (!level_ns || !raised(slope, R3D_CORNER_W));
	return fold_we ? R3D_CORNER_S : R3D_CORNER_W;
}

R3dFace r3d_surface_face(R3dSurface surface, int index)
{
	R3dFace face = {.apex = (R3dCorner)((upper_apex(surface.slope) + (index == 0 ? 2 : 0)) & 3)};
	bool platform = index == 1 && (surface.slope & R3D_SLOPE_HALFTILE);
	int highest = surface.slope & R3D_SLOPE_STEEP ? 2 : 1;
	for (int i = 0; i < 3; i++)
		face.levels[i] = platform ? highest : corner_level(surface.slope, (int)face.apex + 3 + i);
	return face;
}

/** How far a place lies from the apex toward a corner beside it. */
static double toward(const R3dFace *face, int corner, double x, double y)
{
	int apex_x = r3d_corner_x(face->apex);
	int apex_y = r3d_corner_y(face->apex);
	return (x - apex_x) * (r3d_corner_x(corner) - apex_x) + (y - apex_y) * (r3d_corner_y(corner) - apex_y);
}

double r3d_face_side(const R3dFace *face, double x, double y)
{
	return 1 - toward(face, (int)face->apex + 3, x, y) - toward(face, (int)face->apex + 1, x, y);
}

double r3d_face_level(const R3dFace *face, double x, double y)
{
	return face->levels[1] + (face->levels[0] - face->levels[1]) * toward(face, (int)face->apex + 3, x, y) +
	       (face->levels[2] - face->levels[1]) * toward(face, (int)face->apex + 1, x, y);
}

double r3d_surface_level(R3dSurface surface, double x, double y)
{
	R3dFace face = r3d_surface_face(surface, 1);
	if (r3d_face_side(&face, x, y) < 0) face = r3d_surface_face(surface, 0);
	return surface.level + r3d_face_level(&face, x, y);
}
