/** @file labels.cpp The names of towns and stations, signs, and floating texts: listing, drawing and clicking them. */

#include "stdafx.h"
#include "company_func.h"
#include "gfx_func.h"
#include "gui.h"
#include "landscape.h"
#include "signs_base.h"
#include "signs_func.h"
#include "station_base.h"
#include "strings_func.h"
#include "texteff.hpp"
#include "town.h"
#include "transparency.h"
#include "viewport_func.h"
#include "waypoint_base.h"
#include "waypoint_func.h"

#include "bridge/session.h"

#include "safeguards.h"

/** Pixels of art from a place up to its label, as in 2D. */
static constexpr float TOWN_LIFT = 24, STATION_LIFT = 32, SIGN_LIFT = 6;
/** A town with this many people counts for twice as much as a hamlet. */
static constexpr float NOTABLE_POPULATION = 1000;

static const R3dCamera *_camera;
static std::vector<R3dLabel> _candidates;

/** The engine keeps only the 2D position of a floating text. */
static R3dPoint _next_effect_place;
static std::vector<R3dPoint> _effect_places;
static std::map<uint32_t, std::string> _effect_texts;

static bool AddCandidate(R3dLabelKind kind, uint32_t id, R3dPoint place, float lift, float weight,
                         const ViewportSign &sign)
{
	if (!r3d_label_may_show(_camera, place)) return false;
	int frame = WidgetDimensions::scaled.fullbevel.Vertical();
	R3dLabel label{kind,
	               id,
	               place,
	               lift,
	               weight,
	               {sign.width_normal, sign.width_small},
	               {frame + GetCharacterHeight(FS_NORMAL), frame + GetCharacterHeight(FS_SMALL)},
	               {},
	               false,
	               false,
	               0};
	if (kind == R3D_LABEL_EFFECT) {
		label.widths[1] = label.widths[0];
		label.heights[1] = label.heights[0];
	}
	_candidates.push_back(label);
	return true;
}

/** The height is that of the 2D sign, since reading the map for thousands of towns is slow. */
static R3dPoint GetCorner(TileIndex tile, const ViewportSign &sign, float lift)
{
	double x = TileX(tile) * TILE_SIZE;
	double y = TileY(tile) * TILE_SIZE;
	return ToTiles(x, y, x + y - static_cast<double>(sign.top) / ZOOM_LVL_BASE - lift);
}

void ThreeDPlaceTextEffect(int x, int y, int z)
{
	_next_effect_place = ToTiles(x, y, z);
}

void ThreeDTextEffectAdded(size_t id)
{
	if (id >= _effect_places.size()) _effect_places.resize(id + 1);
	_effect_places[id] = _next_effect_place;
}

bool ThreeDCollectTextEffect(size_t id, const ViewportSign &sign, StringID string)
{
	if (_camera == nullptr) return false;
	auto risen =
	    static_cast<float>(r3d_classic_pixel(_effect_places[id]).y - static_cast<double>(sign.top) / ZOOM_LVL_BASE);
	if (AddCandidate(R3D_LABEL_EFFECT, id, _effect_places[id], risen, 1, sign)) _effect_texts[id] = GetString(string);
	return true;
}

/* These three have the same filters as the 2D game. */

static void AddTown(size_t id)
{
	const Town *t = Town::GetIfValid(id);
	if (t == nullptr || _game_mode == GM_MENU || !HasBit(_display_opt, DO_SHOW_TOWN_NAMES)) return;
	AddCandidate(R3D_LABEL_TOWN, t->index, GetCorner(t->xy, t->cache.sign, TOWN_LIFT), TOWN_LIFT,
	             1 + std::sqrt(static_cast<float>(t->cache.population) / NOTABLE_POPULATION), t->cache.sign);
}

static bool ShowsSignsOf(Owner owner, Owner everyones)
{
	return !IsInvisibilitySet(TO_SIGNS) &&
	       (HasBit(_display_opt, DO_SHOW_COMPETITOR_SIGNS) || owner == _local_company || owner == everyones);
}

static void AddStation(size_t id)
{
	const BaseStation *st = BaseStation::GetIfValid(id);
	if (st == nullptr || _game_mode == GM_MENU || !st->sign.kdtree_valid || !ShowsSignsOf(st->owner, OWNER_NONE) ||
	    !HasBit(_display_opt, Station::IsExpected(st) ? DO_SHOW_STATION_NAMES : DO_SHOW_WAYPOINT_NAMES))
		return;
	auto weight = static_cast<float>((st->owner == _local_company ? 2 : 1) * (1 + CountBits(st->facilities)));
	AddCandidate(R3D_LABEL_STATION, st->index, GetCorner(st->xy, st->sign, STATION_LIFT), STATION_LIFT, weight,
	             st->sign);
}

static void AddSign(size_t id)
{
	const Sign *si = Sign::GetIfValid(id);
	if (si == nullptr || !HasBit(_display_opt, DO_SHOW_SIGNS) || !ShowsSignsOf(si->owner, OWNER_DEITY)) return;
	AddCandidate(R3D_LABEL_SIGN, si->index, ToTiles(si->x, si->y, si->z), SIGN_LIFT, 1, si->sign);
}

static void ListAll()
{
	for (size_t id = 0; id < Town::GetPoolSize(); id++) AddTown(id);
	for (size_t id = 0; id < BaseStation::GetPoolSize(); id++) AddStation(id);
	for (size_t id = 0; id < Sign::GetPoolSize(); id++) AddSign(id);
}

static void ListAgain(const std::vector<ShownLabel> &labels)
{
	for (const ShownLabel &label : labels) {
		if (label.kind == R3D_LABEL_TOWN) AddTown(label.id);
		if (label.kind == R3D_LABEL_STATION) AddStation(label.id);
		if (label.kind == R3D_LABEL_SIGN) AddSign(label.id);
	}
}

static void Describe(ShownLabel &label)
{
	SetDParam(0, label.id);
	StringID string = STR_NULL;
	if (label.kind == R3D_LABEL_TOWN) {
		if (label.small) label.shadow = GetString(STR_VIEWPORT_TOWN_TINY_BLACK);
		SetDParam(0, label.id);
		SetDParam(1, Town::Get(label.id)->cache.population);
		string = label.small                                ? STR_VIEWPORT_TOWN_TINY_WHITE
		         : _settings_client.gui.population_in_label ? STR_VIEWPORT_TOWN_POP
		                                                    : STR_VIEWPORT_TOWN;
	} else if (label.kind == R3D_LABEL_STATION) {
		const BaseStation *st = BaseStation::Get(label.id);
		SetDParam(1, st->facilities);
		label.colour = st->owner == OWNER_NONE || !st->IsInUse() ? COLOUR_GREY : _company_colours[st->owner];
		if (Station::IsExpected(st)) {
			string = label.small ? STR_VIEWPORT_STATION_TINY : STR_VIEWPORT_STATION;
		} else {
			string = label.small ? STR_VIEWPORT_WAYPOINT_TINY : STR_VIEWPORT_WAYPOINT;
		}
	} else {
		Owner owner = Sign::Get(label.id)->owner;
		label.colour = owner == OWNER_NONE    ? COLOUR_GREY
		               : owner == OWNER_DEITY ? INVALID_COLOUR
		                                      : _company_colours[owner];
		bool white = IsTransparencySet(TO_SIGNS) || owner == OWNER_DEITY;
		string = !label.small ? STR_WHITE_SIGN : white ? STR_VIEWPORT_SIGN_SMALL_WHITE : STR_VIEWPORT_SIGN_SMALL_BLACK;
	}
	label.text = GetString(string);
}

std::vector<ShownLabel> ChooseLabels(Picture &picture, const R3dCamera &camera)
{
	std::vector<ShownLabel> before = std::exchange(picture.labels, {});
	if (ThreeDHidesInterface()) return before;
	_candidates.clear();
	_effect_texts.clear();
	_camera = &camera;
	if (r3d_labels_are_due(&picture.label_memory,
	                       Town::GetNumItems() + BaseStation::GetNumItems() + Sign::GetNumItems())) {
		ListAll();
	} else {
		ListAgain(before);
	}
	DrawPixelInfo dpi{nullptr, 0, 0, 0, 0, 0, ZOOM_LVL_VIEWPORT};
	DrawTextEffects(&dpi);
	_camera = nullptr;
	_candidates.resize(r3d_labels_choose(&picture.label_memory, &camera, _candidates.data(), _candidates.size(),
	                                     _three_d_settings.thin_labels));
	for (const R3dLabel &chosen : _candidates) {
		bool effect = chosen.kind == R3D_LABEL_EFFECT;
		const R3dRect &rect = chosen.rect;
		ShownLabel &label = picture.labels.emplace_back(ShownLabel{chosen.kind,
		                                                           chosen.id,
		                                                           {rect.x, rect.y, rect.width, rect.height},
		                                                           chosen.small && !effect,
		                                                           INVALID_COLOUR,
		                                                           {},
		                                                           {}});
		if (effect) {
			label.text = _effect_texts[chosen.id];
		} else {
			Describe(label);
		}
	}
	return before;
}

static void DrawLabel(const ShownLabel &label)
{
	auto [x, y, width, height] = label.rect;
	Rect frame{x, y, x + width - 1, y + height - 1};
	TextColour colour = TC_BLACK;
	bool see_through = IsTransparencySet(TO_SIGNS);
	if (label.colour != INVALID_COLOUR && see_through && label.kind != R3D_LABEL_SIGN) {
		colour = static_cast<TextColour>(_colour_gradient[label.colour][6]) | TC_IS_PALETTE_COLOUR;
	} else if (label.colour != INVALID_COLOUR) {
		DrawFrameRect(frame, label.colour, see_through ? FR_TRANSPARENT : FR_NONE);
	}
	Rect text = frame.Shrink(WidgetDimensions::scaled.fullbevel);
	FontSize font = label.small ? FS_SMALL : FS_NORMAL;
	if (!label.shadow.empty()) DrawString(text.Translate(1, 1), label.shadow, colour, SA_HOR_CENTER, false, font);
	DrawString(text, label.text, colour, SA_HOR_CENTER, false, font);
}

void DrawLabels(const Picture &picture)
{
	/* Wide enough for the shadow of text at any scale of the interface. */
	const int margin = 8;
	R3dRect clip{_cur_dpi->left - margin, _cur_dpi->top - margin, _cur_dpi->width + 2 * margin,
	             _cur_dpi->height + 2 * margin};
	for (auto label = picture.labels.rbegin(); label != picture.labels.rend(); ++label) {
		if (r3d_rects_overlap(clip, std::bit_cast<R3dRect>(label->rect))) DrawLabel(*label);
	}
}

const ShownLabel *FindLabel(const Picture &picture, Point pixel)
{
	for (const ShownLabel &label : picture.labels) {
		if (label.kind != R3D_LABEL_EFFECT && r3d_rect_holds(std::bit_cast<R3dRect>(label.rect), pixel.x, pixel.y))
			return &label;
	}
	return nullptr;
}

bool ClickLabel(R3dLabelKind kind, uint32_t id)
{
	if (kind == R3D_LABEL_TOWN && Town::IsValidID(id)) {
		ShowTownViewWindow(id);
	} else if (kind == R3D_LABEL_SIGN && Sign::IsValidID(id)) {
		HandleClickOnSign(Sign::Get(id));
	} else if (kind == R3D_LABEL_STATION && Station::IsValidID(id)) {
		ShowStationViewWindow(id);
	} else if (kind == R3D_LABEL_STATION && Waypoint::IsValidID(id)) {
		ShowWaypointWindow(Waypoint::Get(id));
	} else {
		return false;
	}
	return true;
}
