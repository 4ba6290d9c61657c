/** @file A tunnel's entrance. */
#include <cglm/struct.h>

#include "3d/structures/faces.h"
#include "3d/units.h"

/** Places are (depth into the hill, across, up). The hillside rises by half of the depth. */
enum {
	MOUTH = 5,   /**< Where the art of every common set puts it. */
	CUTTING = 3, /**< From the tile's side to the track bed. */
	EAVES = 5,   /**< From the tile's side to the top of the roof. */
	ROOF = 11,   /**< Clears the tallest trains. */
};

typedef struct Piece {
	vec3s places[4];
	vec3s outward;
	bool paired;      /**< It has a mirror image on the other side of the track. */
	bool before_hill; /**< The hill hides it when the mouth faces away. */
} Piece;

static const Piece PIECES[] = {
    {{{{0, CUTTING, 0}}, {{MOUTH, CUTTING, 0}}, {{MOUTH, 16 - CUTTING, 0}}, {{0, 16 - CUTTING, 0}}},
     {{0, 0, 1}},
     false,
     true},
    {{{{MOUTH, CUTTING, 0}},
      {{MOUTH, CUTTING, MOUTH / 2.0F}},
      {{MOUTH, 16 - CUTTING, MOUTH / 2.0F}},
      {{MOUTH, 16 - CUTTING, 0}}},
     {{-1, 0, 0}},
     false,
     true},
    {{{{MOUTH, CUTTING, MOUTH / 2.0F}},
      {{MOUTH, CUTTING, 7}},
      {{MOUTH, 16 - CUTTING, 7}},
      {{MOUTH, 16 - CUTTING, MOUTH / 2.0F}}},
     {{-1, 0, 0}},
     false,
     true},
    {{{{MOUTH, CUTTING, 7}}, {{MOUTH, EAVES, ROOF}}, {{MOUTH, 16 - EAVES, ROOF}}, {{MOUTH, 16 - CUTTING, 7}}},
     {{-1, 0, 0}},
     false,
     true},
    {{{{MOUTH, EAVES, ROOF}}, {{16, EAVES, 8}}, {{16, 16 - EAVES, 8}}, {{MOUTH, 16 - EAVES, ROOF}}},
     {{0, 0, 1}},
     false,
     false},
    {{{{0, 0, 0}}, {{16, 0, 8}}, {{16, CUTTING, 8}}, {{0, CUTTING, 0}}}, {{0, 0, 1}}, true, false},
    {{{{0, CUTTING, 0}}, {{MOUTH, CUTTING, 0}}, {{MOUTH, CUTTING, MOUTH / 2.0F}}, {{MOUTH, CUTTING, MOUTH / 2.0F}}},
     {{0, 1, 0}},
     true,
     true},
    {{{{MOUTH, CUTTING, MOUTH / 2.0F}}, {{16, CUTTING, 8}}, {{MOUTH, CUTTING, 7}}, {{MOUTH, CUTTING, 7}}},
     {{0, -1, 0}},
     true,
     false},
    {{{{MOUTH, CUTTING, 7}}, {{16, CUTTING, 8}}, {{16, EAVES, 8}}, {{MOUTH, EAVES, ROOF}}}, {{0, -1, 1}}, true, false},
};

/** The game's x and y are both turned over where the hill is to the north. */
static vec3s direction_in_tile(R3dSide into_hill, vec3s direction, bool mirrored)
{
	bool north = into_hill == R3D_SIDE_NE || into_hill == R3D_SIDE_NW;
	return r3d_along((R3dAxis)(into_hill % 2), north ? -direction.x : direction.x,
	                 mirrored ? -direction.y : direction.y, direction.z);
}

static R3dShapeQuad face_of(const Piece *piece, R3dSide into_hill, bool mirrored)
{
	const vec3s middle = {{R3D_TILE_UNITS / 2.0F, R3D_TILE_UNITS / 2.0F, 0}};
	vec3s at[4];
	for (int i = 0; i < 4; i++) {
		at[i] = glms_vec3_add(middle, direction_in_tile(into_hill, glms_vec3_sub(piece->places[i], middle), mirrored));
	}
	return r3d_face_projected(at[0], at[1], at[2], at[3], false);
}

R3dShape r3d_structure_portal(R3dSide into_hill)
{
	bool faces_away = into_hill == R3D_SIDE_SE || into_hill == R3D_SIDE_SW;
	R3dShape shape = {0};
	for (const Piece *piece = PIECES; piece < PIECES + sizeof PIECES / sizeof *PIECES; piece++) {
		for (int mirrored = 0; mirrored <= piece->paired; mirrored++) {
			R3dShapeQuad face = face_of(piece, into_hill, mirrored);
			face.view = faces_away && piece->before_hill;
			/* Of a pair of sides the picture shows the one that faces south. */
			bool shown_side = piece->paired && piece->outward.y != 0 ? piece->outward.y < 0 : mirrored;
			R3dShapeQuad shown = face_of(piece, face.view ? (R3dSide)(into_hill ^ 2) : into_hill, shown_side);
			for (int i = 0; i < 4; i++) {
				face.corners[i].u = shown.corners[i].u;
				face.corners[i].v = shown.corners[i].v;
			}
			r3d_face_add(&shape, face, direction_in_tile(into_hill, piece->outward, mirrored));
		}
	}
	return shape;
}
