#include "3d/sprites/art.h"

#include <stdlib.h>
#include <string.h>

#include <stb/stb_ds.h>

struct R3dArt {
	R3dArtSource source;
	struct {
		uint32_t key;
		R3dSprite value;
	} * sprites;
	struct {
		uint32_t key;
		R3dRecolour value;
	} * recolours;
	size_t bytes;
};

R3dArt *r3d_art_create(R3dArtSource source)
{
	R3dArt *art = calloc(1, sizeof *art);
	if (art != NULL) art->source = source;
	return art;
}

void r3d_art_destroy(R3dArt *art)
{
	if (art == NULL) return;
	r3d_art_trim(art, 0);
	hmfree(art->sprites);
	hmfree(art->recolours);
	free(art);
}

size_t r3d_art_trim(R3dArt *art, size_t budget)
{
	if (art->bytes <= budget) return art->bytes;
	for (ptrdiff_t i = 0; i < hmlen(art->sprites); i++) {
		for (int zoom = 0; zoom < R3D_ZOOMS; zoom++) free(art->sprites[i].value.zooms[zoom].pixels);
	}
	hmfree(art->sprites);
	return art->bytes = 0;
}

/** The game makes up the zooms that a sprite lacks by doubling pixels, and does not say which those are. */
static bool only_enlarges(const R3dSpritePicture *fine)
{
	for (int y = 0; y < fine->height; y++) {
		for (int x = 0; x < fine->width; x++) {
			const R3dSpritePixel *pixel = &fine->pixels[y * fine->width + x];
			const R3dSpritePixel *first = &fine->pixels[(y & ~1) * fine->width + (x & ~1)];
			if (memcmp(pixel, first, sizeof *pixel) != 0) return false;
		}
	}
	return true;
}

static R3dSprite decode(R3dArt *art, uint32_t id)
{
	R3dSprite sprite = {0};
	R3dSpritePicture zooms[R3D_ZOOMS];
	if (!art->source.sprite(id, zooms)) return sprite;
	int finest = R3D_ZOOMS - 1;
	while (finest > 0 && only_enlarges(&zooms[finest])) finest--;
	for (int zoom = 0; zoom <= finest; zoom++) {
		size_t bytes = sizeof(R3dSpritePixel) * zooms[zoom].width * zooms[zoom].height;
		R3dSpritePixel *pixels = bytes == 0 ? NULL : malloc(bytes);
		if (pixels == NULL) break;
		sprite.zooms[zoom] = zooms[zoom];
		sprite.zooms[zoom].pixels = memcpy(pixels, zooms[zoom].pixels, bytes);
		sprite.finest = zoom;
		art->bytes += bytes;
	}
	return sprite;
}

R3dSprite r3d_art_sprite(R3dArt *art, uint32_t id)
{
	ptrdiff_t known = hmgeti(art->sprites, id);
	if (known >= 0) return art->sprites[known].value;
	R3dSprite sprite = decode(art, id);
	hmput(art->sprites, id, sprite);
	return sprite;
}

const R3dRecolour *r3d_art_recolour(R3dArt *art, uint32_t id)
{
	if (hmgeti(art->recolours, id) < 0) {
		R3dRecolour recolour;
		art->source.recolour(id, &recolour);
		hmput(art->recolours, id, recolour);
	}
	return &hmgetp(art->recolours, id)->value;
}
