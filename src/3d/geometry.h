/**
 * @file
 * Small value types that every module uses.
 *
 * Places on the map are doubles, so that nothing jitters at its far corner. Directions and offsets from a nearby
 * place are cglm's float vectors.
 */
#ifndef R3D_GEOMETRY_H
#define R3D_GEOMETRY_H

#include <stdbool.h>

#include <cglm/types-struct.h>

/** A place in the world, in tiles on all three axes. */
typedef struct R3dPoint {
	double x, y, z;
} R3dPoint;

/** A position in a picture, from its top left. The middle of the first pixel is (0.5, 0.5). */
typedef struct R3dPixel {
	double x, y;
} R3dPixel;

typedef struct R3dRect {
	int x, y, width, height;
} R3dRect;

/** The places origin + t * step for t from `from` to `to`. */
typedef struct R3dRay {
	R3dPoint origin;
	vec3s step;
	double from, to;
} R3dRay;

typedef struct R3dBox {
	R3dPoint min, max;
} R3dBox;

double r3d_clamp(double value, double low, double high);
int r3d_clamp_int(int value, int low, int high);
double r3d_radians(double degrees);

/** The shortest turn from one heading to another, from -180 to 180. */
double r3d_turn_deg(double from_deg, double to_deg);

/** The share of a gap that is closed after `elapsed`, when it shrinks by e every `constant`. */
double r3d_ease(double elapsed, double constant);

R3dPoint r3d_point_move(R3dPoint point, vec3s step, double times);
R3dPoint r3d_point_mix(R3dPoint from, R3dPoint to, double share);
vec3s r3d_point_offset(R3dPoint from, R3dPoint to);
double r3d_point_distance(R3dPoint a, R3dPoint b);

R3dPoint r3d_ray_at(const R3dRay *ray, double t);

/** Shorten a ray to its part inside a box. @return False when nothing is left. */
bool r3d_ray_clip(R3dRay *ray, const R3dBox *box);

/** Holds nothing, and is widened by anything. */
R3dBox r3d_box_empty(void);
void r3d_box_join(R3dBox *box, const R3dBox *other);

/** The smallest rectangle around both. An empty one adds nothing. */
R3dRect r3d_rect_join(R3dRect a, R3dRect b);

/** What both cover; its width and height are 0 when that is nothing. */
R3dRect r3d_rect_meet(R3dRect a, R3dRect b);

/** Neither may be empty. It has no branches, for testing many. */
static inline bool r3d_rects_overlap(R3dRect a, R3dRect b)
{
	return (a.x < b.x + b.width) & (b.x < a.x + a.width) & (a.y < b.y + b.height) & (b.y < a.y + a.height);
}

bool r3d_rect_holds(R3dRect rect, int x, int y);

#endif
