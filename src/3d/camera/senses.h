/**
 * @file
 * What a camera tells the rest of the interface: how things sound from it, what ground it covers, and where the 2D
 * game would have to look to show the same.
 */
#ifndef R3D_CAMERA_SENSES_H
#define R3D_CAMERA_SENSES_H

#include "3d/camera/camera.h"
#include "3d/terrain/terrain.h"

typedef struct R3dSound {
	double volume; /**< From 0 to 1. */
	double pan;    /**< From 0, left, to 1. */
} R3dSound;

R3dSound r3d_camera_hear(const R3dCamera *camera, R3dPoint place);

/** The impulse that an explosion gives: most at the target of a close view, and none out of earshot. */
double r3d_camera_feel(const R3dCamera *camera, R3dPoint place);

enum { R3D_OUTLINE_POINTS = 32 };

/** The ground around the picture's border, clockwise from its top left. Where that is sky, the map's edge. */
void r3d_camera_outline(const R3dCamera *camera, const R3dTerrain *terrain, R3dPoint outline[R3D_OUTLINE_POINTS]);

/** Like r3d_camera_project, but a place behind the eye gives a pixel far out on its side, for a line to run to. */
R3dPixel r3d_camera_project_anyway(const R3dCamera *camera, R3dPoint place);

/** Where the classic picture has a place, in normal-zoom pixels from the map's origin. */
R3dPixel r3d_classic_pixel(R3dPoint place);

/** The ground that the classic picture shows at such a pixel; beside the map, the sea. */
R3dPoint r3d_classic_ground(const R3dTerrain *terrain, R3dPixel pixel);

/** A view from the same direction that has the whole map in a picture, with room for masts. */
R3dView r3d_view_of_whole_map(R3dView view, const R3dTerrain *terrain, int width, int height);

#endif
