#include "3d/solids/fit.h"

#include <stb/stb_ds.h>

#include "3d/solids/body.h"

/* Thin wings that are a pixel out lose much overlap and still look right, so this only catches what is no vehicle. */
static const float MIN_OVERLAP = 0.45F;

R3dShape r3d_fit_vehicle(const R3dImage views[R3D_VIEWS], R3dBody body)
{
	R3dShape shape = {0};
	R3dPoses poses;
	if (!r3d_pose_begin(views, &poses)) return shape;
	switch (body) {
		case R3D_BODY_LAND: r3d_body_land(&poses, &shape); break;
		case R3D_BODY_SHIP: r3d_body_ship(&poses, &shape); break;
		case R3D_BODY_AIRCRAFT: r3d_body_aircraft(&poses, &shape); break;
	}
	for (int view = 0; view < R3D_VIEWS; view++) {
		shape.overlap += r3d_raster_overlap(&shape, views, view, &poses.lenses[view], NULL) / R3D_VIEWS;
	}
	if (shape.overlap < MIN_OVERLAP) arrfree(shape.quads);
	return shape;
}
