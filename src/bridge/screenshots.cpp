/** @file screenshots.cpp The world's share of every screenshot. Large ones are drawn in tiles, a band at a time. */

#include "stdafx.h"
#include "blitter/factory.hpp"
#include "console_func.h"
#include "gfx_func.h"
#include "screenshot.h"
#include "settings_type.h"

#include "bridge/session.h"

#include "safeguards.h"

static constexpr int MAX_SIDE = 16384;
static constexpr int TILE_WIDTH = 2048, BAND_ROWS = 512;
/** A "big" screenshot has this many times the window's pixels each way, as one at the finest zoom has in 2D. */
static constexpr int BIG_SCALE = 4;

/** The screenshot that is being written. */
static struct {
	bool whole_map;
	std::optional<R3dCamera> camera;
	std::unique_ptr<Picture> picture;
	std::vector<uint32_t> pixels; ///< The whole screen, or one band.
	int band_top;
} _shot;

/** Only what is on the GPU is missing from the game's own screen. */
ThreeDScreenshot::ThreeDScreenshot(int type) : crashed(type == SC_CRASHLOG)
{
	_shot = {};
	if (this->crashed) return;
	RefreshViews();
	if (type != SC_VIEWPORT || _session.drawn.empty() || _session.mode != THREE_D_ORBIT) return;
	_shot.pixels.resize(static_cast<size_t>(_screen.width) * _screen.height);
	Picture picture;
	for (const auto &view : std::vector(_session.drawn)) {
		R3dRect shown =
		    r3d_rect_meet({-view->origin.x, -view->origin.y, _screen.width, _screen.height}, view->rig.camera.crop);
		if (shown.width == 0) continue;
		uint32_t *corner =
		    &_shot.pixels[static_cast<size_t>(view->origin.y + shown.y) * _screen.width + view->origin.x + shown.x];
		DrawCompletely(picture, r3d_camera_crop(&view->rig.camera, shown), view->frame.fade, corner, _screen.width);
	}
}

ThreeDScreenshot::~ThreeDScreenshot()
{
	_shot = {};
	if (!this->crashed) RefreshViews();
}

void ThreeDUnderlayScreenshot(void *rows, uint y, uint pitch, uint count)
{
	if (_shot.pixels.empty() || _shot.camera) return;
	for (size_t row = 0; row < count; row++) {
		for (int x = 0; x < _screen.width; x++) {
			Colour &over = static_cast<Colour *>(rows)[row * pitch + x];
			Colour under = _shot.pixels[(y + row) * _screen.width + x];
			auto mix = [through = 255 - over.a](int top, int bottom) {
				return ClampTo<uint8_t>(top + bottom * through / 255);
			};
			over = Colour(mix(over.r, under.r), mix(over.g, under.g), mix(over.b, under.b));
		}
	}
}

bool ThreeDSetupScreenshot(int type, Viewport *vp, uint32_t width, uint32_t height)
{
	const View *view = FindMainView();
	if (view == nullptr) return false;
	const R3dStage &stage = view->rig.stage;
	_shot.whole_map = type == SC_WORLD;
	if (width == 0 || height == 0) {
		/* The whole map at the art's own scale, as far as the limit allows. */
		double scale = type == SC_WORLD ? std::hypot(Map::SizeX(), Map::SizeY()) * R3D_ART_PIXELS_PER_TILE / stage.width
		               : type == SC_ZOOMEDIN ? BIG_SCALE
		                                     : 1;
		scale = std::min(scale, static_cast<double>(MAX_SIDE) / std::max(stage.width, stage.height));
		width = static_cast<uint32_t>(stage.width * scale);
		height = static_cast<uint32_t>(stage.height * scale);
	}
	*vp = {0, 0, ClampTo<int>(width), ClampTo<int>(height), 0, 0, 0, 0, ZOOM_LVL_VIEWPORT, nullptr};
	return true;
}

bool ThreeDRefusesScreenshot(const Viewport *vp)
{
	const View *view = FindMainView();
	if (view == nullptr) return false;
	R3dView shown = view->rig.camera.view;
	R3dCamera camera;
	if (vp->width <= MAX_SIDE && vp->height <= MAX_SIDE) {
		if (_shot.whole_map) shown = r3d_view_of_whole_map(shown, _session.scene->terrain, vp->width, vp->height);
		if (r3d_camera_build(&shown, vp->width, vp->height, &camera)) _shot.camera = camera;
	}
	if (!_shot.camera) {
		IConsolePrint(CC_ERROR, "A 3D screenshot can be at most {} pixels a side, not {} by {}.", MAX_SIDE, vp->width,
		              vp->height);
		return true;
	}
	_shot.picture = std::make_unique<Picture>();
	_shot.band_top = -1;
	ChooseLabels(*_shot.picture, camera);
	return false;
}

static void DrawBand(int top)
{
	const R3dCamera &camera = *_shot.camera;
	_shot.band_top = top;
	_shot.pixels.resize(static_cast<size_t>(camera.width) * BAND_ROWS);
	for (int left = 0; left < camera.width; left += TILE_WIDTH) {
		R3dRect tile = r3d_rect_meet({left, top, TILE_WIDTH, BAND_ROWS}, camera.crop);
		auto *corner =
		    static_cast<uint32_t *>(BlitterFactory::GetCurrentBlitter()->MoveTo(_shot.pixels.data(), left, 0));
		DrawCompletely(*_shot.picture, r3d_camera_crop(&camera, tile), {}, corner, camera.width);
	}
}

bool ThreeDDrawScreenshot(const Viewport *vp, void *rows, uint y, uint pitch, uint count)
{
	if (!_shot.camera) return false;
	size_t pixel_size = BlitterFactory::GetCurrentBlitter()->GetScreenDepth() / 8;
	for (uint row = 0; row < count; row++) {
		int band_top = static_cast<int>(y + row) / BAND_ROWS * BAND_ROWS;
		if (band_top != _shot.band_top) DrawBand(band_top);
		const uint8_t *from =
		    reinterpret_cast<const uint8_t *>(_shot.pixels.data()) + pixel_size * vp->width * (y + row - band_top);
		std::copy_n(from, pixel_size * vp->width, static_cast<uint8_t *>(rows) + pixel_size * pitch * row);
	}
	_cur_dpi->zoom = ZOOM_LVL_NORMAL;
	DrawLabels(*_shot.picture);
	return true;
}
