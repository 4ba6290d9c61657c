/** @file settings.h The settings of the 3D view. They live outside the engine's own structures, and never in a save. */

#ifndef BRIDGE_SETTINGS_H
#define BRIDGE_SETTINGS_H

enum ThreeDMode : uint8_t {
	THREE_D_OFF,
	THREE_D_TILTED,
	THREE_D_ORBIT,
};

struct ThreeDSettings {
	uint8_t camera;     ///< A ThreeDMode.
	uint8_t projection; ///< An R3dProjection.
	uint8_t objects;    ///< 0 for solids.
	uint8_t quality;    ///< An R3dQuality.
	uint8_t render_scale;
	uint8_t perspective; ///< Of the tilted mode, in per cent.
	bool snap;
	uint16_t snap_grid;
	bool shake;
	bool thin_labels;
	bool middle_orbits;
	bool always_gl; ///< Even where software GL would be slower than the CPU back end.

	/* Remembered rather than chosen. */
	uint8_t last_camera; ///< What switching to 3D goes back to.
	int32_t yaw, pitch;  ///< Thousandths of a degree. A pitch of 0 stands for the projection's own.
	std::string axes;
};

extern ThreeDSettings _three_d_settings;

void ThreeDCameraChanged(int32_t value);
void ThreeDProjectionChanged(int32_t value);
void ThreeDQualityChanged(int32_t value);

#endif /* BRIDGE_SETTINGS_H */
