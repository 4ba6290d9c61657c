/** @file Sorting a building's sprites into walls, paint, loose things and a fence. */
#include <stdlib.h>
#include <string.h>

#include "3d/tiles/fabric.h"
#include "tests/fixtures/check.h"

enum { FENCE = 1, HOUSE, POSTER, TREE };

/* Sets pad their sprites to a whole tile, with the north corner in the middle. */
enum { WIDTH = 64, HEIGHT = 65, LEFT = -32, TOP = -33 };

static bool paints(uint32_t id, int u, int v)
{
	int edge = v - abs(u) / 2; /* Rows below the far sides of the tile. */
	if (id == FENCE) return edge >= -4 && edge < 1;
	if (id == HOUSE) return u >= -26 && u < -8 && v >= 2 && v < 20;
	return id == POSTER && abs(u - 20) < 6 && edge >= -3 && edge < 0;
}

static bool draw_sprite(uint32_t id, R3dSpritePicture zooms[R3D_ZOOMS])
{
	static R3dSpritePixel pixels[WIDTH * HEIGHT];
	for (int i = 0; i < WIDTH * HEIGHT; i++)
		pixels[i] = (R3dSpritePixel){.a = id == TREE || paints(id, LEFT + i % WIDTH, TOP + i / WIDTH) ? 255 : 0};
	memset(zooms, 0, sizeof *zooms * R3D_ZOOMS);
	zooms[0] =
	    id == TREE ? (R3dSpritePicture){0, -30, 10, 20, pixels} : (R3dSpritePicture){LEFT, TOP, WIDTH, HEIGHT, pixels};
	return true;
}

TEST(a_house_that_is_the_child_of_its_fence_gets_a_shape_of_its_own)
{
	const R3dDraw draws[] = {{.layer.sprite = FENCE, .part = R3D_PART_OBJECT},
	                         {.layer.sprite = POSTER, .part = R3D_PART_CHILD},
	                         {.layer.sprite = TREE, .part = R3D_PART_CHILD},
	                         {.layer.sprite = HOUSE, .part = R3D_PART_CHILD}};
	const R3dCapture capture = {.draws = draws, .count = 4};
	R3dArt *art = r3d_art_create((R3dArtSource){draw_sprite, NULL});
	R3dFabric house;
	R3dFabric fence;
	r3d_fabric_start(&house, art, &capture, 0);
	r3d_fabric_add(&house, draws);
	assert_int_equal(house.walls.count, 2);
	assert_int_equal(house.skin.count, 3);
	assert_int_equal(house.loose_count, 1);
	assert_int_equal(house.loose_behind, 1);

	assert_true(r3d_fabric_split_fence(&house, &fence));
	assert_int_equal(house.walls.count, 1);
	assert_int_equal(house.walls.layers[0].sprite, HOUSE);
	assert_int_equal(fence.walls.count, 1);
	assert_int_equal(fence.skin.count, 2);
	assert_true(r3d_fabric_is_fence(&fence));
	assert_false(r3d_fabric_is_fence(&house));
	assert_false(r3d_fabric_split_fence(&house, &fence));
	r3d_art_destroy(art);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    cmocka_unit_test(a_house_that_is_the_child_of_its_fence_gets_a_shape_of_its_own),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
