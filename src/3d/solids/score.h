/**
 * @file
 * How well a set of parts explains a building's picture. Private to the fitter.
 *
 * The cost counts pixels that are wrongly covered or left bare, plus the spread of colour within each face, which is
 * what finds eaves and corners inside the silhouette. The search varies one part at a time: r3d_score_hold freezes
 * the others, then r3d_score_try prices candidates in time proportional to their width rather than their area.
 */
#ifndef R3D_SOLIDS_SCORE_H
#define R3D_SOLIDS_SCORE_H

#include "3d/solids/part.h"

typedef struct R3dScorer R3dScorer;

typedef struct R3dScore {
	float cost;    /**< Per pixel of the silhouette; lower is better. */
	float overlap; /**< Intersection over union, estimated from the sampled columns. */
} R3dScore;

/** @param marks From r3d_outline_mark. @return NULL when out of memory. */
R3dScorer *r3d_score_create(const R3dImage *image, const uint8_t *marks, R3dPlot plot);

void r3d_score_destroy(R3dScorer *scorer);

/** Freeze every part except the one at index `varied`. */
void r3d_score_hold(R3dScorer *scorer, const R3dParts *parts, int varied);

/** The score of the frozen parts together with this one. */
R3dScore r3d_score_try(const R3dScorer *scorer, const R3dPart *part);

#endif
