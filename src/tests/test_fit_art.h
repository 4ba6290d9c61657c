/**
 * @file
 * Pictures of known solids for the fitter's tests, and ways to measure a shape.
 *
 * The pictures are made by stepping along view rays, and share no code with the fitter.
 */
#ifndef R3D_TESTS_TEST_FIT_ART_H
#define R3D_TESTS_TEST_FIT_ART_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>
#include <stb/stb_ds.h>

#include "3d/solids/fit.h"

#ifndef FUZZ_ROUNDS
#define FUZZ_ROUNDS 120
#endif

static const R3dColour RED = {.r = 240, .g = 60, .a = 255};
static const R3dColour BLUE = {.b = 240, .g = 60, .a = 255};

typedef enum Form {
	FORM_BOX,
	FORM_GABLE, /**< The ridge runs along x, and the roof rises by 2 for each unit of y. */
	FORM_ROUND, /**< An upright cylinder. */
	FORM_TUBE,  /**< A cylinder along x. */
} Form;

typedef struct Block {
	float x0, y0, z0, x1, y1, z1;
	Form form;
	R3dColour colour;
} Block;

static inline R3dImage blank_picture(int left, int top, int width, int height)
{
	const R3dImage image = {left, top, width, height, calloc((size_t)width * (size_t)height, sizeof(R3dColour))};
	if (image.pixels == NULL) abort();
	return image;
}

static inline R3dColour colour_at(const R3dImage *image, float u, float v)
{
	const int x = (int)floorf(u) - image->left;
	const int y = (int)floorf(v) - image->top;
	return x >= 0 && y >= 0 && x < image->width && y < image->height ? image->pixels[y * image->width + x]
	                                                                 : (R3dColour){0};
}

static inline bool block_contains(const Block *b, float x, float y, float z)
{
	if (x < b->x0 || x > b->x1 || y < b->y0 || y > b->y1 || z < b->z0 || z > b->z1) return false;
	const float across = (2 * y - b->y0 - b->y1) / (b->y1 - b->y0);
	if (b->form == FORM_ROUND) return hypotf((2 * x - b->x0 - b->x1) / (b->x1 - b->x0), across) <= 1;
	if (b->form == FORM_TUBE) return hypotf((2 * z - b->z0 - b->z1) / (b->z1 - b->z0), across) <= 1;
	return b->form == FORM_BOX || z <= b->z1 - fabsf(across) * (b->y1 - b->y0);
}

/** Draw the classic view of blocks that are turned anticlockwise by some eighths of a turn. */
static inline void draw_blocks(R3dImage *image, const Block *blocks, int count, int eighths)
{
	const float step = 0.125F;
	const float c = cosf((float)eighths * atanf(1));
	const float s = sinf((float)eighths * atanf(1));
	for (int i = 0; i < image->width * image->height; i++) {
		const int row = i / image->width;
		const float u = (float)(image->left + i % image->width) + 0.5F;
		const float v = (float)(image->top + row) + 0.5F;
		float nearest = -1;
		for (const Block *block = blocks; block < blocks + count; block++) {
			for (int k = (int)(block->z1 / step); (float)k * step >= fmaxf(block->z0, nearest); k--) {
				const float z = (float)k * step;
				const float x = c * ((v + z) / 2 - u / 4) + s * ((v + z) / 2 + u / 4);
				const float y = c * ((v + z) / 2 + u / 4) - s * ((v + z) / 2 - u / 4);
				if (!block_contains(block, x, y, z)) continue;
				int quarters = block_contains(block, x + 2 * step, y, z) ? 3 : 2;
				if (!block_contains(block, x, y, z + 2 * step)) quarters = 4;
				const R3dColour lit = block->colour;
				image->pixels[i] = (R3dColour){lit.b * quarters / 4, lit.g * quarters / 4, lit.r * quarters / 4, lit.a};
				nearest = z + step;
			}
		}
	}
}

static inline int random_below(uint32_t *seed, int limit)
{
	*seed = *seed * 1664525U + 1013904223U;
	return (int)((*seed >> 8) % (uint32_t)limit);
}

/** Noise or rectangles, by turns; the first is a single pixel. */
static inline R3dImage random_picture(uint32_t *seed, int round)
{
	const int limit = round < 70 ? round + 1 : 70;
	const int width = 1 + random_below(seed, limit);
	const int height = 1 + random_below(seed, limit);
	const int left = -random_below(seed, width + 4);
	R3dImage image = blank_picture(left, random_below(seed, 32) - height, width, height);
	const int largest = round % 2 == 0 ? 1 : limit;
	for (int blots = 1 + random_below(seed, round % 2 == 0 ? width * height : 6); blots > 0; blots--) {
		const R3dColour colour = {.g = (uint8_t)random_below(seed, 256), .a = 255};
		const int x0 = random_below(seed, width);
		const int y0 = random_below(seed, height);
		const int x1 = x0 + random_below(seed, largest);
		const int y1 = y0 + random_below(seed, largest);
		for (int y = y0; y <= y1 && y < height; y++) {
			for (int x = x0; x <= x1 && x < width; x++) image.pixels[y * width + x] = colour;
		}
	}
	return image;
}

static inline Block bounds_of(const R3dShape *shape)
{
	Block b = {INFINITY, INFINITY, INFINITY, -INFINITY, -INFINITY, -INFINITY, .form = FORM_BOX};
	assert_true(arrlen(shape->quads) > 0);
	for (int i = 0; i < 4 * arrlen(shape->quads); i++) {
		const R3dShapeCorner c = shape->quads[i / 4].corners[i % 4];
		b = (Block){fminf(b.x0, c.x), fminf(b.y0, c.y), fminf(b.z0, c.z), fmaxf(b.x1, c.x),
		            fmaxf(b.y1, c.y), fmaxf(b.z1, c.z), .form = FORM_BOX};
	}
	return b;
}

static inline R3dShapeCorner blend(R3dShapeCorner a, R3dShapeCorner b, R3dShapeCorner c, float of_b, float of_c)
{
	const float of_a = 1 - of_b - of_c;
	return (R3dShapeCorner){of_a * a.x + of_b * b.x + of_c * c.x, of_a * a.y + of_b * b.y + of_c * c.y,
	                        of_a * a.z + of_b * b.z + of_c * c.z, of_a * a.u + of_b * b.u + of_c * c.u,
	                        of_a * a.v + of_b * b.v + of_c * c.v};
}

static inline R3dShapeCorner middle_of(const R3dShapeQuad *quad)
{
	return blend(quad->corners[0], quad->corners[1], quad->corners[2], 0, 0.5F);
}

/** In x, y and z; of any length. */
static inline R3dShapeCorner normal_of(const R3dShapeQuad *quad)
{
	const R3dShapeCorner *c = quad->corners;
	const R3dShapeCorner a = {.x = c[2].x - c[0].x, .y = c[2].y - c[0].y, .z = c[2].z - c[0].z};
	const R3dShapeCorner b = {.x = c[3].x - c[1].x, .y = c[3].y - c[1].y, .z = c[3].z - c[1].z};
	return (R3dShapeCorner){.x = a.y * b.z - a.z * b.y, .y = a.z * b.x - a.x * b.z, .z = a.x * b.y - a.y * b.x};
}

/** The highest point over (x, y) on a quad that faces up; z is -1 if there is none. */
static inline R3dShapeCorner surface_above(const R3dShape *shape, float x, float y)
{
	R3dShapeCorner highest = {.z = -1};
	for (int i = 0; i < 2 * arrlen(shape->quads); i++) {
		const R3dShapeCorner *corners = shape->quads[i / 2].corners;
		const R3dShapeCorner a = corners[0];
		const R3dShapeCorner b = corners[1 + i % 2];
		const R3dShapeCorner c = corners[2 + i % 2];
		const float area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
		if (area <= 0) continue;
		const float of_b = ((x - a.x) * (c.y - a.y) - (y - a.y) * (c.x - a.x)) / area;
		const float of_c = ((b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x)) / area;
		const R3dShapeCorner point = blend(a, b, c, of_b, of_c);
		if (of_b >= 0 && of_c >= 0 && of_b + of_c <= 1 && point.z > highest.z) highest = point;
	}
	return highest;
}

/** Numbers that a renderer can take: finite, near the anchor, and naming a picture that exists. */
static inline void assert_sound(const R3dShape *shape, int pictures)
{
	assert_true(shape->overlap >= 0 && shape->overlap <= 1);
	for (int i = 0; i < 4 * arrlen(shape->quads); i++) {
		const R3dShapeCorner c = shape->quads[i / 4].corners[i % 4];
		assert_true(fabsf(c.x) + fabsf(c.y) + fabsf(c.z) + fabsf(c.u) + fabsf(c.v) < 2000);
		assert_true(shape->quads[i / 4].view < pictures);
	}
}

#endif
