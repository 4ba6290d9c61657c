/** @file screen.cpp The viewports' share of the game's own screen: a hole or the tilted picture, and what lies over it.
 */

#include "stdafx.h"
#include "blitter/factory.hpp"
#include "core/backup_type.hpp"
#include "gfx_func.h"
#include "linkgraph/linkgraph_gui.h"
#include "network/network.h"
#include "network/network_func.h"
#include "openttd.h"
#include "zoom_func.h"

#include "bridge/session.h"

#include "safeguards.h"

/** Where the game's own drawing may have left palette indices, which take longer to clear than the rest does. */
static std::vector<R3dRect> _painted;

static bool HasLinkGraph(const Viewport &vp)
{
	return vp.overlay != nullptr && vp.overlay->GetCargoMask() != 0 && vp.overlay->GetCompanyMask() != 0;
}

static R3dRect OnScreen(const View &view, R3dRect rect)
{
	rect = r3d_rect_meet(rect, {0, 0, view.rig.stage.width, view.rig.stage.height});
	return {view.origin.x + rect.x, view.origin.y + rect.y, rect.width, rect.height};
}

static R3dRect OnScreen(const View &view, const ShownLabel &label)
{
	/* Shadows of text reach a little beyond it. */
	int margin = ScaleGUITrad(2);
	return OnScreen(view, R3dRect{label.rect[0] - margin, label.rect[1] - margin, label.rect[2] + 2 * margin,
	                              label.rect[3] + 2 * margin});
}

static void Redraw(R3dRect rect)
{
	AddDirtyBlock(rect.x, rect.y, rect.x + rect.width, rect.y + rect.height);
}

static void UpdateLabels(View &view)
{
	std::vector<ShownLabel> before = ChooseLabels(view, view.rig.camera);
	for (size_t i = 0; i < std::max(before.size(), view.labels.size()); i++) {
		if (i < before.size() && i < view.labels.size() && before[i] == view.labels[i]) continue;
		if (i < before.size()) Redraw(OnScreen(view, before[i]));
		if (i < view.labels.size()) Redraw(OnScreen(view, view.labels[i]));
	}
}

void UpdateOverlays(View &view, bool moved)
{
	UpdateLabels(view);
	if (!moved) return;
	Redraw(OnScreen(view, GetCompassRect(view)));
	if (!HasLinkGraph(*view.window->viewport)) return;
	view.window->viewport->overlay->SetDirty();
	view.window->SetDirty();
}

/** Some blitters keep a palette index for each pixel, and would paint it over ours. */
static void ClearIndices(R3dRect area, void *corner)
{
	Blitter *blitter = BlitterFactory::GetCurrentBlitter();
	if (blitter->UsePaletteAnimation() != Blitter::PALETTE_ANIMATION_BLITTER && !blitter->NeedsAnimationBuffer())
		return;
	for (R3dRect painted : _painted) {
		if (painted.width <= 0 || painted.height <= 0 || !r3d_rects_overlap(painted, area)) continue;
		painted = r3d_rect_meet(painted, area);
		blitter->DrawRect(blitter->MoveTo(corner, painted.x - area.x, painted.y - area.y), painted.width,
		                  painted.height, 0);
	}
}

void DrawTilted()
{
	for (const auto &view : _session.drawn) {
		if (std::exchange(view->unchanged, true)) continue;
		R3dRect area = OnScreen(*view, view->rig.camera.crop);
		view->pixels.clear();
		Redraw(area);
		/* The main view lies under everything else, so it can skip the copy. */
		if (view->rig.view.kind != R3D_VIEW_MAIN || area.width != _screen.width || area.height != _screen.height)
			continue;
		UndrawMouseCursor();
		if (_networking) NetworkUndrawChatMessage();
		ClearIndices(area, _screen.dst_ptr);
		DrawToMemory(*view, static_cast<uint32_t *>(_screen.dst_ptr), _screen.pitch);
		view->on_screen = true;
	}
	r3d_scene_forget_changes(_session.scene.get());
	r3d_scene_animate(_session.scene.get());
}

void MarkScreenPainted()
{
	_painted.assign({{0, 0, _screen.width, _screen.height}});
}

static R3dRect RectOf(const Window *w)
{
	return {w->left, w->top, w->width, w->height};
}

void FinishScreen()
{
	_painted = _session.interface;
	for (const auto &view : _session.drawn) view->on_screen = false;
	/* A window paints its background under its viewport too. */
	for (const Window *w : Window::Iterate()) {
		if (w->viewport != nullptr && w->window_class != WC_MAIN_WINDOW) _painted.push_back(RectOf(w));
	}
}

/** Other windows may tint their viewports. */
static bool IsSeeThrough(const Window *w)
{
	bool plain =
	    w->window_class == WC_MAIN_WINDOW || w->window_class == WC_EXTRA_VIEWPORT || w->window_class == WC_VEHICLE_VIEW;
	return plain && !w->IsShaded() && ThreeDShows(w->viewport) && !HasLinkGraph(*w->viewport);
}

/** The window's frame, and what lies over its viewport. */
static void ListAround(const View &view, std::vector<R3dRect> &rects)
{
	R3dRect all = RectOf(view.window);
	R3dRect hole = OnScreen(view, view.rig.camera.crop);
	int right = hole.x + hole.width;
	int bottom = hole.y + hole.height;
	rects.insert(rects.end(), {{all.x, all.y, all.width, hole.y - all.y},
	                           {all.x, bottom, all.width, all.y + all.height - bottom},
	                           {all.x, hole.y, hole.x - all.x, hole.height},
	                           {right, hole.y, all.x + all.width - right, hole.height},
	                           GetCompassRect(view)});
	for (const ShownLabel &label : view.labels) rects.push_back(OnScreen(view, label));
}

void ListInterface()
{
	std::vector<R3dRect> &rects = _session.interface;
	rects.clear();
	for (const Window *w : Window::Iterate()) {
		if (IsSeeThrough(w)) {
			ListAround(*FindView(w->viewport), rects);
		} else {
			rects.push_back(RectOf(w));
		}
	}
	/* The logo and the chat are drawn outside any window of their own. */
	if (_game_mode == GM_MENU) rects.push_back({0, 0, _screen.width, ScaleGUITrad(200)});
	if (_networking)
		rects.push_back({0, 0, _screen.width * _settings_client.gui.network_chat_box_width_pct / 100 + ScaleGUITrad(20),
		                 _screen.height});
}

/** Put the tilted picture on the screen, or else a hole for the GPU's to show through. */
static void FillViewport(View &view, const DrawPixelInfo &dpi)
{
	ClearIndices({view.origin.x + dpi.left, view.origin.y + dpi.top, dpi.width, dpi.height}, dpi.dst_ptr);
	const R3dRect &crop = view.frame.camera.crop;
	bool has_picture = _session.mode == THREE_D_TILTED && crop.width == view.rig.stage.width &&
	                   crop.height == view.rig.stage.height && CanPick(view);
	if (has_picture && view.pixels.empty()) {
		view.pixels.resize(static_cast<size_t>(crop.width) * crop.height);
		DrawToMemory(view, view.pixels.data(), crop.width);
	}
	Blitter *blitter = BlitterFactory::GetCurrentBlitter();
	size_t pixel_size = blitter->GetScreenDepth() / 8;
	const auto *picture = reinterpret_cast<const uint8_t *>(view.pixels.data());
	for (int y = 0; y < dpi.height; y++) {
		auto *row = static_cast<uint8_t *>(blitter->MoveTo(dpi.dst_ptr, 0, y));
		if (has_picture) {
			std::copy_n(picture + pixel_size * ((dpi.top + y) * crop.width + dpi.left), pixel_size * dpi.width, row);
		} else {
			std::fill_n(row, pixel_size * dpi.width, 0);
		}
	}
}

bool ThreeDDrawViewport(const Window *w)
{
	View *view = FindView(w->viewport);
	if (view == nullptr) return false;
	DrawPixelInfo dpi;
	if (!FillDrawPixelInfo(&dpi, w->viewport->left - w->left, w->viewport->top - w->top, view->rig.stage.width,
	                       view->rig.stage.height))
		return true;
	AutoRestoreBackup dpi_backup(_cur_dpi, &dpi);
	if (!view->on_screen) FillViewport(*view, dpi);
	if (ThreeDHidesInterface()) return true;
	if (HasLinkGraph(*w->viewport)) w->viewport->overlay->Draw(&dpi);
	DrawLabels(*view);
	DrawCompass(*view);
	return true;
}
