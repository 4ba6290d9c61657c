#include "3d/sprites/animation.h"

#include <string.h>

#include <stb/stb_ds.h>

typedef struct AnimatedTexel {
	uint32_t at; /**< Into level 0 of the atlas. */
	R3dShimmer shimmer;
} AnimatedTexel;

typedef struct R3dAnimatedPicture {
	uint64_t key;
	AnimatedTexel *texels;
	R3dRect rect;
	uint32_t entries; /**< Bit n for palette entry R3D_FIRST_ANIMATED + n. */
	bool stale;
} R3dAnimatedPicture;

void r3d_animation_free(R3dAnimation *animation)
{
	for (ptrdiff_t i = 0; i < hmlen(animation->pictures); i++) arrfree(animation->pictures[i].texels);
	hmfree(animation->pictures);
}

void r3d_animation_add(R3dAnimation *animation, uint64_t key, const R3dCanvas *canvas, R3dRect rect)
{
	R3dAnimatedPicture picture = {.key = key};
	for (int y = 0; y < canvas->image.height; y++) {
		for (int x = 0; x < canvas->image.width; x++) {
			R3dShimmer shimmer = canvas->shimmer[y * canvas->image.width + x];
			if (shimmer.index == 0) continue;
			arrput(picture.texels, ((AnimatedTexel){(rect.y + y) * R3D_ATLAS_STRIDE + rect.x + x, shimmer}));
			picture.entries |= 1U << (shimmer.index - R3D_FIRST_ANIMATED);
			picture.rect = r3d_rect_join(picture.rect, (R3dRect){rect.x + x, rect.y + y, 1, 1});
		}
	}
	if (picture.texels != NULL) hmputs(animation->pictures, picture);
}

void r3d_animation_remove(R3dAnimation *animation, uint64_t key)
{
	R3dAnimatedPicture *picture = hmgetp_null(animation->pictures, key);
	if (picture == NULL) return;
	arrfree(picture->texels);
	hmdel(animation->pictures, key);
}

void r3d_animation_compare(R3dAnimation *animation, const R3dColour *before, const R3dColour *after)
{
	uint32_t changed = 0;
	for (int i = 0; i < R3D_ANIMATED_COUNT; i++) {
		const int entry = R3D_FIRST_ANIMATED + i;
		if (memcmp(&before[entry], &after[entry], sizeof *before) != 0) changed |= 1U << i;
	}
	for (ptrdiff_t i = 0; i < hmlen(animation->pictures); i++)
		animation->pictures[i].stale |= (animation->pictures[i].entries & changed) != 0;
}

static void repaint(R3dAnimatedPicture *picture, R3dAtlas *atlas, const R3dColour *palette)
{
	for (ptrdiff_t i = 0; i < arrlen(picture->texels); i++) {
		const AnimatedTexel *animated = &picture->texels[i];
		R3dColour *texel = atlas->levels[0] + animated->at;
		R3dColour colour = r3d_colour_brighten(palette[animated->shimmer.index], animated->shimmer.brightness);
		colour.a = texel->a;
		*texel = colour;
	}
	r3d_atlas_commit(atlas, picture->rect);
	picture->stale = false;
}

void r3d_animation_refresh(R3dAnimation *animation, R3dAtlas *atlas, const R3dColour *palette, int enough_texels)
{
	int count = (int)hmlen(animation->pictures);
	for (int i = 0, texels = 0; i < count && texels < enough_texels; i++) {
		animation->next = (animation->next + 1) % count;
		R3dAnimatedPicture *picture = &animation->pictures[animation->next];
		if (!picture->stale) continue;
		repaint(picture, atlas, palette);
		texels += picture->rect.width * picture->rect.height;
	}
}
