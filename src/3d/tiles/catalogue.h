/**
 * @file
 * Fitting a whole set of buildings or vehicles at once, to measure the fits and to draw contact sheets of them.
 *
 * It goes the same way as the scene does, with caches of its own. The game must be locked while things are added.
 */
#ifndef R3D_TILES_CATALOGUE_H
#define R3D_TILES_CATALOGUE_H

#include "3d/tiles/builder.h"
#include "3d/traffic/vehicle.h"

typedef struct R3dCatalogue R3dCatalogue;

typedef struct R3dFitFigures {
	int count;      /**< Of different pictures. */
	int billboards; /**< That fit too badly to be used. They count toward the overlap all the same. */
	double overlap; /**< The mean. */
	double quads;   /**< The mean. */
} R3dFitFigures;

/** @return NULL when memory runs out. */
R3dCatalogue *r3d_catalogue_create(R3dArtSource source, const R3dColour palette[R3D_PALETTE_SIZE]);
void r3d_catalogue_destroy(R3dCatalogue *catalogue);

void r3d_catalogue_add_tile(R3dCatalogue *catalogue, R3dCaptureTile capture_tile, int x, int y);

/** A building of one tile and one sprite, which need not be on the map. */
void r3d_catalogue_add_sprite(R3dCatalogue *catalogue, R3dDraw draw);

void r3d_catalogue_add_vehicle(R3dCatalogue *catalogue, const R3dVehicle *vehicle, R3dLookUp look);

/** Waits for the fits. */
R3dFitFigures r3d_catalogue_finish(R3dCatalogue *catalogue);

/** After finishing. */
int r3d_catalogue_sheet_count(const R3dCatalogue *catalogue);

/** @return False when the PNG file cannot be written. */
bool r3d_catalogue_write_sheet(R3dCatalogue *catalogue, int sheet, const char *path);

#endif
