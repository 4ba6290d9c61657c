/**
 * @file
 * What one view shows in one frame, as plain data. Both back ends and the picker read it, so what is clicked is what
 * was drawn. A frame starts as zeros, and its arrays, which are stb_ds's, are reused.
 */
#ifndef R3D_SCENE_FRAME_H
#define R3D_SCENE_FRAME_H

#include "3d/scene/scene.h"
#include "3d/units.h"

/** A hole in whatever stands in front of a place that the player needs to see. */
typedef struct R3dFade {
	bool on;
	R3dPoint place;
} R3dFade;

/** How things change with their depth. */
typedef struct R3dAir {
	float haze_start, haze_depth; /**< Haze is d / (d + haze_depth), where d is the depth beyond the start. */
	float sink_scale,
	    sink_offset; /**< Before distant land takes over, things sink by depth * scale + offset, from 0 to 1. */
} R3dAir;

/** The colour of the haze and of the horizon, and that of the sky high above it. Red, green and blue, from 0 to 1. */
extern const vec3s R3D_HAZE_COLOUR, R3D_ZENITH_COLOUR;

/** What shows through the pinholes where a long edge meets two short ones. */
extern const vec3s R3D_PINHOLE_COLOUR;

/** The sine of the height at which the sky is halfway from the one colour to the other. */
#define R3D_HALF_SKY 0.22F

/** The sea beyond the map's edge is this much as bright as that on it, to show where the map ends. */
#define R3D_OUTER_SEA_SHADE 0.82F

/** Things keep the rest of their height, which keeps their roofs clear of the ground. */
#define R3D_DEEPEST_SINK 0.85F

/** A vehicle's quads in each pass of the moving mesh end here. */
typedef struct R3dBodyEnd {
	uint32_t id; /**< R3D_NO_VEHICLE when it cannot be clicked. */
	vec3s position;
	uint32_t ends[R3D_PASS_BLEND];
} R3dBodyEnd;

typedef struct R3dFrame {
	R3dCamera camera;
	R3dFade fade;
	R3dSurvey survey;
	R3dAir air;
	R3dRange *standing[R3D_PASS_BLEND]; /**< In the scene's pool, nearest first. */
	R3dPoint origin;                    /**< Of the moving mesh: whole tiles, near the target. */
	R3dMesh moving;                     /**< Vehicles; and everything that is blended, furthest first. */
	R3dBodyEnd *bodies;
	uint64_t *order;
	R3dQuad *unsorted;
} R3dFrame;

void r3d_frame_free(R3dFrame *frame);

/** Choose and build what a camera sees. The game must be locked. */
void r3d_frame_survey(R3dFrame *frame, R3dScene *scene, const R3dCamera *camera, R3dFade fade);

/** The same for a frame's shadows. Where it shows only distant land, nothing casts any. */
void r3d_frame_survey_sun(R3dFrame *sun, R3dScene *scene, const R3dCamera *camera, const R3dFrame *lit);

/** Whether the frame was last surveyed with this camera and fade. */
bool r3d_frame_is_from(const R3dFrame *frame, const R3dCamera *camera, R3dFade fade);

/** After every view has been surveyed, and with or without the lock. */
void r3d_frame_assemble(R3dFrame *frame, const R3dScene *scene);

size_t r3d_frame_chunks(const R3dFrame *frame);

/** Whether any pixel may show the sky or the outer sea. */
bool r3d_frame_shows_backdrop(const R3dFrame *frame, const R3dScene *scene);

/** The fade on screen: its centre and its radius in pixels, and the depth in front of which things fade. */
typedef struct R3dFadeDisc {
	R3dPixel centre;
	double radius, depth;
	double tube;  /**< Over w, a second radius, which clears the whole picture of what is right in front of the eye. */
	double floor; /**< Nothing fades below this z. */
} R3dFadeDisc;

/** @return False when nothing fades. */
bool r3d_frame_fade_disc(const R3dFrame *frame, R3dFadeDisc *disc);

/** The camera's target from a mesh's origin, in two parts: taking away whole tiles first is exact. */
typedef struct R3dShift {
	vec3s whole, rest;
} R3dShift;

R3dShift r3d_frame_shift(const R3dFrame *frame, R3dPoint origin);

/** Where a vertex is drawn, measured from the camera's target. gl/shaders/world.vert does the same. */
static inline vec3s r3d_frame_place(const R3dFrame *frame, const R3dVertex *vertex, const R3dShift *shift)
{
	const R3dCamera *camera = &frame->camera;
	vec3s place;
	float sink = frame->air.sink_offset;
	for (int i = 0; i < 3; i++) {
		place.raw[i] = vertex->position.raw[i] - shift->whole.raw[i] - shift->rest.raw[i];
		sink += frame->air.sink_scale * camera->to_view.raw[i][2] * place.raw[i];
	}
	sink = sink < 1 ? sink : 1;
	sink = R3D_DEEPEST_SINK * (sink > 0 ? sink : 0) * (float)(vertex->rise != 0);
	place.raw[2] -= sink * (float)vertex->rise * (R3D_HEIGHT_UNIT_TILES / (float)R3D_VERTEX_STEPS);
	const R3dBillboardAxes *axes = &camera->billboard;
	for (int i = 0; i < 3; i++) {
		place.raw[i] += (axes->right.raw[i] * (float)vertex->right + axes->up.raw[i] * (float)vertex->up * (1 - sink) +
		                 axes->toward.raw[i] * (float)vertex->toward) /
		                (float)R3D_VERTEX_STEPS;
	}
	return place;
}

#endif
