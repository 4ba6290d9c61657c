/**
 * @file session.h What the parts of the bridge share: the scene, and a view for each of the game's viewports.
 *
 * The game's thread may move rigs and mark the scene, under the lock. Only the main thread creates or destroys
 * anything, and only it touches frames, which it also does without the lock while it paints.
 */

#ifndef BRIDGE_SESSION_H
#define BRIDGE_SESSION_H

#include "map_func.h"
#include "window_gui.h"

#include "bridge/game.h"
#include "bridge/settings.h"
#include "bridge/three_d.h"

#include <utility>

/** A label as it is on screen. */
struct ShownLabel {
	R3dLabelKind kind;
	uint32_t id;
	std::array<int, 4> rect; ///< x, y, width and height in its picture.
	bool small;
	Colours colour;
	std::string text, shadow;

	bool operator==(const ShownLabel &) const = default;
};

/** What is drawn of one camera. */
struct Picture {
	R3dFrame frame{}, sun{};
	bool has_sun = false;
	bool unchanged = false; ///< Since the frame before.
	bool assembled = false;
	R3dLabelMemory label_memory{};
	std::vector<ShownLabel> labels;

	Picture() = default;
	Picture(const Picture &) = delete;
	Picture &operator=(const Picture &) = delete;
	~Picture();
};

struct View : Picture {
	Window *window = nullptr; ///< Only valid while the view is in Session::views.
	R3dRig rig{};
	Point origin{}; ///< On screen.
	VehicleID followed = INVALID_VEHICLE;
	Point written_position{};  ///< What the viewport was last told, to notice when the engine changes it.
	bool look_changed = false; ///< A setting has changed how the same frame is drawn.
	ZoomLevel written_zoom = ZOOM_LVL_END;
	std::vector<uint32_t> pixels; ///< Of the tilted mode, in the screen's format; empty until they are needed.
	bool on_screen = false;       ///< The tilted picture has just been drawn straight into the game's screen.
};

struct FrameStats {
	double lock_ms = 0, draw_ms = 0;
	R3dDrawCounts counts{};
};

struct Session {
	ThreeDMode mode = THREE_D_OFF; ///< The one that is really drawn.
	Owned<R3dScene, r3d_scene_destroy> scene;
	bool stale = true;   ///< The scene is of another map or other graphics, and must not be used.
	bool visible = true; ///< The game's window is.
	std::map<const Viewport *, std::shared_ptr<View>> views;
	std::vector<std::shared_ptr<View>> drawn; ///< In this frame, from the back.
	std::vector<R3dRect> interface;           ///< Where the game's own screen has pixels in this frame.
	FrameStats stats;
};

extern Session _session;

/* session.cpp */
bool IsWorldReady();
/** Bring the mode, the scene and the views in line with the settings and the game. Main thread only. */
void SyncSession();
R3dSceneOptions GetSceneOptions();
/** Tell the player, in the console and in a message. */
void Notify(const std::string &message);

/* views.cpp */
View *FindView(const Viewport *vp);
View *FindMainView();
void SyncViews();
/** The view that equals the main window's 2D picture. */
R3dView DescribeFlatView();
/** Pass a change of the rig on to the viewport, the other views and the settings. */
void WriteBack(View &view);
void Follow(View &view, VehicleID vehicle, R3dFollow how);

/* frame.cpp */
/** Bring the pictures of all views up to date, without moving time on. */
void RefreshViews();
/** Draw a camera's crop at full detail, however long that takes. It spoils the views' frames: refresh them after. */
void DrawCompletely(Picture &picture, const R3dCamera &camera, R3dFade fade, uint32_t *pixels, int stride);
/** Whether a view's frame is of the present scene, and assembled. */
bool CanPick(const View &view);
bool IsViewReady();

/* start.cpp */
void SetTryingGl(bool trying);
bool DidGlCrashLastTime();

/* turns.cpp */
void EndFramesTurn();

/* screen.cpp */
/** Choose a view's labels, and have those that have changed redrawn, with the compass and the link graph. */
void UpdateOverlays(View &view, bool moved);
/** Draw the tilted pictures that have changed. The game's dirty blocks must be drawn next. */
void DrawTilted();
/** Fill in Session::interface. */
void ListInterface();
/** Say that the game may have painted anywhere on its screen. */
void MarkScreenPainted();
/** After the game's dirty blocks have been drawn. */
void FinishScreen();

/* back_ends.cpp */
std::string FindGlFault();
int GetAtlasHeight();
R3dQuality GetQuality();
void Assemble(Picture &picture);
/** Draw into pixels of the screen's format, with whichever back end is in use. */
void DrawToMemory(Picture &picture, uint32_t *pixels, int stride);

/* labels.cpp */
/** @return The labels that it had before. */
std::vector<ShownLabel> ChooseLabels(Picture &picture, const R3dCamera &camera);
void DrawLabels(const Picture &picture);
const ShownLabel *FindLabel(const Picture &picture, Point pixel);
bool ClickLabel(R3dLabelKind kind, uint32_t id);

/* mouse.cpp */
R3dPixel ToPixel(const View &view, Point screen);
/** Whether the tool in hand points at things, rather than building on the ground. */
bool IsPointingTool();
/** For when the release of the button will never be heard of, as in a window that is hidden. */
void LetGoOfDrag();

/* widgets.cpp */
R3dRect GetCompassRect(const View &view);
void DrawCompass(const View &view);
void UpdateWidgets();
/** Once a frame: keep up the windows that depend on the main view. */
void NoteMainView(bool moved);
void HideInterface(bool hide);

/* console.cpp */
void StartConsole();
void RunConsole();
/** Whether the game has started, and no load or generation is pending. */
bool IsGameIdle();
/** Hold back further commands until a condition holds; it is checked once a frame. */
void HoldConsoleUntil(std::function<bool()> condition);
/** @return Whether a command has been put off, because it came from the game's thread or before there was a world. */
bool PutOffCommand(std::span<char *> arguments);

#endif /* BRIDGE_SESSION_H */
