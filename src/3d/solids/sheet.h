/**
 * @file
 * Contact sheets: a shape beside its picture, from several sides, drawn on the CPU at normal zoom.
 *
 * A sheet is an R3dImage of the caller's, divided into square cells. These functions keep no state.
 */
#ifndef R3D_SOLIDS_SHEET_H
#define R3D_SOLIDS_SHEET_H

#include "3d/solids/shape.h"
#include "3d/sprites/image.h"

enum {
	/** The plain picture, then yaw/pitch 45/30 (the classic view), 90/30, 135/30, 225/30, 340/10 and 290/60. */
	R3D_SHEET_CELLS = 7
};

typedef struct R3dSheetRow {
	const R3dShape *shape;
	const R3dImage *pictures; /**< What the shape was fitted to. */
	int picture_count;        /**< 1 for a building, R3D_VIEWS for a vehicle. */
	int left, top;            /**< Pixel of the sheet where the first cell starts. */
	int cell_pixels;          /**< Width and height of a cell. Each view is centred in its cell, and cut off at it. */
} R3dSheetRow;

/**
 * Draw R3D_SHEET_CELLS cells side by side, over what the sheet holds and clipped to it. The pixels drawn are opaque.
 * An empty shape leaves all cells but the first alone.
 * @return False when out of memory.
 */
bool r3d_sheet_draw_row(R3dImage *sheet, const R3dSheetRow *row);

#endif
