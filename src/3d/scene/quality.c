#include "3d/scene/quality.h"

#include <math.h>

#include "3d/camera/snap.h"

/** The art is lit from the lower right of the classic picture, and from high up. */
static const double SUN_YAW_DEG = 118, SUN_PITCH_DEG = 48;
/** Tiles from the middle of the shadows to their edge. Further out they would be smaller than their texels. */
static const double MIN_SHADOW_REACH = 8, MAX_SHADOW_REACH = 64;

enum {
	OBSERVED_FRAMES = 30 /**< Most of these have to be slow, so that loading a town is not mistaken for a slow GPU. */
};

static const struct {
	int samples, shadow_side;
	double chunk_scale;
} LEVELS[] = {
    [R3D_QUALITY_LOW] = {0, 0, 14},
    [R3D_QUALITY_MEDIUM] = {2, 2048, 10},
    [R3D_QUALITY_HIGH] = {4, 4096, 8},
};

int r3d_quality_samples(R3dQuality quality)
{
	return LEVELS[quality].samples;
}

double r3d_quality_chunk_scale(R3dQuality quality)
{
	return LEVELS[quality].chunk_scale;
}

bool r3d_quality_sun(R3dQuality quality, const R3dCamera *camera, R3dCamera *sun)
{
	int side = LEVELS[quality].shadow_side;
	if (side == 0) return false;
	/* In steps, or the texels would change size with every frame of a zoom. */
	double wanted =
	    r3d_clamp(fmax(camera->width, camera->height) / camera->scale * 1.3, MIN_SHADOW_REACH, MAX_SHADOW_REACH);
	double reach = exp2(ceil(2 * log2(wanted)) / 2);
	R3dView view = r3d_view_default();
	view.target = camera->view.target;
	view.projection = R3D_DIMETRIC;
	view.yaw_deg = SUN_YAW_DEG;
	view.pitch_deg = SUN_PITCH_DEG;
	view.distance = r3d_view_distance_for(&view, side, side / (2 * reach));
	view.shift = r3d_snap_pixel_shift(&view, side, side);
	return r3d_camera_build(&view, side, side, sun);
}

R3dQuality r3d_governor_quality(const R3dGovernor *governor)
{
	return (R3dQuality)(R3D_QUALITY_HIGH - governor->steps_down);
}

void r3d_governor_observe(R3dGovernor *governor, double frame_s, double allowed_s)
{
	governor->slow_frames += frame_s > allowed_s;
	if (++governor->frames < OBSERVED_FRAMES) return;
	if (governor->slow_frames > OBSERVED_FRAMES / 2 && r3d_governor_quality(governor) > R3D_QUALITY_LOW)
		governor->steps_down++;
	governor->frames = governor->slow_frames = 0;
}
