/**
 * @file
 * Everything that the library asks of the game. These are called only while the game is locked, and only read it.
 */
#ifndef R3D_SCENE_HOST_H
#define R3D_SCENE_HOST_H

#include "3d/tiles/builder.h"
#include "3d/traffic/vehicle.h"

typedef struct R3dHost {
	R3dMap map;
	R3dArtSource art;
	R3dStockSprites stock;
	R3dCaptureTile capture;
	/** Whether a tile of the map carries rail or road. Far cheaper than a capture. */
	bool (*is_route)(int x, int y);
	R3dLookUp look;
	/** Seconds from any fixed moment, for sharing out a frame's time. */
	double (*now_s)(void);
} R3dHost;

#endif
