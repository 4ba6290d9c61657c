/**
 * @file
 * A flat quad with coordinates of its own, so that pieces of it can be repainted from elsewhere in the picture.
 * Private to the fitter.
 *
 * Panel coordinates are game units from corner 0: x towards corner 1, y at a right angle to it, into the quad.
 */
#ifndef R3D_SOLIDS_PANEL_H
#define R3D_SOLIDS_PANEL_H

#include "3d/solids/raster.h"
#include "3d/solids/polygon.h"

enum {
	R3D_PANEL_MAX_CELLS = 24 /**< On each axis of a grid: about one to a unit on a plot of one tile. */
};

typedef struct R3dPanel {
	R3dShapeQuad quad;
	R3dPolygon outline;
	vec3s origin, along, up, normal;
	vec2s uv_origin, uv_along, uv_up;
} R3dPanel;

/** A rectangle of a panel whose picture may be used elsewhere. */
typedef struct R3dSwatch {
	const R3dPanel *panel;
	R3dExtent extent;
} R3dSwatch;

/** Sample cells over a panel. */
typedef struct R3dPanelGrid {
	vec2s origin, cell;
	int columns, rows;
	bool clean[R3D_PANEL_MAX_CELLS][R3D_PANEL_MAX_CELLS]; /**< By row and column; for the caller to set. */
} R3dPanelGrid;

/** Corners 0, 1 and 2 must not be in line. */
R3dPanel r3d_panel_make(const R3dShapeQuad *quad);

vec3s r3d_panel_position(const R3dPanel *panel, vec2s at);

vec2s r3d_panel_uv(const R3dPanel *panel, vec2s at);

/** How far a point is in front of the panel's plane. */
float r3d_panel_height(const R3dPanel *panel, vec3s point);

/** Where the classic view ray through a point meets the panel, which must not be edge on. */
vec2s r3d_panel_behind(const R3dPanel *panel, vec3s point);

/** Append quads that fill a piece of the panel with a swatch, mirroring or stretching one that is too small. */
void r3d_panel_paint(const R3dPanel *panel, const R3dPolygon *piece, R3dSwatch swatch, R3dShape *shape);

R3dPanelGrid r3d_panel_grid(const R3dPanel *panel);

/** Panel coordinates of a position measured in cells. */
vec2s r3d_panel_grid_point(const R3dPanelGrid *grid, float column, float row);

/** The largest rectangle of clean cells, less a margin; of no area when there is none. */
R3dExtent r3d_panel_grid_largest_clean(const R3dPanelGrid *grid);

#endif
