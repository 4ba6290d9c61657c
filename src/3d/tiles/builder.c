#include "3d/tiles/builder.h"

#include "3d/units.h"

void r3d_tile_build(R3dBuilder *builder)
{
	builder->place = r3d_place_at((vec3s){{(float)builder->x, (float)builder->y, 0}},
	                              (float)(builder->capture->facts.level * R3D_LEVEL_TILES));
	builder->notes.awaited = 0;
	builder->notes.finer_exists = false;
	builder->notes.plot_width = builder->capture->facts.plot_width;
	builder->notes.plot_height = builder->capture->facts.plot_height;
	if (!builder->capture->facts.finished) builder->notes.building = 0;
	r3d_build_buildings(builder);
	r3d_build_lineside(builder);
	r3d_build_spans(builder);
	r3d_build_catenary(builder);
	r3d_build_ground(builder);
}

void r3d_pile_start(R3dPile *pile, int x, int y, int z)
{
	pile->x = x;
	pile->y = y;
	pile->z = z;
	pile->count = 0;
}

void r3d_pile_add(R3dPile *pile, const R3dDraw *draw)
{
	if (pile->count == R3D_MAX_LAYERS) return;
	float x = (float)(draw->x - pile->x);
	float y = (float)(draw->y - pile->y);
	R3dLayer *layer = &pile->layers[pile->count++];
	*layer = draw->layer;
	layer->u = (int16_t)(layer->u + (int)r3d_classic_u(x, y));
	layer->v = (int16_t)(layer->v + (int)r3d_classic_v(x, y, (float)(draw->z - pile->z)));
}

void r3d_pile_gather(R3dPile *pile, const R3dCapture *capture, R3dDrawPart part, int face)
{
	for (const R3dDraw *draw = capture->draws; draw < capture->draws + capture->count; draw++) {
		if (draw->part == part && draw->detail == face) r3d_pile_add(pile, draw);
	}
}

R3dLayer r3d_child_layer(R3dArt *art, const R3dDraw *child, const R3dLayer *parent)
{
	R3dSpritePicture corner = child->detail ? r3d_art_sprite(art, parent->sprite).zooms[0] : (R3dSpritePicture){0};
	R3dLayer layer = child->layer;
	layer.u = (int16_t)(layer.u + parent->u + corner.left);
	layer.v = (int16_t)(layer.v + parent->v + corner.top);
	return layer;
}

R3dCell r3d_builder_cell(R3dBuilder *builder, R3dCellRequest request)
{
	if (request.stack.count == 0) return (R3dCell){0};
	request.zoom = builder->zoom;
	R3dCell cell = r3d_cells_get(builder->workshop->cells, request);
	builder->notes.finer_exists |= cell.finer_exists;
	return cell;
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

/** The cell of a pile's painted sprites, or of its see-through ones. */
static R3dCell cell_of(R3dBuilder *builder, const R3dPile *pile, bool painted, R3dCellRequest request)
{
	R3dLayer layers[R3D_MAX_LAYERS];
	request.stack = (R3dStack){layers, 0};
	for (int i = 0; i < pile->count; i++) {
		if ((pile->layers[i].ink == R3D_INK_PAINT) == painted) layers[request.stack.count++] = pile->layers[i];
	}
	return r3d_builder_cell(builder, request);
}

void r3d_builder_wear(R3dBuilder *builder, const R3dSolid *solid, const R3dPile *pile, const R3dPlace *place,
                      R3dPass cutouts, bool doorways)
{
	for (int painted = 0; painted < 2; painted++) {
		R3dCell cell =
		    cell_of(builder, pile, painted, (R3dCellRequest){.reach = solid->reach[0], .doorways = doorways});
		if (cell.bounds.width > 0) r3d_mesh_add_shape(builder->mesh, &solid->shape, &cell, place, cutouts);
	}
}

void r3d_builder_structure(R3dBuilder *builder, const R3dPile *pile, R3dRecipe recipe, R3dPass cutouts)
{
	if (pile->count == 0) return;
	R3dPlace place = r3d_builder_place(builder, pile);
	r3d_builder_wear(builder, r3d_builder_solid(builder, (R3dStack[]){r3d_pile_stack(pile)}, recipe, 0), pile, &place,
	                 cutouts, false);
}

void r3d_builder_billboard(R3dBuilder *builder, const R3dPile *pile, vec3s foot, R3dPass pass)
{
	R3dPlace place = r3d_builder_place(builder, pile);
	foot = (vec3s){{foot.x - (float)pile->x, foot.y - (float)pile->y, foot.z - (float)pile->z}};
	for (int painted = 0; painted < 2; painted++) {
		R3dCell cell = cell_of(builder, pile, painted, (R3dCellRequest){0});
		r3d_mesh_add_billboard(builder->mesh, &cell, &place, foot, pass);
	}
}

vec3s r3d_draw_foot(const R3dDraw *draw)
{
	return (vec3s){{(float)(draw->min[0] + draw->max[0]) / 2, (float)(draw->min[1] + draw->max[1]) / 2, draw->min[2]}};
}

bool r3d_builder_is_classic(const R3dBuilder *builder)
{
	return builder->workshop->style & R3D_STYLE_CLASSIC;
}

void r3d_pile_of(R3dPile *pile, const R3dDraw *draw)
{
	r3d_pile_start(pile, draw->x, draw->y, draw->z);
	r3d_pile_add(pile, draw);
}

R3dCell r3d_builder_sprite(R3dBuilder *builder, const R3dDraw *draw)
{
	return r3d_builder_cell(builder, (R3dCellRequest){.stack = {&draw->layer, 1}});
}

void r3d_builder_post(R3dBuilder *builder, const R3dDraw *draw, vec3s foot, R3dPass pass)
{
	R3dPile pile;
	r3d_pile_of(&pile, draw);
	r3d_builder_billboard(builder, &pile, foot, pass);
}
