#include "3d/sprites/canvas.h"

#include <stdlib.h>

#include <cglm/util.h>

enum {
	PLAIN_BRIGHTNESS = 128,
	SHADE_ALPHA = 64,
	TINT_ALPHA = 110,
	MID_GREY_INDEX = 8, /**< What a tint's table does to this colour stands for what it does to all. */
};

static R3dRect layer_bounds(R3dArt *art, const R3dLayer *layer)
{
	R3dSpritePicture picture = r3d_art_sprite(art, layer->sprite).zooms[0];
	R3dRect bounds = {picture.left, picture.top, picture.width, picture.height};
	const int16_t *clip = layer->clip;
	if (clip[0] != clip[2])
		bounds = r3d_rect_meet(bounds, (R3dRect){clip[0], clip[1], clip[2] - clip[0], clip[3] - clip[1]});
	bounds.x += layer->u;
	bounds.y += layer->v;
	return bounds;
}

R3dRect r3d_stack_bounds(R3dArt *art, R3dStack stack)
{
	R3dRect bounds = {0};
	for (int i = 0; i < stack.count; i++) bounds = r3d_rect_join(bounds, layer_bounds(art, &stack.layers[i]));
	return bounds;
}

int r3d_stack_finest_zoom(R3dArt *art, R3dStack stack)
{
	int finest = 0;
	for (int i = 0; i < stack.count; i++) {
		int zoom = r3d_art_sprite(art, stack.layers[i].sprite).finest;
		finest = GLM_MAX(finest, zoom);
	}
	return finest;
}

static R3dRect enlarge(R3dRect rect, int zoom)
{
	int scale = 1 << zoom;
	return (R3dRect){rect.x * scale, rect.y * scale, rect.width * scale, rect.height * scale};
}

bool r3d_canvas_init(R3dCanvas *canvas, R3dRect area, int zoom)
{
	area = enlarge(area, zoom);
	*canvas = (R3dCanvas){{area.x, area.y, area.width, area.height, NULL}, NULL, zoom};
	size_t count = (size_t)area.width * area.height;
	if (count == 0) return true;
	canvas->image.pixels = calloc(count, sizeof(R3dColour));
	canvas->shimmer = calloc(count, sizeof(R3dShimmer));
	return canvas->image.pixels != NULL && canvas->shimmer != NULL;
}

void r3d_canvas_free(R3dCanvas *canvas)
{
	free(canvas->image.pixels);
	free(canvas->shimmer);
}

R3dColour r3d_colour_brighten(R3dColour colour, int brightness)
{
	if (brightness == PLAIN_BRIGHTNESS) return colour;
	int channels[3] = {colour.b, colour.g, colour.r};
	int overflow = 0;
	for (int i = 0; i < 3; i++) {
		channels[i] = channels[i] * brightness / PLAIN_BRIGHTNESS;
		overflow += GLM_MAX(channels[i] - 255, 0);
	}
	for (int i = 0; i < 3; i++)
		channels[i] = GLM_MIN(255, channels[i] + overflow / 2 * GLM_MAX(255 - channels[i], 0) / 256);
	return (R3dColour){channels[0], channels[1], channels[2], colour.a};
}

static R3dColour over(R3dColour top, R3dColour under)
{
	int through = under.a * (255 - top.a) / 255;
	int alpha = top.a + through;
	return (R3dColour){(top.b * top.a + under.b * through) / alpha, (top.g * top.a + under.g * through) / alpha,
	                   (top.r * top.a + under.r * through) / alpha, alpha};
}

typedef struct Brush {
	R3dInk ink;
	const R3dRecolour *recolour;
	const R3dColour *palette;
} Brush;

static R3dColour colour_of(const Brush *brush, R3dSpritePixel pixel, R3dShimmer *shimmer)
{
	if (brush->ink == R3D_INK_SHADE) return (R3dColour){0, 0, 0, pixel.a * SHADE_ALPHA / 255};
	if (brush->ink == R3D_INK_TINT) {
		R3dColour tint = brush->palette[brush->recolour != NULL ? brush->recolour->indices[MID_GREY_INDEX] : 0];
		tint.a = pixel.a * TINT_ALPHA / 255;
		return tint;
	}
	if (pixel.index == 0) {
		if (brush->recolour == NULL || !brush->recolour->greys) return (R3dColour){pixel.b, pixel.g, pixel.r, pixel.a};
		/* Two thirds of the luma, as the game's blitters have it. */
		uint8_t grey = (pixel.r * 51 + pixel.g * 100 + pixel.b * 19) / 256;
		return (R3dColour){grey, grey, grey, pixel.a};
	}
	uint8_t index = brush->recolour != NULL ? brush->recolour->indices[pixel.index] : pixel.index;
	uint8_t brightness = GLM_MAX(pixel.r, GLM_MAX(pixel.g, pixel.b));
	if (brightness == 0) brightness = PLAIN_BRIGHTNESS;
	if (index >= R3D_FIRST_ANIMATED && index < R3D_FIRST_ANIMATED + R3D_ANIMATED_COUNT) {
		*shimmer = (R3dShimmer){index, brightness};
	}
	R3dColour colour = r3d_colour_brighten(brush->palette[index], brightness);
	colour.a = index == 0 ? 0 : pixel.a;
	return colour;
}

static void paint_layer(R3dCanvas *canvas, R3dArt *art, const R3dLayer *layer, const R3dColour *palette)
{
	R3dImage *image = &canvas->image;
	R3dSprite sprite = r3d_art_sprite(art, layer->sprite);
	int zoom = GLM_MIN(sprite.finest, canvas->zoom);
	const R3dSpritePicture *picture = &sprite.zooms[zoom];
	int doublings = canvas->zoom - zoom;
	R3dRect placed = enlarge((R3dRect){picture->left, picture->top, picture->width, picture->height}, doublings);
	placed.x += layer->u * (1 << canvas->zoom);
	placed.y += layer->v * (1 << canvas->zoom);
	R3dRect area = r3d_rect_meet(placed, enlarge(layer_bounds(art, layer), canvas->zoom));
	area = r3d_rect_meet(area, (R3dRect){image->left, image->top, image->width, image->height});

	Brush brush = {(R3dInk)layer->ink, layer->recolour != 0 ? r3d_art_recolour(art, layer->recolour) : NULL, palette};
	for (int y = area.y; y < area.y + area.height; y++) {
		const R3dSpritePixel *row = picture->pixels + (ptrdiff_t)((y - placed.y) >> doublings) * picture->width;
		for (int x = area.x; x < area.x + area.width; x++) {
			R3dSpritePixel pixel = row[(x - placed.x) >> doublings];
			if (pixel.a == 0) continue;
			R3dShimmer shimmer = {0, 0};
			R3dColour colour = colour_of(&brush, pixel, &shimmer);
			if (colour.a == 0) continue;
			int at = (y - image->top) * image->width + x - image->left;
			image->pixels[at] = colour.a == 255 ? colour : over(colour, image->pixels[at]);
			canvas->shimmer[at] = shimmer;
		}
	}
}

void r3d_canvas_paint(R3dCanvas *canvas, R3dArt *art, R3dStack stack, const R3dColour palette[R3D_PALETTE_SIZE])
{
	for (int i = 0; i < stack.count; i++) paint_layer(canvas, art, &stack.layers[i], palette);
}

/** One pass of a chamfer distance transform that carries the colour along. */
static void bleed_pass(R3dCanvas *canvas, uint16_t *distance, int step, bool with_alpha)
{
	const R3dImage *image = &canvas->image;
	for (int j = 0; j < image->height; j++) {
		int first = step > 0 ? j * image->width : (image->height - j) * image->width - 1;
		for (int i = 0, at = first; i < image->width; i++, at += step) {
			if (distance[at] == 0) continue;
			int beside = i > 0 ? distance[at - step] + 2 : UINT16_MAX;
			int above = j > 0 ? distance[at - step * image->width] + 3 : UINT16_MAX;
			if (GLM_MIN(beside, above) >= distance[at]) continue;
			int from = beside <= above ? at - step : at - step * image->width;
			distance[at] = GLM_MIN(beside, above);
			image->pixels[at] = image->pixels[from];
			if (!with_alpha) image->pixels[at].a = 0;
			canvas->shimmer[at] = canvas->shimmer[from];
		}
	}
}

void r3d_canvas_bleed(R3dCanvas *canvas, bool with_alpha)
{
	int count = canvas->image.width * canvas->image.height;
	uint16_t *distance = count == 0 ? NULL : calloc(count, sizeof *distance);
	if (distance == NULL) return;
	for (int i = 0; i < count; i++) distance[i] = canvas->image.pixels[i].a > 0 ? 0 : UINT16_MAX;
	bleed_pass(canvas, distance, 1, with_alpha);
	bleed_pass(canvas, distance, -1, with_alpha);
	free(distance);
}
