/**
 * @file three_d.h Every call that the patches add to the engine.
 *
 * All run with the game locked, except ThreeDPaint, ThreeDReleaseOpenGL and ThreeDTickTurn. One that returns a bool
 * says whether the 3D view has dealt with the matter; with the camera off it never has, and the engine goes on as it
 * always did.
 */

#ifndef BRIDGE_THREE_D_H
#define BRIDGE_THREE_D_H

#include "direction_type.h"
#include "gfx_type.h"
#include "strings_type.h"
#include "tile_type.h"

#include <chrono>

class NWidgetBase;
struct DrawBuildingsTileStruct;
struct TileInfo;
struct Vehicle;
struct Viewport;
struct ViewportSign;
struct Window;

/* Starting up and the console. */
void ThreeDUseOwnConfigFolder(const std::string &stock_config_dir);
void ThreeDEnableStdinConsole();
void ThreeDStart();
void ThreeDRegisterCommands();
bool ThreeDHoldCommand(const std::string &command);
void ThreeDPrint(const std::string &line);

/* Changes to the game. */
void ThreeDForgetWorld();
void ThreeDMarkTile(TileIndex tile);
void ThreeDMarkSelection();
void ThreeDMarkAll();

/* Capturing what a tile's draw routine emits. */
extern bool _three_d_capturing;
void ThreeDCaptureGround(SpriteID image, PaletteID pal, int x, int y, int z, const SubSprite *sub, Point offset);
void ThreeDCaptureSortable(SpriteID image, PaletteID pal, std::array<int, 3> anchor, std::array<int, 3> box_from,
                           std::array<int, 3> box_to, const SubSprite *sub);
void ThreeDCaptureChild(SpriteID image, PaletteID pal, Point offset, bool transparent, const SubSprite *sub, bool scale,
                        bool relative);
void ThreeDCaptureFoundation();
void ThreeDCaptureSelection(SpriteID image, PaletteID pal, int z_offset, bool upper_half);
void ThreeDCaptureSignal(int faces, bool clear);

/* These three are the other way round: the patches define them, to reach what the engine keeps private. */
void ThreeDDrawTileSelection(const TileInfo *ti);
std::span<const DrawBuildingsTileStruct> ThreeDGetHouseSprites();
std::span<const DrawBuildingsTileStruct> ThreeDGetIndustrySprites();

/** Says, for as long as it lives, which routine is drawing. */
class ThreeDPart {
public:
	enum Kind : uint8_t { OBJECT, SPAN, PILLAR, RAIL_CATENARY, SPAN_CATENARY, ROAD_CATENARY, SIGNAL };
	static inline Kind current = OBJECT;

	explicit ThreeDPart(Kind kind) : outer(current) { current = kind; }
	~ThreeDPart() { current = this->outer; }

private:
	Kind outer;
};

/* The frame. */
void ThreeDBeginFrame();
void ThreeDEndFrame();
void ThreeDSetWindowVisible(bool visible);
bool ThreeDIsOnGpu();
bool ThreeDPaint(uint colours, uint indices, uint palette);
void ThreeDReleaseOpenGL();

/** Lives while the game's thread runs a tick, which it may hold up for a frame that is about to need the lock. */
class ThreeDTickTurn {
public:
	explicit ThreeDTickTurn(std::chrono::duration<double> interval);
	~ThreeDTickTurn();

private:
	double start_s;
};

/* Viewports. */
bool ThreeDShows(const Viewport *vp);
/** Whether every viewport is in 3D, or will be before it is next drawn. */
bool ThreeDShowsAll();
void ThreeDForgetViewport(const Viewport *vp);
bool ThreeDDrawViewport(const Window *w);
bool ThreeDScrollTo(Window *w, int x, int y, int z, bool instant, bool &moved);
void ThreeDTakeScroll(Window *w);
bool ThreeDZoom(Window *w, bool in, bool &zoomed);
bool ThreeDZoomTo(Window *w, ZoomLevel zoom);
bool ThreeDCopyView(Window *from, Window *to);
Point ThreeDProject(const Viewport *vp, int x, int y, int z);
bool ThreeDDrawOutline(const std::function<Point(int, int)> &tile_to_pixel);

struct ThreeDSound {
	float pan;
	uint volume;
};
std::optional<ThreeDSound> ThreeDHear(int x, int y, int z);

/* Labels. */
void ThreeDPlaceTextEffect(int x, int y, int z);
void ThreeDTextEffectAdded(size_t id);
bool ThreeDCollectTextEffect(size_t id, const ViewportSign &sign, StringID string);

/* Input. */
void ThreeDNoteButton(bool middle, bool down, bool ctrl);
void ThreeDNoteWheel(float right, float up);
bool ThreeDHandleDrag(int &wheel, bool hovering);
bool ThreeDHandlePress(Window *w, int left_clicks, bool right);
bool ThreeDHandleKey(uint keycode);
bool ThreeDHandleArrows();
Point ThreeDTileAt(const Viewport *vp, int x, int y);
Vehicle *ThreeDClickedVehicle();
bool ThreeDClickLabel();
bool ThreeDClickLandscape();

/* Additions to the interface. */
static const int WID_THREE_D_RIDE = 100; ///< Beyond the vehicle window's own widgets.
std::unique_ptr<NWidgetBase> ThreeDMakeRideButton();
void ThreeDRide(const Vehicle *v);
void ThreeDToggle();
bool ThreeDHidesInterface();
DiagDirection ThreeDAsSeen(DiagDirection direction);
Axis ThreeDAsSeen(Axis axis);
int ThreeDStopAsSeen(int orientation);

/* Screenshots. */

/** Lives while a screenshot of a ScreenshotType is taken. */
class ThreeDScreenshot {
public:
	explicit ThreeDScreenshot(int type);
	~ThreeDScreenshot();

private:
	bool crashed;
};

bool ThreeDSetupScreenshot(int type, Viewport *vp, uint32_t width, uint32_t height);
bool ThreeDRefusesScreenshot(const Viewport *vp);
bool ThreeDDrawScreenshot(const Viewport *vp, void *rows, uint y, uint pitch, uint count);
void ThreeDUnderlayScreenshot(void *rows, uint y, uint pitch, uint count);

#endif /* BRIDGE_THREE_D_H */
