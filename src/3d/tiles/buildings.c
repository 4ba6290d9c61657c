/** @file Houses, industries, depots, stations and other things whose shape is fitted to their sprites. */
#include <math.h>
#include <stdlib.h>

#include <cglm/util.h>
#include <stb/stb_ds.h>

#include "3d/solids/perch.h"
#include "3d/structures/faces.h"
#include "3d/tiles/dress.h"
#include "3d/tiles/fabric.h"
#include "3d/units.h"

/** Game units between a tile's pieces, which often have walls in one plane. */
static const float PIECE_STAGGER = 0.03F;

enum {
	POST_UNITS = 3,   /**< A box no wider than this either way is a mast or a post, which looks alike from all sides. */
	WALL_UNITS = 2,   /**< One no thicker than this is a wall. */
	RAISED_UNITS = 6, /**< One that starts this far up leaves room for a train. */
	PLATFORM_ROWS = 5,  /**< The height of a platform with a sign on its near edge. */
	MAX_QUAY_INSET = 5, /**< From the side of its tile. */
};

/** Where a picture's bottom rests on the tile's last fitted piece. Its rows count from `z`. */
static vec3s perch_of(const R3dBuilder *builder, R3dRect bounds, int z, bool behind)
{
	vec3s foot = r3d_perch_find(&builder->fitted.shape, builder->fitted.plot, (float)bounds.x + (float)bounds.width / 2,
	                            (float)(bounds.y + bounds.height + builder->fitted.z - z), behind);
	foot.z += (float)builder->fitted.z;
	return foot;
}

static void add_billboard(R3dBuilder *builder, R3dFabric *building, vec3s foot)
{
	for (int i = 0; i < building->loose_count; i++) r3d_pile_append(&building->skin, building->loose[i]);
	if (builder->fitted.shape.quads != NULL) {
		R3dRect bounds = r3d_stack_bounds(building->art, r3d_pile_stack(&building->skin));
		int z = building->skin.z;
		float foot_v = r3d_classic_v(foot.x, foot.y, foot.z - (float)z);
		bool aloft = (float)(bounds.y + bounds.height) < foot_v - RAISED_UNITS || z > builder->fitted.z;
		if (aloft) foot = perch_of(builder, bounds, z, false);
	}
	r3d_dress_billboard(builder, &building->skin, foot, R3D_PASS_CUTOUT);
}

/** A gantry or a conveyor over a track joins on to the next tile's, so it must not turn. A lamp or a tree may. */
static void add_unfitted(R3dBuilder *builder, R3dFabric *building, vec3s middle)
{
	R3dRect bounds = r3d_stack_bounds(building->art, r3d_pile_stack(&building->walls));
	if (builder->capture->facts.kind == R3D_TILE_PLATFORM && bounds.width > R3D_TILE_UNITS) {
		r3d_dress_structure(builder, &building->skin, (R3dRecipe){.kind = R3D_RECIPE_CARD}, R3D_PASS_CUTOUT);
	} else {
		add_billboard(builder, building, middle);
	}
}

static void add_fitted(R3dBuilder *builder, R3dFabric *building, R3dPlot plot)
{
	const R3dTileFacts *facts = &builder->capture->facts;
	vec3s middle = {{(plot.x0 + plot.x1) / 2, (plot.y0 + plot.y1) / 2, (float)building->walls.z}};
	/* A platform lies along its track, so it cannot turn to the camera. */
	bool fitted = !(builder->workshop->style & R3D_STYLE_BILLBOARDS) || facts->kind == R3D_TILE_PLATFORM;
	if (fitted && plot.use == R3D_PLOT_ANY && facts->kind != R3D_TILE_PLATFORM)
		r3d_fabric_take_in_ground(building, plot);
	R3dRecipe recipe = {R3D_RECIPE_BUILDING, plot.use, {plot.x0, plot.y0, plot.x1, plot.y1}};
	const R3dSolid *solid = fitted ? r3d_builder_solid(builder, (R3dStack[]){r3d_pile_stack(&building->walls)}, recipe,
	                                                   builder->notes.building)
	                               : NULL;
	if (solid == NULL || solid->shape.quads == NULL) {
		add_unfitted(builder, building, middle);
		return;
	}
	if (facts->finished) builder->notes.building = solid->key;
	builder->fitted.shape = solid->shape;
	builder->fitted.plot = plot;
	builder->fitted.z = building->skin.z;
	R3dPlace place = r3d_builder_place(builder, &building->skin);
	if (plot.use == R3D_PLOT_SHED) {
		r3d_dress_shed(builder, &solid->shape, &building->skin, &place);
	} else {
		r3d_dress_shape(builder, &solid->shape, &building->skin, 1, &place, R3D_PASS_CUTOUT);
	}
	for (int i = 0; i < building->loose_count; i++) {
		R3dCell cell = r3d_builder_cell(builder, (R3dCellRequest){.stack = {&building->loose[i], 1}});
		vec3s foot = perch_of(builder, cell.bounds, building->skin.z, i < building->loose_behind);
		foot.z -= (float)building->skin.z;
		r3d_mesh_add_billboard(builder->mesh, &cell, &place, foot, R3D_PASS_CUTOUT);
	}
}

static bool spans_track(const R3dBuilder *builder, const R3dDraw *draw)
{
	const R3dTileFacts *facts = &builder->capture->facts;
	int across = facts->side % 2 == R3D_AXIS_X ? 1 : 0;
	int middle = R3D_TILE_UNITS / 2;
	bool over = draw->min[across] < middle - 1 && draw->max[across] > middle + 1;
	return facts->kind == R3D_TILE_PLATFORM && over;
}

static bool has_canopy(const R3dBuilder *builder)
{
	const R3dCapture *capture = builder->capture;
	for (const R3dDraw *draw = capture->draws; draw < capture->draws + capture->count; draw++) {
		if (draw->part == R3D_PART_OBJECT && spans_track(builder, draw) &&
		    draw->min[2] >= capture->facts.level * R3D_LEVEL_UNITS + RAISED_UNITS)
			return true;
	}
	return false;
}

/** A hut on a platform shows in the picture's height. Under a roof, that is a wall. */
static bool is_bare_platform(R3dBuilder *builder, const R3dFabric *building, const R3dDraw *draw)
{
	if (builder->capture->facts.kind != R3D_TILE_PLATFORM) return false;
	R3dRect bounds = r3d_stack_bounds(builder->workshop->cells->art, r3d_pile_stack(&building->walls));
	int ground_rows = draw->max[0] - draw->min[0] + draw->max[1] - draw->min[1];
	return abs(bounds.height - ground_rows) <= PLATFORM_ROWS || has_canopy(builder);
}

/** One of several sprites on a tile, with only its box to say what it is. */
static void add_piece(R3dBuilder *builder, const R3dDraw *draw)
{
	const R3dTileFacts *facts = &builder->capture->facts;
	int width = draw->max[0] - draw->min[0];
	int depth = draw->max[1] - draw->min[1];
	int ground = facts->level * R3D_LEVEL_UNITS;
	bool canopy = spans_track(builder, draw);
	R3dFabric building;
	r3d_fabric_start(&building, builder->workshop->cells->art, builder->capture,
	                 canopy || draw->min[2] < ground + RAISED_UNITS ? ground : draw->min[2]);
	r3d_fabric_add(&building, draw);
	if (canopy) {
		r3d_dress_structure(builder, &building.skin, (R3dRecipe){.kind = R3D_RECIPE_CANOPY, .variant = facts->side % 2},
		                    R3D_PASS_CUTOUT);
	} else if (facts->kind == R3D_TILE_LOCK) {
		R3dAxis axis = width > depth ? R3D_AXIS_X : R3D_AXIS_Y;
		R3dRecipe bank = {R3D_RECIPE_BANK, axis, {draw->min[1 - axis] > R3D_TILE_UNITS / 2 ? 1.0F : 0.0F}};
		r3d_dress_structure(builder, &building.skin, bank, R3D_PASS_CUTOUT);
	} else if (width <= POST_UNITS && depth <= POST_UNITS) {
		/* A jetway has the box of its one leg, and a helipad one of no height. */
		R3dRect bounds = r3d_stack_bounds(builder->workshop->cells->art, r3d_pile_stack(&building.walls));
		if (bounds.width >= bounds.height && bounds.width > R3D_TILE_UNITS) {
			R3dPlotUse use = draw->max[2] == draw->min[2] ? R3D_PLOT_PAVED : R3D_PLOT_RAISED;
			add_fitted(builder, &building, (R3dPlot){0, 0, R3D_TILE_UNITS, R3D_TILE_UNITS, use});
		} else {
			add_billboard(builder, &building, r3d_draw_foot(draw));
		}
	} else if (width <= WALL_UNITS || depth <= WALL_UNITS) {
		vec3s from = {{width > depth ? draw->min[0] : draw->max[0], width > depth ? draw->max[1] : draw->min[1], 0}};
		R3dRecipe wall = {.kind = R3D_RECIPE_WALL, .values = {from.x, from.y, 0, draw->max[0], draw->max[1], 0, 0.5F}};
		r3d_dress_structure(builder, &building.skin, wall, R3D_PASS_CUTOUT);
	} else {
		bool trackside = facts->kind == R3D_TILE_PLATFORM && draw->min[1 - facts->side % 2] > R3D_TILE_UNITS / 2 &&
		                 (width > depth) == (facts->side % 2 == R3D_AXIS_X);
		R3dPlotUse use = trackside ? R3D_PLOT_TRACKSIDE : R3D_PLOT_ANY;
		if (is_bare_platform(builder, &building, draw)) use = R3D_PLOT_PLATFORM;
		add_fitted(builder, &building, (R3dPlot){draw->min[0], draw->min[1], draw->max[0], draw->max[1], use});
	}
}

/** The ground under a building that has its tiles to itself. */
static R3dPlot whole_plot(R3dBuilder *builder, const R3dFabric *building)
{
	const R3dTileFacts *facts = &builder->capture->facts;
	R3dPlot plot = {0, 0, (float)(facts->plot_width * R3D_TILE_UNITS), (float)(facts->plot_height * R3D_TILE_UNITS),
	                R3D_PLOT_ANY};
	if (facts->kind == R3D_TILE_SHED || facts->kind == R3D_TILE_BOATHOUSE) plot.use = R3D_PLOT_SHED;
	if (facts->kind == R3D_TILE_RIG) plot.use = R3D_PLOT_RAISED;
	if (facts->kind == R3D_TILE_DOCK) plot.use = R3D_PLOT_PIER;
	if (facts->kind != R3D_TILE_DOCK || facts->slope == 0) return plot;

	/* A quay is as long as its tile, so its picture's width tells how broad it is. */
	R3dRect bounds = r3d_stack_bounds(builder->workshop->cells->art, r3d_pile_stack(&building->walls));
	float inset = glm_clamp((float)(4 * R3D_TILE_UNITS - bounds.width) / 4, 0, MAX_QUAY_INSET);
	vec3s corner = r3d_along((R3dAxis)(facts->side % 2), 0, inset, 0);
	return (R3dPlot){corner.x, corner.y, R3D_TILE_UNITS - corner.x, R3D_TILE_UNITS - corner.y, R3D_PLOT_QUAY};
}

void r3d_build_buildings(R3dBuilder *builder)
{
	const R3dCapture *capture = builder->capture;
	const R3dTileFacts *facts = &capture->facts;
	if (!r3d_tile_has_buildings(facts->kind)) return;
	const R3dDraw *end = capture->draws + capture->count;
	int parents = 0;
	for (const R3dDraw *draw = capture->draws; draw < end; draw++) parents += draw->part == R3D_PART_OBJECT;

	/* A house's box is rarely more than "this tile", and a shed's is that of one wall. */
	bool one_building =
	    facts->kind == R3D_TILE_SHED || facts->kind == R3D_TILE_BOATHOUSE || facts->kind == R3D_TILE_DOCK;
	bool several_tiles = facts->plot_width * facts->plot_height > 1;
	bool whole = one_building || several_tiles || (facts->kind == R3D_TILE_BUILDING && parents == 1);
	R3dFabric building;
	r3d_fabric_start(&building, builder->workshop->cells->art, builder->capture, facts->level * R3D_LEVEL_UNITS);
	const R3dPlace tile = builder->place;
	int pieces = 0;
	for (const R3dDraw *draw = capture->draws; draw < end; draw++) {
		if (draw->part != R3D_PART_OBJECT) continue;
		if (whole) {
			r3d_fabric_add(&building, draw);
		} else {
			builder->place = r3d_place_nearer(tile, PIECE_STAGGER * (float)(pieces++ % 4));
			add_piece(builder, draw);
			builder->place = tile;
		}
	}
	if (building.walls.count == 0) return;
	R3dPlot plot = whole_plot(builder, &building);
	R3dFabric fence;
	bool may_be_fenced =
	    facts->kind == R3D_TILE_BUILDING && !several_tiles && !(builder->workshop->style & R3D_STYLE_BILLBOARDS);
	if (may_be_fenced && r3d_fabric_is_fence(&building)) {
		plot.use = R3D_PLOT_FENCE;
	} else if (may_be_fenced && r3d_fabric_split_fence(&building, &fence)) {
		uint64_t house = builder->notes.building;
		builder->notes.building = 0;
		add_fitted(builder, &fence, (R3dPlot){plot.x0, plot.y0, plot.x1, plot.y1, R3D_PLOT_FENCE});
		builder->notes.building = house;
	}
	add_fitted(builder, &building, plot);
}
