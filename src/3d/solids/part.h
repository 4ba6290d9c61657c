/**
 * @file
 * The convex solids that a building is put together from. Private to the fitter.
 */
#ifndef R3D_SOLIDS_PART_H
#define R3D_SOLIDS_PART_H

#include <cglm/struct/vec3.h>

#include "3d/solids/fit.h"

enum {
	R3D_MAX_PARTS = 8,
	R3D_PART_MAX_SIDES = 12,
	R3D_PART_MAX_FACES = 2 * R3D_PART_MAX_SIDES + R3D_PART_MAX_SIDES / 2, /**< Walls, roof sides, strips of top. */
};

typedef enum R3dPartKind {
	R3D_PART_BOX,
	R3D_PART_GABLE_X, /**< The ridge runs along x. */
	R3D_PART_GABLE_Y,
	R3D_PART_HIP,
	R3D_PART_DRUM,
	R3D_PART_CONE, /**< A drum that tapers all the way from the ground, or has a conical roof. */
	R3D_PART_KINDS,
} R3dPartKind;

typedef struct R3dPart {
	R3dPartKind kind;
	float x0, y0, x1, y1;
	float eaves; /**< Height of the walls. */
	float rise;  /**< Height of the roof above them; 0 for boxes and drums. */
	float flat;  /**< Share of the span that is level on top of the roof: 0 for a ridge or a point. */
	float floor; /**< Height at which the walls start: 0, but for a bridge over the track behind the plot. */
} R3dPart;

typedef struct R3dParts {
	R3dPart parts[R3D_MAX_PARTS];
	int count;
} R3dParts;

typedef enum R3dFaceRole {
	R3D_FACE_WALL,
	R3D_FACE_GABLE,
	R3D_FACE_SLOPE,
	R3D_FACE_TOP,
} R3dFaceRole;

/** Anticlockwise from outside. Corners 0 and 1 are level and lowest; a triangle repeats corner 2. */
typedef struct R3dFace {
	vec3s corners[4];
	vec3s normal; /**< Outward, of any length but 0. */
	R3dFaceRole role;
} R3dFace;

/** x + y, which is also v, where column u of the picture crosses the plot's far edge. */
static inline float r3d_plot_back(R3dPlot plot, float u)
{
	return glm_max(2 * plot.x0 + u / 2, 2 * plot.y0 - u / 2);
}

static inline float r3d_plot_front(R3dPlot plot, float u)
{
	return glm_min(2 * plot.x1 + u / 2, 2 * plot.y1 - u / 2);
}

/** Whether the longer sides run along x. */
static inline bool r3d_plot_runs_along_x(R3dPlot plot)
{
	return plot.x1 - plot.x0 > plot.y1 - plot.y0;
}

static inline bool r3d_part_is_round(R3dPartKind kind)
{
	return kind == R3D_PART_DRUM || kind == R3D_PART_CONE;
}

static inline bool r3d_part_has_roof(R3dPartKind kind)
{
	return kind != R3D_PART_BOX && kind != R3D_PART_DRUM;
}

/** Positive when a face with this normal shows in the classic view, whose ray is (1, 1, 2). */
static inline float r3d_face_exposure(vec3s normal)
{
	return normal.x + normal.y + 2 * normal.z;
}

/** Every face that is not on the ground. @return Their number. */
int r3d_part_faces(const R3dPart *part, R3dFace faces[R3D_PART_MAX_FACES]);

/** Whether it stands on the plot and has proportions that a building might have. */
bool r3d_part_is_plausible(const R3dPart *part, R3dPlot plot);

/** The nearest part that is plausible, or close to it. */
R3dPart r3d_part_confine(R3dPart part, R3dPlot plot);

/** A part of another kind that fills about the same space. */
R3dPart r3d_part_convert(R3dPart part, R3dPartKind kind);

/** The box that explains the outline of the listed pixels, or of all opaque ones when the list is NULL. */
R3dPart r3d_part_seed(const R3dImage *image, const int *pixels, int count, R3dPlot plot);

/** A drum in the middle of a tall or round picture, with room for posts beside it. @return False for any other picture.
 */
bool r3d_part_core(const R3dImage *image, R3dPlot plot, R3dPart *core);

/** A bridge over the track, some share of the way along the plot. @return False if the picture has nothing there. */
bool r3d_part_bridge(const R3dImage *image, R3dPlot plot, float share, R3dPart *bridge);

/** The seed for the whole picture; on a dock, its slab. */
R3dPart r3d_part_first(const R3dImage *image, R3dPlot plot);

#endif
