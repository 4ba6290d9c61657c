/** @file screen.cpp The viewports' share of the game's own screen: a hole or the tilted picture, and what lies over it.
 */

#include "stdafx.h"
#include "blitter/factory.hpp"
#include "core/backup_type.hpp"
#include "gfx_func.h"
#include "linkgraph/linkgraph_gui.h"
#include "network/network.h"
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
	std::vector<ShownLabel> before = std::exchange(view.labels, {});
	ChooseLabels(view, view.rig.camera);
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

void DrawTilted(View &view)
{
	R3dRect all{0, 0, view.rig.stage.width, view.rig.stage.height};
	view.pixels.resize(static_cast<size_t>(all.width) * all.height);
	DrawToMemory(view, view.pixels.data(), all.width);
	Redraw(OnScreen(view, all));
}

void MarkScreenPainted()
{
	_painted.assign({{0, 0, _screen.width, _screen.height}});
}

void ForgetPainted()
{
	_painted = _session.interface;
}

void ListInterface()
{
	std::vector<R3dRect> &rects = _session.interface;
	rects.clear();
	for (const Window *w : Window::Iterate()) {
		bool see_through = w->window_class == WC_MAIN_WINDOW && !HasLinkGraph(*w->viewport);
		if (!see_through) rects.push_back({w->left, w->top, w->width, w->height});
	}
	const View *main = FindMainView();
	if (main == nullptr) return;
	for (const ShownLabel &label : main->labels) rects.push_back(OnScreen(*main, label));
	rects.push_back(GetCompassRect(*main));
	/* The logo and the chat are drawn outside any window of their own. */
	if (_game_mode == GM_MENU) rects.push_back({0, 0, _screen.width, ScaleGUITrad(200)});
	if (_networking)
		rects.push_back({0, 0, _screen.width * _settings_client.gui.network_chat_box_width_pct / 100 + ScaleGUITrad(20),
		                 _screen.height});
}

/** Put the tilted picture on the screen, or else a hole for the GPU's to show through. */
static void FillViewport(const View &view, const DrawPixelInfo &dpi)
{
	Blitter *blitter = BlitterFactory::GetCurrentBlitter();
	/* Some blitters keep a palette index for each pixel, and would paint it over ours. */
	if (blitter->UsePaletteAnimation() == Blitter::PALETTE_ANIMATION_BLITTER || blitter->NeedsAnimationBuffer()) {
		R3dRect area{view.origin.x + dpi.left, view.origin.y + dpi.top, dpi.width, dpi.height};
		for (R3dRect painted : _painted) {
			painted = r3d_rect_meet(painted, area);
			if (painted.width > 0)
				blitter->DrawRect(blitter->MoveTo(dpi.dst_ptr, painted.x - area.x, painted.y - area.y), painted.width,
				                  painted.height, 0);
		}
	}
	size_t pixel_size = blitter->GetScreenDepth() / 8;
	bool has_picture = _session.mode == THREE_D_TILTED &&
	                   view.pixels.size() == static_cast<size_t>(view.rig.stage.width) * view.rig.stage.height;
	const auto *picture = reinterpret_cast<const uint8_t *>(view.pixels.data());
	for (int y = 0; y < dpi.height; y++) {
		auto *row = static_cast<uint8_t *>(blitter->MoveTo(dpi.dst_ptr, 0, y));
		if (has_picture) {
			std::copy_n(picture + pixel_size * ((dpi.top + y) * view.rig.stage.width + dpi.left),
			            pixel_size * dpi.width, row);
		} else {
			std::fill_n(row, pixel_size * dpi.width, 0);
		}
	}
}

bool ThreeDDrawViewport(const Window *w)
{
	const View *view = FindView(w->viewport);
	if (view == nullptr) return false;
	DrawPixelInfo dpi;
	if (!FillDrawPixelInfo(&dpi, w->viewport->left - w->left, w->viewport->top - w->top, view->rig.stage.width,
	                       view->rig.stage.height))
		return true;
	AutoRestoreBackup dpi_backup(_cur_dpi, &dpi);
	FillViewport(*view, dpi);
	if (ThreeDHidesInterface()) return true;
	if (HasLinkGraph(*w->viewport)) w->viewport->overlay->Draw(&dpi);
	DrawLabels(*view);
	DrawCompass(*view);
	return true;
}
