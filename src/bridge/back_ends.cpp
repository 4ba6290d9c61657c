/** @file back_ends.cpp Drawing pictures: with OpenGL, without the game lock, or on the CPU. */

#include "stdafx.h"
#include "blitter/factory.hpp"
#include "fileio_func.h"
#include "gfx_func.h"
#include "video/video_driver.hpp"
#ifdef WITH_OPENGL
#include <GL/gl.h>
#include "3rdparty/opengl/glext.h"
#include "video/opengl.h"
#endif

#include "bridge/session.h"

#include <thread>

#include "safeguards.h"

/** The tilted mode's atlas is in main memory only. */
static constexpr int SOFT_ATLAS_HEIGHT = 4096;

static R3dGovernor _governor;

void Assemble(Picture &picture)
{
	if (std::exchange(picture.assembled, true)) return;
	r3d_frame_assemble(&picture.frame, _session.scene.get());
	if (picture.has_sun) r3d_frame_assemble(&picture.sun, _session.scene.get());
}

static R3dSoft *GetSoft()
{
	static Owned<R3dSoft, r3d_soft_destroy> soft;
	if (soft == nullptr)
		soft.reset(r3d_soft_create(static_cast<int>(std::thread::hardware_concurrency()), R3D_VECTORS_WIDEST));
	return soft.get();
}

static void DrawOnCpu(Picture &picture, uint32_t *pixels, int stride)
{
	if (GetSoft() == nullptr) return;
	double start_s = GetSeconds();
	bool indexed = BlitterFactory::GetCurrentBlitter()->GetScreenDepth() == 8;
	R3dSoftTarget target{indexed ? nullptr : reinterpret_cast<R3dColour *>(pixels), reinterpret_cast<uint8_t *>(pixels),
	                     GetPalette(), stride};
	int64_t polygons = r3d_soft_draw(GetSoft(), _session.scene.get(), &picture.frame, target);
	if (picture.frame.camera.view.kind != R3D_VIEW_MAIN) return;
	_session.stats.counts = {0, 2 * polygons};
	_session.stats.draw_ms = (GetSeconds() - start_s) * 1000;
}

void ThreeDQualityChanged(int32_t)
{
	_governor = {};
	for (const auto &[vp, view] : _session.views) view->look_changed = true;
}

bool ThreeDIsOnGpu()
{
	return _session.mode == THREE_D_ORBIT && (!_session.drawn.empty() || !_session.visible);
}

#ifdef WITH_OPENGL

static Owned<R3dGl, r3d_gl_destroy> _gl;
/** Copies of the settings, which the game's thread may change while a frame is painted. */
static R3dQuality _quality = R3D_QUALITY_LOW;
static int _scale_percent = 100;
static bool _on_cpu = false;
static double _allowed_s = 0;

std::string FindGlFault()
{
	if (OpenGLBackend::Get() == nullptr) {
		return _video_hw_accel
		           ? "this video driver has no OpenGL. Start the game without choosing a driver, or with -v sdl-opengl"
		           : "hardware acceleration is off, or OpenGL could not be started. Turn it on in the Game Options and "
		             "restart";
	}
	if (BlitterFactory::GetCurrentBlitter()->GetScreenDepth() != 32)
		return "the blitter has only 256 colours. Start the game without choosing a blitter";
	if (_gl == nullptr) {
		SetTryingGl(true);
		_gl.reset(r3d_gl_create());
	}
	const char *error = _gl == nullptr ? "there is not enough memory" : r3d_gl_error(_gl.get());
	if (error == nullptr) return {};
	SetTryingGl(false);
	return fmt::format("{}. A newer graphics driver may help", error);
}

int GetAtlasHeight()
{
	return _session.mode == THREE_D_ORBIT ? r3d_gl_atlas_height(_gl.get()) : SOFT_ATLAS_HEIGHT;
}

R3dQuality GetQuality()
{
	if (_session.mode != THREE_D_ORBIT) return R3D_QUALITY_LOW;
	_scale_percent = _three_d_settings.render_scale;
	_allowed_s = 1.0 / std::max<int>(_settings_client.gui.refresh_rate, 30);
	_quality = static_cast<R3dQuality>(_three_d_settings.quality);
	if (_quality == R3D_QUALITY_AUTO)
		_quality = r3d_gl_is_software(_gl.get()) ? R3D_QUALITY_LOW : r3d_governor_quality(&_governor);
	_on_cpu = _quality == R3D_QUALITY_LOW && r3d_gl_is_software(_gl.get()) && !_three_d_settings.always_gl &&
	          GetSoft() != nullptr;
	return _quality;
}

static R3dGlPicture Describe(const Picture &picture)
{
	return {&picture.frame,
	        picture.has_sun ? &picture.sun : nullptr,
	        _quality,
	        _scale_percent,
	        _on_cpu ? GetSoft() : nullptr,
	        picture.unchanged};
}

static void DrawWithGl(const Picture &picture, uint32_t *pixels, int stride)
{
	R3dGlPicture described = Describe(picture);
	r3d_gl_begin(_gl.get(), _session.scene.get(), true, _screen.width, _screen.height);
	r3d_gl_read(_gl.get(), &described, reinterpret_cast<R3dColour *>(pixels), stride);
	r3d_gl_end(_gl.get());
}

bool ThreeDPaint(uint colours, uint indices, uint palette)
{
	if (!ThreeDIsOnGpu()) return false;
	if (!_session.visible) return true;
	double start_s = GetSeconds();
	r3d_gl_begin(_gl.get(), _session.scene.get(), !_on_cpu, _screen.width, _screen.height);
	for (const auto &view : _session.drawn) {
		Assemble(*view);
		R3dGlPicture described = Describe(*view);
		r3d_gl_draw(_gl.get(), &described, view->origin.x, view->origin.y);
		view->unchanged = true;
	}
	r3d_gl_overlay(_gl.get(), {colours, indices, palette}, _session.interface.data(), _session.interface.size());
	_session.stats.counts = r3d_gl_end(_gl.get());
	_session.stats.draw_ms = (GetSeconds() - start_s) * 1000;
	r3d_scene_animate(_session.scene.get());
	if (double frame_s = r3d_gl_take_frame_time(_gl.get()); frame_s > 0)
		r3d_governor_observe(&_governor, frame_s, _allowed_s);

	/* A driver may put off its real work by a frame or two. */
	static int frames = 0;
	if (frames < 3 && ++frames == 3) SetTryingGl(false);
	return true;
}

void ThreeDReleaseOpenGL()
{
	SetTryingGl(false);
	_session.drawn.clear();
	_gl.reset();
}

#else /* WITH_OPENGL */

std::string FindGlFault()
{
	return "this build has no OpenGL";
}

int GetAtlasHeight()
{
	return SOFT_ATLAS_HEIGHT;
}

R3dQuality GetQuality()
{
	return R3D_QUALITY_LOW;
}

#endif /* WITH_OPENGL */

void DrawToMemory(Picture &picture, uint32_t *pixels, int stride)
{
	Assemble(picture);
	picture.unchanged = true;
#ifdef WITH_OPENGL
	if (_session.mode == THREE_D_ORBIT && !_on_cpu) return DrawWithGl(picture, pixels, stride);
#endif
	DrawOnCpu(picture, pixels, stride);
}
