#include "3d/solids/part.h"

#include "3d/solids/outline.h"
#include "3d/solids/raster.h"
#include "3d/units.h"

/* Artists let walls lap over the edge of the tile by about a pixel. */
static const float OVERHANG = 0.5F;
static const float MIN_SIDE = 1;
static const float MIN_EAVES = 1;
/* A roof that is smaller or flatter than this cannot be told from a box's lid. Pitch is rise over run. */
static const float MIN_ROOFED_SIDE = 2.5F;
static const float MIN_RISE = 2;
static const float MIN_ROOFED_HEIGHT = 7;
static const float MIN_PITCH = 0.6F;
/* Steeper, or taller in relation to the walls, and houses turn into tents. */
static const float MAX_PITCH = 5;
static const float MAX_RISE_PER_EAVES = 2.5F;
static const float MAX_FLAT = 0.8F;
/* Between a cooling tower and a spoil heap, so that the search can reach either. */
static const float SEED_CONE_FLAT = 0.625F;
/* Diameters from which the corners of a hexagon, and then of an octagon, stand out by a pixel. */
static const float OCTAGON_DIAMETER = 5;
static const float DODECAGON_DIAMETER = 10;
/* Shares of the pixels that the seed box may leave out: specks at the foot and sides, and masts on top. */
static const float STRAY_SHARE = 0.005F;
static const float MAST_SHARE = 0.02F;
/* Of a picture's width, for the drum to search from. */
static const float CORE_SHARE = 0.65F;
/* Height over width from which that is tried: on a square foot, and on any other. */
static const float TALL_ASPECT = 2, SQUAT_ASPECT = 1;
/* Game units: the room that a train needs, the edge of the platform behind it, and the bridge to search from. */
static const float MIN_HEADROOM = 8, FAR_PLATFORM = 4.5F;
static const float SEED_BRIDGE_WIDTH = 4, SEED_BRIDGE_HEIGHT = 6;

/* Corner i of a ring, from -1 to 1 on both axes. Round ones start at the edge of the classic silhouette. */
static int unit_ring(const R3dPart *part, vec3s ring[R3D_PART_MAX_SIDES])
{
	int sides = 4;
	vec3s corner = {{-1, 1, 0}};
	float turn_cos = 0;
	if (r3d_part_is_round(part->kind)) {
		const float diameter = part->x1 - part->x0;
		sides = diameter < OCTAGON_DIAMETER ? 6 : 8;
		if (diameter >= DODECAGON_DIAMETER) sides = R3D_PART_MAX_SIDES;
		corner = glms_vec3_scale(corner, GLM_SQRT1_2f);
		turn_cos = cosf(2 * GLM_PIf / (float)sides);
	}
	const float turn_sin = sqrtf(1 - turn_cos * turn_cos);
	for (int i = 0; i < sides; i++) {
		ring[i] = corner;
		corner = (vec3s){{corner.x * turn_cos - corner.y * turn_sin, corner.x * turn_sin + corner.y * turn_cos, 0}};
	}
	return sides;
}

/* Horizontal distance from the eaves to the top of the roof. */
static float roof_run(const R3dPart *part)
{
	const float width = part->x1 - part->x0;
	const float depth = part->y1 - part->y0;
	float span = glm_min(width, depth);
	if (part->kind == R3D_PART_GABLE_X) span = depth;
	if (part->kind == R3D_PART_GABLE_Y) span = width;
	return r3d_part_has_roof(part->kind) ? span / 2 * (1 - part->flat) : 0;
}

static int add_face(R3dFace *faces, int count, R3dFace face)
{
	const vec3s *c = face.corners;
	face.normal = glms_vec3_cross(glms_vec3_sub(c[2], c[0]), glms_vec3_sub(c[3], c[1]));
	if (glms_vec3_norm2(face.normal) < GLM_FLT_EPSILON) return count;
	if (face.role == R3D_FACE_SLOPE && face.normal.z == 0) face.role = R3D_FACE_GABLE;
	faces[count] = face;
	return count + 1;
}

int r3d_part_faces(const R3dPart *part, R3dFace faces[R3D_PART_MAX_FACES])
{
	const float run = roof_run(part);
	const vec3s centre = {{(part->x0 + part->x1) / 2, (part->y0 + part->y1) / 2, 0}};
	const vec3s half = {{(part->x1 - part->x0) / 2, (part->y1 - part->y0) / 2, 0}};
	const vec3s half_top = {
	    {half.x - (part->kind == R3D_PART_GABLE_X ? 0 : run), half.y - (part->kind == R3D_PART_GABLE_Y ? 0 : run), 0}};
	vec3s foot[R3D_PART_MAX_SIDES];
	vec3s eaves[R3D_PART_MAX_SIDES];
	vec3s top[R3D_PART_MAX_SIDES];
	const int sides = unit_ring(part, foot);
	for (int i = 0; i < sides; i++) {
		top[i] = glms_vec3_add(centre, glms_vec3_mul(foot[i], half_top));
		top[i].z = part->eaves + part->rise;
		eaves[i] = foot[i] = glms_vec3_add(centre, glms_vec3_mul(foot[i], half));
		foot[i].z = part->floor;
		eaves[i].z = part->eaves;
	}

	int count = 0;
	for (int i = sides - 1, next = 0; next < sides; i = next++) {
		count = add_face(faces, count, (R3dFace){{foot[i], foot[next], eaves[next], eaves[i]}, .role = R3D_FACE_WALL});
		if (part->rise == 0) continue;
		count = add_face(faces, count, (R3dFace){{eaves[i], eaves[next], top[next], top[i]}, .role = R3D_FACE_SLOPE});
	}
	for (int i = 0, j = sides - 1; i + 2 < j; i++, j--) {
		count = add_face(faces, count, (R3dFace){{top[i], top[i + 1], top[j - 1], top[j]}, .role = R3D_FACE_TOP});
	}
	if (part->floor == 0) return count;
	return add_face(faces, count, (R3dFace){{foot[3], foot[2], foot[1], foot[0]}, .role = R3D_FACE_TOP});
}

/* A bridge may reach the far side of the tile. */
static R3dPlot room_for(const R3dPart *part, R3dPlot plot)
{
	if (part->floor > 0) *(r3d_plot_runs_along_x(plot) ? &plot.y0 : &plot.x0) = 0;
	return plot;
}

static bool spans_the_track(const R3dPart *part, R3dPlot plot)
{
	const bool along_x = r3d_plot_runs_along_x(plot);
	return !r3d_part_is_round(part->kind) && part->floor >= MIN_HEADROOM && part->eaves >= part->floor + MIN_EAVES &&
	       (along_x ? part->y0 : part->x0) <= FAR_PLATFORM && (along_x ? part->y1 > plot.y0 : part->x1 > plot.x0);
}

bool r3d_part_is_plausible(const R3dPart *part, R3dPlot plot)
{
	if (part->floor != 0 && !spans_the_track(part, plot)) return false;
	plot = room_for(part, plot);
	const float side = glm_min(part->x1 - part->x0, part->y1 - part->y0);
	if (part->x0 < plot.x0 - OVERHANG || part->x1 > plot.x1 + OVERHANG) return false;
	if (part->y0 < plot.y0 - OVERHANG || part->y1 > plot.y1 + OVERHANG) return false;
	if (side < MIN_SIDE || part->eaves < (part->kind == R3D_PART_CONE ? 0 : MIN_EAVES)) return false;
	if (!r3d_part_has_roof(part->kind)) return true;

	const float run = roof_run(part);
	if (side < MIN_ROOFED_SIDE || part->flat < 0 || part->flat > MAX_FLAT) return false;
	if (part->rise < MIN_RISE || part->eaves + part->rise < MIN_ROOFED_HEIGHT || part->rise < MIN_PITCH * run)
		return false;
	return part->kind == R3D_PART_CONE ||
	       (part->rise <= MAX_PITCH * run && part->rise <= MAX_RISE_PER_EAVES * part->eaves);
}

static float to_half_units(float value)
{
	return roundf(2 * value) / 2;
}

R3dPart r3d_part_confine(R3dPart part, R3dPlot plot)
{
	plot = room_for(&part, plot);
	part.x0 = glm_clamp(to_half_units(part.x0), plot.x0 - OVERHANG, plot.x1 + OVERHANG - MIN_SIDE);
	part.y0 = glm_clamp(to_half_units(part.y0), plot.y0 - OVERHANG, plot.y1 + OVERHANG - MIN_SIDE);
	part.x1 = glm_clamp(to_half_units(part.x1), part.x0 + MIN_SIDE, plot.x1 + OVERHANG);
	part.y1 = glm_clamp(to_half_units(part.y1), part.y0 + MIN_SIDE, plot.y1 + OVERHANG);
	if (r3d_part_is_round(part.kind)) {
		const float diameter = glm_min(part.x1 - part.x0, part.y1 - part.y0);
		part.x1 = part.x0 + diameter;
		part.y1 = part.y0 + diameter;
	}
	part.eaves = glm_max(roundf(part.eaves), part.kind == R3D_PART_CONE ? 0 : MIN_EAVES);
	part.rise = roundf(part.rise);
	return part;
}

R3dPart r3d_part_convert(R3dPart part, R3dPartKind kind)
{
	if (part.kind == kind) return part;
	if (r3d_part_is_round(kind) != r3d_part_is_round(part.kind)) {
		/* A square shows its diagonal, so a circle of the same width in the picture is wider on the ground. */
		const float scale = r3d_part_is_round(kind) ? GLM_SQRT2f : GLM_SQRT1_2f;
		const float radius = scale * (part.x1 - part.x0 + part.y1 - part.y0) / 4;
		const float x = (part.x0 + part.x1) / 2;
		const float y = (part.y0 + part.y1) / 2;
		part =
		    (R3dPart){part.kind, x - radius, y - radius, x + radius, y + radius, part.eaves, part.rise, 0, part.floor};
	}
	const float height = part.eaves + part.rise / 2;
	part.kind = kind;
	part.flat = kind == R3D_PART_CONE ? SEED_CONE_FLAT : 0;
	part.rise = kind == R3D_PART_CONE ? height : glm_min(2 * roof_run(&part), height);
	part.eaves = kind == R3D_PART_CONE ? 0 : height - part.rise / 4;
	return part;
}

static float percentile(const int *histogram, int total, float share)
{
	int bin = 0;
	for (int seen = histogram[0]; (float)seen <= share * (float)total; seen += histogram[bin]) bin++;
	return (float)bin;
}

R3dPart r3d_part_seed(const R3dImage *image, const int *pixels, int count, R3dPlot plot)
{
	/* The ground under a pixel is at x = (2v - u) / 4, y = (2v + u) / 4. */
	int along_x[3 * R3D_FIT_MAX_PIXELS] = {0};
	int along_y[3 * R3D_FIT_MAX_PIXELS] = {0};
	int along_u[R3D_FIT_MAX_PIXELS] = {0};
	int total = 0;
	if (pixels == NULL) count = image->width * image->height;
	for (int i = 0; i < count; i++) {
		const int pixel = pixels != NULL ? pixels[i] : i;
		if (pixels == NULL && image->pixels[pixel].a < R3D_OPAQUE) continue;
		const int column = pixel % image->width;
		const int row = pixel / image->width;
		along_x[2 * row - column + image->width]++;
		along_y[2 * row + column]++;
		along_u[column]++;
		total++;
	}
	const float u = (float)image->left + 0.5F;
	const float v = (float)image->top + 0.5F;
	const float x = (2 * v - u - (float)image->width) / 4;
	const float y = (2 * v + u) / 4;

	R3dPart box = {.kind = R3D_PART_BOX};
	box.x1 = x + (percentile(along_x, total, 1 - STRAY_SHARE) + 1) / 4;
	box.y1 = y + (percentile(along_y, total, 1 - STRAY_SHARE) + 1) / 4;
	box.y0 = box.x1 + (u + percentile(along_u, total, STRAY_SHARE) - 0.5F) / 2;
	box.x0 = box.y1 - (u + percentile(along_u, total, 1 - STRAY_SHARE) + 0.5F) / 2;
	box = r3d_part_confine(box, plot);
	box.eaves = box.x0 - (x + percentile(along_x, total, MAST_SHARE) / 4) + box.y0 -
	            (y + percentile(along_y, total, MAST_SHARE) / 4);
	box.eaves = glm_min(box.eaves, R3D_FIT_MAX_PIXELS);
	return r3d_part_confine(box, plot);
}

bool r3d_part_core(const R3dImage *image, R3dPlot plot, R3dPart *core)
{
	const R3dPixelBox box = r3d_outline_box(image);
	const int middle = (box.x0 + box.x1) / 2;
	int top = 0;
	int bottom = 0;
	if (!r3d_outline_column(image, middle, &top, &bottom)) return false;
	const float least_aspect = r3d_outline_has_square_foot(image) ? TALL_ASPECT : SQUAT_ASPECT;
	if ((float)(bottom - top) < least_aspect * (float)(box.x1 - box.x0)) return false;
	/* A level circle shows half as high as wide. */
	const float width = CORE_SHARE * (float)(box.x1 - box.x0);
	const R3dShapeCorner at =
	    r3d_corner_shown_at((float)(image->left + middle), (float)(image->top + bottom + 1) - width / 4, 0);
	const float radius = width / 2 / R3D_UNIT_PIXELS;
	*core = r3d_part_confine((R3dPart){R3D_PART_DRUM, at.x - radius, at.y - radius, at.x + radius, at.y + radius,
	                                   .eaves = (float)(bottom - top) - width / 2},
	                         plot);
	return true;
}

bool r3d_part_bridge(const R3dImage *image, R3dPlot plot, float share, R3dPart *bridge)
{
	const bool along_x = r3d_plot_runs_along_x(plot);
	const float along = along_x ? glm_lerp(plot.x0, plot.x1, share) : glm_lerp(plot.y0, plot.y1, share);
	const float u = along_x ? r3d_classic_u(along, FAR_PLATFORM) : r3d_classic_u(FAR_PLATFORM, along);
	int top = 0;
	int bottom = 0;
	if (!r3d_outline_column(image, (int)floorf(u) - image->left, &top, &bottom)) return false;
	const float from = along - SEED_BRIDGE_WIDTH / 2;
	const float to = along + SEED_BRIDGE_WIDTH / 2;
	*bridge = along_x ? (R3dPart){R3D_PART_BOX, from, FAR_PLATFORM, to, .y1 = plot.y1}
	                  : (R3dPart){R3D_PART_BOX, FAR_PLATFORM, from, plot.x1, .y1 = to};
	bridge->eaves = roundf(along + FAR_PLATFORM - (float)(image->top + top));
	bridge->floor = glm_max(bridge->eaves - SEED_BRIDGE_HEIGHT, MIN_HEADROOM);
	return bridge->eaves > bridge->floor;
}

R3dPart r3d_part_first(const R3dImage *image, R3dPlot plot)
{
	if (plot.use == R3D_PLOT_QUAY)
		return (R3dPart){R3D_PART_BOX, plot.x0, plot.y0, plot.x1, plot.y1, .eaves = R3D_LEVEL_UNITS};
	R3dPart box = r3d_part_seed(image, NULL, 0, plot);
	if (plot.use == R3D_PLOT_PIER) box.eaves = glm_min(box.eaves, R3D_LEVEL_UNITS);
	return box;
}
