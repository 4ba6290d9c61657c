/**
 * @file
 * Naming what a setter refused, without flooding a log when it happens on every frame.
 */
#ifndef R3D_CAMERA_WARNING_H
#define R3D_CAMERA_WARNING_H

#include <stdbool.h>

/** Starts as zeros. */
typedef struct R3dWarning {
	const char *option; /**< The first to be refused since the last was taken; or NULL. */
	double quiet_s;     /**< Until another can be. */
} R3dWarning;

/**
 * @param option A name that outlives the warning.
 * @return `valid`.
 */
bool r3d_warning_unless(R3dWarning *warning, const char *option, bool valid);

/** The same, for a value that only has to be finite. */
bool r3d_warning_unless_finite(R3dWarning *warning, const char *option, double value);

/**
 * Call once a frame.
 * @return The option to warn about, or NULL. What is refused in the seconds after a warning is dropped.
 */
const char *r3d_warning_take(R3dWarning *warning, double elapsed_s);

#endif
