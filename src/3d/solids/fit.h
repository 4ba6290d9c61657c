/**
 * @file
 * Pictures in, mesh out.
 *
 * These functions keep no state and may run on any thread. Pictures are at normal zoom, may be empty, and count as
 * opaque where alpha is at least 128. The caller frees a result with arrfree(shape.quads).
 */
#ifndef R3D_SOLIDS_FIT_H
#define R3D_SOLIDS_FIT_H

#include "3d/solids/shape.h"
#include "3d/sprites/image.h"

typedef enum R3dPlotUse {
	R3D_PLOT_ANY,
	R3D_PLOT_SHED, /**< A depot or hangar: a hollow building, whose doorway is a hole in the picture. */
	R3D_PLOT_PIER, /**< A slab with cargo on it. */
	R3D_PLOT_QUAY, /**< The same, but one level high and over all of the plot, though the shore buries some of it. */
	R3D_PLOT_PLATFORM,  /**< A low slab, with no more on it than walls, pillars and signs. */
	R3D_PLOT_TRACKSIDE, /**< A strip on the near side of a track, whose building may have a bridge over that. */
	R3D_PLOT_RAISED,    /**< It may stand on legs. */
	R3D_PLOT_FENCE,     /**< The picture is of a fence or a hedge around the plot. */
	R3D_PLOT_PAVED,     /**< What fits within its outline lies flat. */
} R3dPlotUse;

/** What the map says about the ground that a building stands on, at z = 0. */
typedef struct R3dPlot {
	float x0, y0, x1, y1; /**< Game units from the anchor. One tile is 0, 0, 16, 16; a building may span up to 4 x 4. */
	R3dPlotUse use;
} R3dPlot;

/** Boxes, roofs and drums that match a building's picture. Takes milliseconds; for a fence, microseconds. */
R3dShape r3d_fit_building(const R3dImage *image, R3dPlot plot);

/** One rough box, to show until r3d_fit_building has finished. Takes microseconds. */
R3dShape r3d_fit_stand_in(const R3dImage *image, R3dPlot plot);

typedef enum R3dBody {
	R3D_BODY_LAND, /**< Rail and road: an extruded side profile. */
	R3D_BODY_SHIP,
	R3D_BODY_AIRCRAFT,
} R3dBody;

/**
 * A vehicle from its eight pictures. The nose points along +x; the middle of the body is at x = y = 0, and its
 * wheels, or its waterline, at z = 0.
 */
R3dShape r3d_fit_vehicle(const R3dImage views[R3D_VIEWS], R3dBody body);

#endif
