/**
 * @file
 * What each quality level means, and how `auto` chooses among them.
 */
#ifndef R3D_SCENE_QUALITY_H
#define R3D_SCENE_QUALITY_H

#include "3d/camera/camera.h"

typedef enum R3dQuality {
	R3D_QUALITY_AUTO,
	R3D_QUALITY_LOW,
	R3D_QUALITY_MEDIUM,
	R3D_QUALITY_HIGH,
} R3dQuality;

/** Samples to a pixel; 0 for no anti-aliasing. */
int r3d_quality_samples(R3dQuality quality);

/** For R3dSceneOptions. */
double r3d_quality_chunk_scale(R3dQuality quality);

/**
 * The parallel camera from which shadows are drawn: over the ground near a view, and on whole texels so that their
 * edges do not crawl.
 * @return False when the quality has no shadows.
 */
bool r3d_quality_sun(R3dQuality quality, const R3dCamera *camera, R3dCamera *sun);

/** It only ever steps down, so it cannot oscillate. Starts as zeros, which is the highest quality. */
typedef struct R3dGovernor {
	int steps_down;
	int frames, slow_frames;
} R3dGovernor;

R3dQuality r3d_governor_quality(const R3dGovernor *governor);

/** Tell it how long a frame took, and how long one may take. */
void r3d_governor_observe(R3dGovernor *governor, double frame_s, double allowed_s);

#endif
