/** @file game_sprites.cpp Decoding sprites past the blitter's cache, which holds them in a form of its own. */

#include "stdafx.h"
#include "core/bitmath_func.hpp"
#include "core/math_func.hpp"
#include "spritecache.h"
#include "spriteloader/spriteloader.hpp"

#include "table/sprites.h"

#include "bridge/game.h"

#include <numeric>

#include "safeguards.h"

/** Instead of encoding a sprite, keeps a copy of its pixels. */
class PixelCopier : public SpriteEncoder {
public:
	std::array<R3dSpritePicture, R3D_ZOOMS> zooms{};

	bool Is32BppSupported() override { return true; }

	Sprite *Encode(const SpriteLoader::SpriteCollection &sprite, AllocatorProc *allocator) override
	{
		static_assert(sizeof(SpriteLoader::CommonPixel) == sizeof(R3dSpritePixel));
		for (int zoom = 0; zoom < R3D_ZOOMS; zoom++) {
			const SpriteLoader::Sprite &level = sprite[ZOOM_LVL_OUT_4X - zoom];
			const auto *first = reinterpret_cast<const R3dSpritePixel *>(level.data);
			this->pixels[zoom].assign(first, first + static_cast<size_t>(level.width) * level.height);
			this->zooms[zoom] = {level.x_offs, level.y_offs, level.width, level.height, this->pixels[zoom].data()};
		}
		return static_cast<Sprite *>(allocator(sizeof(Sprite)));
	}

private:
	std::array<std::vector<R3dSpritePixel>, R3D_ZOOMS> pixels;
};

static bool IsSprite(SpriteID id, SpriteType type)
{
	return SpriteExists(id) && GetSpriteType(id) == type;
}

static bool DecodeSprite(uint32_t id, R3dSpritePicture zooms[R3D_ZOOMS])
{
	if (!IsSprite(id, SpriteType::Normal)) return false;
	static PixelCopier copier;
	copier.zooms = {};
	free(GetRawSprite(id, SpriteType::Normal, SimpleSpriteAlloc, &copier));
	std::copy(copier.zooms.begin(), copier.zooms.end(), zooms);
	return true;
}

static void DecodeRecolour(uint32_t id, R3dRecolour *recolour)
{
	recolour->greys = id == PALETTE_CRASH;
	if (IsSprite(id, SpriteType::Recolour)) {
		std::copy_n(GetNonSprite(id, SpriteType::Recolour) + 1, R3D_PALETTE_SIZE, recolour->indices);
	} else {
		std::iota(std::begin(recolour->indices), std::end(recolour->indices), 0);
	}
}

R3dArtSource GetArtSource()
{
	return {DecodeSprite, DecodeRecolour};
}

R3dLayer ToLayer(SpriteID image, PaletteID pal, const SubSprite *sub)
{
	R3dLayer layer{image & SPRITE_MASK, pal & PALETTE_MASK, 0, 0, {}, R3D_INK_PAINT};
	if (HasBit(image, PALETTE_MODIFIER_TRANSPARENT))
		layer.ink = layer.recolour == PALETTE_TO_TRANSPARENT ? R3D_INK_SHADE : R3D_INK_TINT;
	if (sub != nullptr) {
		const std::array<int, 4> clip{sub->left, sub->top, sub->right + 1, sub->bottom + 1};
		std::transform(clip.begin(), clip.end(), layer.clip, [](int edge) { return ClampTo<int16_t>(edge); });
	}
	return layer;
}
