/**
 * @file
 * The sky and the sea around the map, as gl/shaders/backdrop.frag has them.
 */
#ifndef R3D_SOFT_BACKDROP_H
#define R3D_SOFT_BACKDROP_H

#include "3d/soft/fill.h"

/** Paint the pixels of a band that nothing has been drawn to. */
void r3d_backdrop_fill(const R3dBand *band, const R3dScene *scene, const R3dFrame *frame);

/** An opaque pixel from red, green and blue between 0 and 1. */
uint32_t r3d_backdrop_pixel(vec3s colour);

#endif
