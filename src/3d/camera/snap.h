/**
 * @file
 * The grid, the ladder of distances and the directions that a snapped camera keeps to.
 */
#ifndef R3D_CAMERA_SNAP_H
#define R3D_CAMERA_SNAP_H

#include "3d/camera/view.h"

/** The nearest multiple of `step`, ties away from zero, among those from `low` to `high`; failing any, their middle. */
double r3d_snap_to_grid(double value, double step, double low, double high);

/** The nearest `rung` times a power of two on a log scale, a tie being the smaller, among those from `low` to `high`.
 */
double r3d_snap_to_ladder(double distance, double rung, double low, double high);

/** The nearest of the four classic directions. */
double r3d_snap_yaw_deg(double yaw_deg);

/** The next multiple of `step_deg` from the classic direction, beyond a yaw in the direction of `sign`. */
double r3d_snap_next_yaw_deg(double yaw_deg, double step_deg, int sign);

/** The shift, under half a pixel, that puts the art of a parallel view on whole pixels. */
R3dPixel r3d_snap_pixel_shift(const R3dView *view, int width, int height);

#endif
