#include "3d/tiles/catalogue.h"

#include <stdlib.h>

#include <stb/stb_ds.h>
#include <stb/stb_image_write.h>

#include "3d/solids/sheet.h"

enum {
	CELL_PIXELS = 128,
	COLUMNS = 2,
	ROWS = 10,
	ATLAS_HEIGHT = R3D_ATLAS_GRID, /**< Nothing is drawn from it. */
};

static const R3dColour PAPER = {184, 168, 150, 255};

struct R3dCatalogue {
	R3dArt *art;
	R3dWorkshop workshop;
	R3dMesh mesh;
	R3dDraw *gathered;
	R3dFitted *fitted;
};

R3dCatalogue *r3d_catalogue_create(R3dArtSource source, const R3dColour palette[R3D_PALETTE_SIZE])
{
	R3dCatalogue *catalogue = calloc(1, sizeof *catalogue);
	if (catalogue == NULL) return NULL;
	catalogue->art = r3d_art_create(source);
	catalogue->workshop = (R3dWorkshop){.cells = r3d_cells_create(catalogue->art, palette, ATLAS_HEIGHT),
	                                    .shapes = r3d_shapes_create(catalogue->art, palette)};
	if (catalogue->art != NULL && catalogue->workshop.cells != NULL && catalogue->workshop.shapes != NULL)
		return catalogue;
	r3d_catalogue_destroy(catalogue);
	return NULL;
}

void r3d_catalogue_destroy(R3dCatalogue *catalogue)
{
	if (catalogue == NULL) return;
	arrfree(catalogue->fitted);
	arrfree(catalogue->gathered);
	r3d_mesh_free(&catalogue->mesh);
	r3d_shapes_destroy(catalogue->workshop.shapes);
	r3d_cells_destroy(catalogue->workshop.cells);
	r3d_art_destroy(catalogue->art);
	free(catalogue);
}

static void add_capture(R3dCatalogue *catalogue, const R3dCapture *capture)
{
	r3d_build_buildings(&(R3dBuilder){.workshop = &catalogue->workshop, .capture = capture, .mesh = &catalogue->mesh});
	r3d_mesh_clear(&catalogue->mesh);
}

void r3d_catalogue_add_tile(R3dCatalogue *catalogue, R3dCaptureTile capture_tile, int x, int y)
{
	R3dCapture capture = r3d_capture_join_plot(capture_tile(x, y), x, y, capture_tile, &catalogue->gathered);
	add_capture(catalogue, &capture);
}

void r3d_catalogue_add_sprite(R3dCatalogue *catalogue, R3dDraw draw)
{
	draw.part = R3D_PART_OBJECT;
	add_capture(catalogue, &(R3dCapture){{.kind = R3D_TILE_BUILDING, .plot_width = 1, .plot_height = 1}, &draw, 1});
}

void r3d_catalogue_add_vehicle(R3dCatalogue *catalogue, const R3dVehicle *vehicle, R3dLookUp look)
{
	R3dLooks looks;
	r3d_vehicle_look_around(vehicle, look, &looks);
	r3d_vehicle_solid(catalogue->workshop.shapes, vehicle, &looks);
}

R3dFitFigures r3d_catalogue_finish(R3dCatalogue *catalogue)
{
	arrfree(catalogue->fitted);
	catalogue->fitted = r3d_shapes_finish(catalogue->workshop.shapes);
	R3dFitFigures figures = {.count = (int)arrlen(catalogue->fitted)};
	for (int i = 0; i < figures.count; i++) {
		const R3dShape *shape = &catalogue->fitted[i].shape;
		figures.billboards += shape->quads == NULL;
		figures.overlap += shape->overlap / (double)figures.count;
		figures.quads += (double)arrlen(shape->quads) / figures.count;
	}
	return figures;
}

int r3d_catalogue_sheet_count(const R3dCatalogue *catalogue)
{
	return ((int)arrlen(catalogue->fitted) + COLUMNS * ROWS - 1) / (COLUMNS * ROWS);
}

static bool draw_entry(R3dCatalogue *catalogue, R3dImage *sheet, const R3dFitted *fitted, int place)
{
	R3dImage pictures[R3D_VIEWS];
	for (int view = 0; view < fitted->view_count; view++)
		pictures[view] = r3d_shapes_picture(catalogue->workshop.shapes, fitted->views[view]);
	R3dSheetRow row = {&fitted->shape,
	                   pictures,
	                   fitted->view_count,
	                   place / ROWS * R3D_SHEET_CELLS * CELL_PIXELS,
	                   place % ROWS * CELL_PIXELS,
	                   CELL_PIXELS};
	bool drawn = r3d_sheet_draw_row(sheet, &row);
	for (int view = 0; view < fitted->view_count; view++) free(pictures[view].pixels);
	return drawn;
}

bool r3d_catalogue_write_sheet(R3dCatalogue *catalogue, int sheet, const char *path)
{
	R3dImage image = {0, 0, COLUMNS * R3D_SHEET_CELLS * CELL_PIXELS, ROWS * CELL_PIXELS, NULL};
	int count = image.width * image.height;
	image.pixels = malloc(sizeof(R3dColour) * count);
	if (image.pixels == NULL) return false;
	for (int i = 0; i < count; i++) image.pixels[i] = PAPER;
	bool drawn = true;
	for (int place = 0, i = sheet * COLUMNS * ROWS; place < COLUMNS * ROWS && i < arrlen(catalogue->fitted);
	     place++, i++) {
		drawn &= draw_entry(catalogue, &image, &catalogue->fitted[i], place);
	}
	/* A PNG has red first. */
	for (R3dColour *pixel = image.pixels; pixel < image.pixels + count; pixel++)
		*pixel = (R3dColour){pixel->r, pixel->g, pixel->b, pixel->a};
	bool written = drawn && stbi_write_png(path, image.width, image.height, sizeof(R3dColour), image.pixels, 0) != 0;
	free(image.pixels);
	return written;
}
