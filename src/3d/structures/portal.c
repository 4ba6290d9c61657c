/** @file A tunnel's entrance. */
#include <cglm/struct.h>

#include "3d/structures/faces.h"
#include "3d/units.h"

/** Places are (depth into the hill, across, up). The hillside rises by half of the depth. */
enum {
	MOUTH = 5,   /**< Where the art of every common set puts it. */
	DARK = 8,    /**< Where trains are lost to sight. */
	CUTTING = 3, /**< From the tile's side to the track bed. */
	JAMB = 5,    /**< From the tile's side to the opening, and to the top of the roof. */
	LINTEL = 9,  /**< Clears the tallest trains. */
	ROOF = 11,
	FAR = R3D_TILE_UNITS,
	TOP = R3D_LEVEL_UNITS,
};

typedef enum Wears {
	HILL,  /**< The tile's own picture. */
	FRONT, /**< The same, unless the hill hides it there. */
	SHADOW,
} Wears;

typedef struct Piece {
	float places[4][3];
	float outward[3];
	bool paired; /**< It has a mirror image on the other side of the track. */
	Wears wears;
} Piece;

/* clang-format off */
static const Piece PIECES[] = {
	/* The track bed, and the bank beside it. */
	{{{0, CUTTING, 0}, {DARK, CUTTING, 0}, {DARK, FAR - CUTTING, 0}, {0, FAR - CUTTING, 0}}, {0, 0, 1}, false, FRONT},
	{{{0, 0, 0}, {FAR, 0, TOP}, {FAR, CUTTING, TOP}, {0, CUTTING, 0}}, {0, 0, 1}, true, HILL},
	{{{0, CUTTING, 0}, {MOUTH, CUTTING, 0}, {MOUTH, CUTTING, MOUTH / 2.0F}, {0, CUTTING, 0}}, {0, 1, 0}, true, FRONT},
	/* The frame around the mouth. */
	{{{MOUTH, CUTTING, 0}, {MOUTH, JAMB, 0}, {MOUTH, JAMB, ROOF}, {MOUTH, CUTTING, 7}}, {-1, 0, 0}, true, FRONT},
	{{{MOUTH, JAMB, LINTEL}, {MOUTH, FAR - JAMB, LINTEL}, {MOUTH, FAR - JAMB, ROOF}, {MOUTH, JAMB, ROOF}}, {-1, 0, 0}, false, FRONT},
	/* The inside. */
	{{{MOUTH, JAMB, 0}, {DARK, JAMB, 0}, {DARK, JAMB, LINTEL}, {MOUTH, JAMB, LINTEL}}, {0, 1, 0}, true, SHADOW},
	{{{DARK, JAMB, 0}, {DARK, FAR - JAMB, 0}, {DARK, FAR - JAMB, LINTEL}, {DARK, JAMB, LINTEL}}, {-1, 0, 0}, false, SHADOW},
	{{{MOUTH, JAMB, LINTEL}, {DARK, JAMB, LINTEL}, {DARK, FAR - JAMB, LINTEL}, {MOUTH, FAR - JAMB, LINTEL}}, {0, 0, -1}, false, SHADOW},
	/* The mound over it. */
	{{{MOUTH, JAMB, ROOF}, {FAR, JAMB, TOP}, {FAR, FAR - JAMB, TOP}, {MOUTH, FAR - JAMB, ROOF}}, {0, 0, 1}, false, HILL},
	{{{MOUTH, CUTTING, MOUTH / 2.0F}, {FAR, CUTTING, TOP}, {MOUTH, CUTTING, 7}, {MOUTH, CUTTING, 7}}, {0, -1, 0}, true, HILL},
	{{{MOUTH, CUTTING, 7}, {FAR, CUTTING, TOP}, {FAR, JAMB, TOP}, {MOUTH, JAMB, ROOF}}, {0, -1, 1}, true, HILL},
};
/* clang-format on */

static vec3s vector_of(const float values[3])
{
	return (vec3s){{values[0], values[1], values[2]}};
}

/** The game's x and y are both turned over where the hill is to the north. */
static vec3s direction_in_tile(R3dSide into_hill, vec3s direction, bool mirrored)
{
	bool north = !r3d_side_is_south(into_hill);
	return r3d_along((R3dAxis)(into_hill % 2), north ? -direction.x : direction.x,
	                 mirrored ? -direction.y : direction.y, direction.z);
}

static R3dShapeQuad face_of(const Piece *piece, R3dSide into_hill, bool mirrored)
{
	const vec3s middle = {{R3D_TILE_UNITS / 2.0F, R3D_TILE_UNITS / 2.0F, 0}};
	vec3s at[4];
	for (int i = 0; i < 4; i++) {
		at[i] = glms_vec3_add(
		    middle, direction_in_tile(into_hill, glms_vec3_sub(vector_of(piece->places[i]), middle), mirrored));
	}
	return r3d_face_projected(at[0], at[1], at[2], at[3], false);
}

R3dShape r3d_structure_portal(R3dSide into_hill)
{
	bool faces_away = r3d_side_is_south(into_hill);
	R3dShape shape = {0};
	for (const Piece *piece = PIECES; piece < PIECES + sizeof PIECES / sizeof *PIECES; piece++) {
		for (int mirrored = 0; mirrored <= piece->paired; mirrored++) {
			R3dShapeQuad face = face_of(piece, into_hill, mirrored);
			face.view = piece->wears == SHADOW ? R3D_DARK_VIEW : faces_away && piece->wears == FRONT;
			/* Of a pair of sides the picture shows the one that faces south. */
			bool shown_side = piece->paired && piece->outward[1] != 0 ? piece->outward[1] < 0 : mirrored;
			R3dShapeQuad shown = face_of(piece, face.view ? (R3dSide)(into_hill ^ 2) : into_hill, shown_side);
			for (int i = 0; i < 4; i++) {
				face.corners[i].u = shown.corners[i].u;
				face.corners[i].v = shown.corners[i].v;
			}
			r3d_face_add(&shape, face, direction_in_tile(into_hill, vector_of(piece->outward), mirrored));
		}
	}
	return shape;
}
