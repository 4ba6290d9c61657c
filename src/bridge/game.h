/** @file game.h The game as the library's host: its map, its sprites and its vehicles, translated and never changed. */

#ifndef BRIDGE_GAME_H
#define BRIDGE_GAME_H

#include "gfx_type.h"
#include "tile_type.h"
#include "vehicle_type.h"

#include "bridge/library.h"

R3dHost GetHost();
R3dMap GetMap();
const R3dColour *GetPalette();
double GetSeconds();

R3dArtSource GetArtSource();
R3dLayer ToLayer(SpriteID image, PaletteID pal, const SubSprite *sub = nullptr);

/** All but its ground, which is known only once its foundation has been drawn. */
R3dTileFacts DescribeTile(TileIndex tile);
R3dCapture CaptureTile(int x, int y);

/** Bit n for each DiagDirection n that the depot or station about to be built will open toward. */
uint GetFacingSides();

/** @param close Whether to add what shows only from close by, which takes several more reads from all over memory. */
R3dVehicle DescribeVehicle(const Vehicle *v, bool close);
void LookAtVehicle(uint32_t id, int direction, R3dLook *look);
bool IsDrawn(const Vehicle *v);
bool HasJustExploded(const Vehicle *v);

#endif /* BRIDGE_GAME_H */
