#include "3d/tiles/builder.h"

#include "3d/units.h"

/** Things lap over the sides of their tiles, so they come this much nearer, and on every second tile twice that. */
static const float STAGGER_UNITS = 0.02F;

void r3d_tile_build(R3dBuilder *builder)
{
	builder->place = r3d_place_at((vec3s){{(float)builder->x, (float)builder->y, 0}},
	                              (float)(builder->capture->facts.level * R3D_LEVEL_TILES));
	builder->notes.awaited = 0;
	builder->notes.finer_exists = false;
	builder->notes.plot_width = builder->capture->facts.plot_width;
	builder->notes.plot_height = builder->capture->facts.plot_height;
	if (!builder->capture->facts.finished) builder->notes.building = 0;
	const R3dPlace ground = builder->place;
	builder->place = r3d_place_nearer(ground, STAGGER_UNITS * (float)(1 + (builder->x + builder->y) % 2));
	r3d_build_buildings(builder);
	r3d_build_lineside(builder);
	r3d_build_spans(builder);
	r3d_build_catenary(builder);
	builder->place = ground;
	r3d_build_ground(builder);
}

R3dCell r3d_builder_cell(R3dBuilder *builder, R3dCellRequest request)
{
	if (request.stack.count == 0) return (R3dCell){0};
	request.zoom = builder->zoom;
	request.hold = builder->hold;
	R3dCell cell = r3d_cells_get(builder->workshop->cells, request);
	builder->notes.finer_exists |= cell.finer_exists;
	return cell;
}

R3dCell r3d_builder_swatch(const R3dBuilder *builder, R3dColour colour)
{
	return r3d_cells_swatch(builder->workshop->cells, colour, builder->hold);
}

R3dPlace r3d_builder_place(const R3dBuilder *builder, const R3dPile *pile)
{
	return r3d_place_moved(builder->place, (vec3s){{(float)pile->x, (float)pile->y, (float)pile->z}});
}

float r3d_builder_ground(const R3dBuilder *builder, float x, float y)
{
	return (float)r3d_surface_level(r3d_capture_surface(builder->capture), x / R3D_TILE_UNITS, y / R3D_TILE_UNITS) *
	       R3D_LEVEL_UNITS;
}

const R3dSolid *r3d_builder_solid(R3dBuilder *builder, const R3dStack *views, R3dRecipe recipe, uint64_t akin)
{
	R3dShapeRequest request = {recipe, views, {builder->x, builder->y, builder->place.foot}, akin};
	const R3dSolid *solid = r3d_shapes_get(builder->workshop->shapes, &request);
	if (!solid->final) builder->notes.awaited = solid->key;
	return solid;
}

vec3s r3d_draw_foot(const R3dDraw *draw)
{
	return (vec3s){{(float)(draw->min[0] + draw->max[0]) / 2, (float)(draw->min[1] + draw->max[1]) / 2, draw->min[2]}};
}

bool r3d_builder_is_classic(const R3dBuilder *builder)
{
	return builder->workshop->style & R3D_STYLE_CLASSIC;
}

R3dCell r3d_builder_sprite(R3dBuilder *builder, const R3dDraw *draw)
{
	return r3d_builder_cell(builder, (R3dCellRequest){.stack = {&draw->layer, 1}});
}
