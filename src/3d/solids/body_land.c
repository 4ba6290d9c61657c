/* A rail or road vehicle is its side view's skyline, as one or two straight stretches, extruded to its width. */
#include "3d/solids/body.h"

/* Game units. Tiny pictures could otherwise give a body no size at all. */
static const float MIN_SIZE = 1;
/* Squared pixels of error, for each column of the picture, that a slope or a second stretch has to remove. */
static const float SLOPE_COST = 0.12F;
static const float SPLIT_COST = 0.15F;
/* Pixels: a smaller step in the roof is closed, and saves a quad. */
static const float MIN_STEP = 1.5F;
/* Share of the height that a column must have to be body, and not a coupling. */
static const float COUPLING_SHARE = 0.4F;
/* Pixels that the texture stays inside the picture's box, so that filtering does not reach past it. */
static const float UV_INSET = 0.1F;
/* Share of its true length that an end view is taken to show, however low its picture is. */
static const float MIN_END_VIEW_LENGTH = 0.25F;

enum {
	MIN_STRETCH_COLUMNS = 3, /* Anything shorter is a chimney or a rounded corner. */
	MAX_COUPLING_COLUMNS = 2,
};

/* Sums for least squares, over the columns before some column. */
typedef struct Moments {
	double x, h, xx, xh, hh;
} Moments;

/* A straight stretch of roof. */
typedef struct Stretch {
	int first, end;
	float rear, front; /* Heights. */
	float cost;
} Stretch;

static Stretch fit_stretch(const Moments *sums, int first, int end, float slope_cost)
{
	const Moments a = sums[first];
	const Moments b = sums[end];
	const double count = end - first;
	const double mean_x = (b.x - a.x) / count;
	const double mean_h = (b.h - a.h) / count;
	const double spread_x = b.xx - a.xx - count * mean_x * mean_x;
	const double covariance = b.xh - a.xh - count * mean_x * mean_h;
	const double level_error = b.hh - a.hh - count * mean_h * mean_h;
	const double gain = count > 1 ? covariance * covariance / spread_x - slope_cost : 0;
	const double half_rise = gain > 0 ? covariance / spread_x * count / 2 : 0;
	return (Stretch){first, end, (float)(mean_h - half_rise), (float)(mean_h + half_rise),
	                 (float)(level_error - fmax(gain, 0))};
}

/* Returns the number of stretches, rear first. */
static int fit_roof(const float *heights, int columns, Stretch roof[2])
{
	Moments sums[R3D_FIT_MAX_PIXELS + 1];
	sums[0] = (Moments){0};
	for (int i = 0; i < columns; i++) {
		const double x = i;
		const double h = heights[i];
		sums[i + 1] =
		    (Moments){sums[i].x + x, sums[i].h + h, sums[i].xx + x * x, sums[i].xh + x * h, sums[i].hh + h * h};
	}
	const float slope_cost = SLOPE_COST * (float)columns;
	roof[0] = fit_stretch(sums, 0, columns, slope_cost);
	float least = roof[0].cost - SPLIT_COST * (float)columns;
	int count = 1;
	for (int split = MIN_STRETCH_COLUMNS; split + MIN_STRETCH_COLUMNS <= columns; split++) {
		const Stretch rear = fit_stretch(sums, 0, split, slope_cost);
		const Stretch front = fit_stretch(sums, split, columns, slope_cost);
		if (rear.cost + front.cost >= least) continue;
		least = rear.cost + front.cost;
		roof[0] = rear;
		roof[1] = front;
		count = 2;
	}
	if (count == 2 && fabsf(roof[0].front - roof[1].rear) < MIN_STEP) {
		roof[0].front = roof[1].rear = glm_max(roof[0].front, roof[1].rear);
	}
	return count;
}

static bool is_coupling(const R3dImage *view, R3dPixelBox box, int x)
{
	int opaque = 0;
	for (int y = box.y0; y < box.y1; y++) opaque += r3d_image_is_opaque(view, x, y);
	return (float)opaque < COUPLING_SHARE * (float)(box.y1 - box.y0);
}

static void trim_couplings(const R3dImage *view, R3dPixelBox *box)
{
	for (int i = 0; i < MAX_COUPLING_COLUMNS && box->x1 - box->x0 > 2 * MIN_STRETCH_COLUMNS; i++) {
		box->x0 += is_coupling(view, *box, box->x0);
		box->x1 -= is_coupling(view, *box, box->x1 - 1);
	}
}

/* Heights from rear to front. A median of three leaves out aerials. Returns their number. */
static int read_skyline(const R3dPoses *poses, float height, float *heights)
{
	const R3dPixelBox box = poses->boxes[R3D_VIEW_RIGHT];
	const int columns = box.x1 - box.x0;
	float raw[R3D_FIT_MAX_PIXELS];
	for (int i = 0; i < columns; i++) {
		int y = box.y0;
		while (y < box.y1 && !r3d_image_is_opaque(&poses->views[R3D_VIEW_RIGHT], box.x0 + i, y)) y++;
		raw[i] = glm_max(height - (float)(y - box.y0), MIN_SIZE);
	}
	for (int i = 0; i < columns; i++) {
		const float before = raw[i > 0 ? i - 1 : i];
		const float after = raw[i + 1 < columns ? i + 1 : i];
		heights[i] = glm_clamp(raw[i], glm_min(before, after), glm_max(before, after));
	}
	return columns;
}

/* The band across the body from one point of the profile to the next, running from rear to front over the roof. */
static void add_band(R3dShape *shape, vec2s from, vec2s to, float half_width)
{
	r3d_pose_add_quad(shape, (vec3s){{from.x, half_width, from.y}}, (vec3s){{from.x, -half_width, from.y}},
	                  (vec3s){{to.x, -half_width, to.y}}, (vec3s){{to.x, half_width, to.y}});
}

static void extrude(const Stretch *roof, int count, vec3s size, R3dShape *shape)
{
	const float per_column = size.x / (float)roof[count - 1].end;
	const float y = size.y / 2;
	vec2s last = {{-size.x / 2, 0}};
	for (int i = 0; i < count; i++) {
		const vec2s rear = {{last.x, glm_clamp(roof[i].rear, MIN_SIZE, size.z)}};
		const vec2s front = {
		    {(float)roof[i].end * per_column - size.x / 2, glm_clamp(roof[i].front, MIN_SIZE, size.z)}};
		add_band(shape, last, rear, y);
		add_band(shape, rear, front, y);
		r3d_pose_add_quad(shape, (vec3s){{rear.x, -y, 0}}, (vec3s){{front.x, -y, 0}}, (vec3s){{front.x, -y, front.y}},
		                  (vec3s){{rear.x, -y, rear.y}});
		r3d_pose_add_quad(shape, (vec3s){{front.x, y, 0}}, (vec3s){{rear.x, y, 0}}, (vec3s){{rear.x, y, rear.y}},
		                  (vec3s){{front.x, y, front.y}});
		last = front;
	}
	add_band(shape, last, (vec2s){{last.x, 0}}, y);
}

/* Make the body fill a view's opaque box. An end view takes up the difference in length, since its height is true. */
static void frame_view(R3dPoses *poses, int view, const R3dShape *shape, vec3s size)
{
	R3dLens *lens = &poses->lenses[view];
	const R3dExtent box = r3d_pose_extent(poses, view);
	const vec2s room = glms_vec2_subs(glms_vec2_sub(box.high, box.low), 2 * UV_INSET);
	if (view == R3D_VIEW_REAR || view == R3D_VIEW_FRONT) {
		const R3dExtent drawn = r3d_lens_extent(lens, shape);
		const float length_pixels = fabsf(lens->down.x) * size.x;
		lens->down.x *= glm_max(1 + (room.y - (drawn.high.y - drawn.low.y)) / length_pixels, MIN_END_VIEW_LENGTH);
	}
	const R3dExtent drawn = r3d_lens_extent(lens, shape);
	const vec2s scale = glms_vec2_div(room, glms_vec2_sub(drawn.high, drawn.low));
	lens->right = glms_vec3_scale(lens->right, scale.x);
	lens->down = glms_vec3_scale(lens->down, scale.y);
	lens->origin = glms_vec2_sub(glms_vec2_adds(box.low, UV_INSET), glms_vec2_mul(drawn.low, scale));
}

void r3d_body_land(R3dPoses *poses, R3dShape *shape)
{
	trim_couplings(&poses->views[R3D_VIEW_RIGHT], &poses->boxes[R3D_VIEW_RIGHT]);
	trim_couplings(&poses->views[R3D_VIEW_LEFT], &poses->boxes[R3D_VIEW_LEFT]);

	/* Length comes from the diagonal views, as side views are by custom drawn too long. */
	vec3s size;
	size.y = glm_max(r3d_pose_mean_size(poses, R3D_VIEW_REAR, 4).x / R3D_UNIT_PIXELS, MIN_SIZE);
	size.x = glm_max(r3d_pose_mean_size(poses, 1, 2).x / 2 - size.y, MIN_SIZE);
	size.z = glm_max(r3d_pose_mean_size(poses, R3D_VIEW_RIGHT, 4).y - size.y * R3D_UNIT_PIXELS / 2, MIN_SIZE);

	float heights[R3D_FIT_MAX_PIXELS];
	Stretch roof[2];
	const int count = fit_roof(heights, read_skyline(poses, size.z, heights), roof);
	extrude(roof, count, size, shape);
	for (int view = 0; view < R3D_VIEWS; view++) frame_view(poses, view, shape, size);
	r3d_pose_texture_all(poses, shape);
}
