"""The defects that mutate.py plants. Each replaces a text that its file has exactly once."""

from typing import NamedTuple


class Defect(NamedTuple):
    file: str  # Under src/3d.
    name: str
    right: str
    wrong: str


BY_FILE = {
    "camera/camera.c": [
        ("the turn is mirrored", "{{{-sin_yaw, cos_yaw, 0}", "{{{sin_yaw, cos_yaw, 0}"),
        ("the custom shear is backwards", "view->axes.yx + view->axes.xx", "-view->axes.yx - view->axes.xx"),
        ("the aspect is ignored", "2 * camera->scale / crop.width", "2 * camera->scale / crop.height"),
        ("depth starts at zero", "-near_w - depth_scale", "-depth_scale"),
        ("the near plane is too far out", "NEAR_SHARE = 0.01", "NEAR_SHARE = 0.011"),
        ("handedness is reversed", "(built.to_view) > 0", "(built.to_view) < 0"),
        ("a crop forgets its top", "centre.y - crop.y", "centre.y"),
        ("a shift is in widths", "shift.x * height", "shift.x * width"),
        ("what is behind the eye is projected", "!(w > 0)", "w == 0"),
        ("rays are half a pixel off", "(pixel.x - camera->centre.x)", "(pixel.x + 0.5 - camera->centre.x)"),
        ("rays do not spread", "across, (float)camera->convergence", "across, 0"),
        ("a pixel of NaN has a ray", "!all_finite(across.raw, 2)", "false"),
        ("a negative strength is accepted", "!(view->strength >= 0)", "false"),
        (
            "places are floats",
            "camera->view.target, point)",
            "camera->view.target, (R3dPoint){(float)point.x, point.y, point.z})",
        ),
    ],
    "camera/view.c": [
        ("the field of view is not halved", "view->fov_deg / 2", "view->fov_deg"),
        ("the isometric pitch is rounded", "35.264389682754654", "35.26"),
        ("dimetric has perspective", "== R3D_PERSPECTIVE ?", "<= R3D_DIMETRIC ?"),
        ("uneven axes are accepted", "axes.yy != axes.z", "false"),
    ],
    "camera/snap.c": [
        ("a tie on the grid goes up", "round(value / step)", "floor(value / step + 0.5)"),
        ("the bound is off the grid", "floor(high / step)", "high / step"),
        ("a tie on the ladder zooms out", "- 0.5 - SLACK", "- 0.5 + SLACK"),
        ("yaw snaps downward", "/ 90 + 0.5", "/ 90"),
        ("the pixel shift ignores height", "target->z * cos(pitch)", "0"),
    ],
    "camera/rig.c": [
        (
            "the target leaves the map",
            "target.y, tiles->y, tiles->y + tiles->height),",
            "target.y, tiles->y, tiles->y + tiles->width),",
        ),
        ("the eye is not lifted", "lift_eye(rig, &shown);", ""),
        ("the eye is lifted in whole degrees", "buried > GLIDE_END", "buried > 1"),
        ("glides go by frames", "r3d_ease(elapsed_s, GLIDE_S)", "0.17"),
        ("following starts with a jump", "if (!rig->has_subject) {", "if (false) {"),
        ("shake adds up without bound", "fmin(1, rig->shake + amount)", "rig->shake + amount"),
        ("shake never ends", "rig->shake < SHAKE_END", "false"),
        ("heights are set in tiles", "? R3D_LEVEL_TILES : 1", "? 1 : 1"),
    ],
    "camera/ride.c": [
        ("the chase view is in front", "heading_deg + 180", "heading_deg"),
        ("the cab goes into tunnels", " && !rig->subject.hidden", ""),
        ("the cab tilts the wrong way", "CAB_PITCH_DEG - subject", "CAB_PITCH_DEG + subject"),
    ],
    "camera/gesture.c": [
        ("orbiting lets go of the grip", "if (!about_target)", "if (false)"),
        ("orbiting ignores the ground", "r3d_rig_eye_is_clear(rig, &view)", "true"),
        ("the wheel's step is wrong", "WHEEL_FACTOR = 1.1", "WHEEL_FACTOR = 1.11"),
        ("zooming is toward the centre", "&& !centred", "&& false"),
        ("panning bobs", "SETTLE_SHARE = 0.6", "SETTLE_SHARE = 0.001"),
        ("grips reach the horizon", "ray.to = rig->camera.view.distance;", ""),
    ],
    "camera/drag.c": [
        ("five pixels are a click", "length < CLICK_PX", "length <= CLICK_PX"),
        ("a drag turns the wrong way", "-by.x / height", "by.x / height"),
    ],
    "camera/senses.c": [
        ("left and right are swapped", "pixel.x / camera->width, 0", "1 - pixel.x / camera->width, 0"),
        ("the classic picture has flat hills", "-2 * R3D_HEIGHT_UNIT_TILES", "-R3D_HEIGHT_UNIT_TILES"),
    ],
    "terrain/surface.c": [
        ("saddles fold along the ridge", "!raised(slope, R3D_CORNER_W)", "raised(slope, R3D_CORNER_W)"),
        ("a steep half tile is too low", "? 2 : 1", "? 1 : 1"),
    ],
    "terrain/terrain.c": [
        ("rays ignore the fold", "before * after >= 0", "true"),
        ("walls are not hit where they stand", "before <= 0 ? from :", "before <= 0 ? to :"),
        ("a block misses its last corners", "x <= R3D_BLOCK_TILES", "x < R3D_BLOCK_TILES"),
        ("a hit lies on its tile's border", "INSIDE = 1e-6", "INSIDE = 0"),
        ("a touched block is not read again", "block_x].high = -1", "block_x].high += 0"),
    ],
    "pick/pick.c": [
        ("holes are solid", "->a < R3D_OPAQUE", "->a < 0"),
        ("the last hit wins", "probe->ray.to = depth;", ""),
        ("hills hide nothing", "probe.ray.to = depth + ON_GROUND", "(void)0"),
        ("triangles are parallelograms", "a + b > 1", "a > 1 || b > 1"),
        ("half of each quad is left out", "j = 1; j < 3", "j = 1; j < 2"),
        ("a tile's row is its column", "chunk->y + i / R3D_BLOCK_TILES", "chunk->y + i % R3D_BLOCK_TILES"),
        ("what has faded is hit", "stands && has_faded", "!stands && has_faded"),
        ("the fade has no tube", "fmax(fade->radius, fade->tube /", "fmax(fade->radius, 0 /"),
        (
            "trees hide vehicles from a click",
            "probe_standing(&probe, R3D_PASS_SOLID)",
            "probe_standing(&probe, R3D_PASS_FINE)",
        ),
        ("a click has no tolerance", "i < 16 &&", "i < 0 &&"),
    ],
}

DEFECTS = [Defect(file, *row) for file, rows in BY_FILE.items() for row in rows]
