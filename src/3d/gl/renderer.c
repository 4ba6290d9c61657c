#include "3d/gl/renderer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cglm/util.h>
#include <stb/stb_ds.h>

#include "3d/gl/canvas.h"
#include "3d/gl/overlay.h"
#include "3d/gl/passes.h"

enum {
	NEEDED_VERSION = 33,
	/** Rows of atlas. Software GL keeps its copy in main memory, beside the scene's. */
	SOFTWARE_ATLAS_HEIGHT = 4096,
	HARDWARE_ATLAS_HEIGHT = 8192,
	MIN_ATLAS_HEIGHT = 1024,
	SCREENSHOT_VIEWPORT = -1,
};

/** What is kept of a viewport from frame to frame. */
typedef struct Target {
	int key;
	R3dGlCanvas picture, samples;
	bool holds_picture, drawn;
} Target;

struct R3dGl {
	bool usable, software;
	GLint max_side, max_samples;
	int atlas_height;
	R3dPrograms programs;
	R3dMirror mirror;
	R3dOverlay overlay;
	R3dGlShadowMap shadow_map;
	GLuint samplers[2]; /**< Plain and fancy. */
	GLuint timer;
	bool timing, timed;
	Target *targets;
	R3dColour *pixels; /**< Of a picture that the CPU has drawn. */

	const R3dScene *scene;
	R3dRect window;
	GLint window_framebuffer;
	bool window_has_depth;
	R3dDrawCounts counts;
};

static void create_samplers(R3dGl *gl)
{
	glGenSamplers(2, gl->samplers);
	glSamplerParameteri(gl->samplers[0], GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
	glSamplerParameteri(gl->samplers[0], GL_TEXTURE_MAG_FILTER, GL_NEAREST);
	glSamplerParameteri(gl->samplers[1], GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
	for (int i = 0; i < 4; i++)
		glSamplerParameteri(gl->samplers[i / 2], i % 2 ? GL_TEXTURE_WRAP_S : GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
	if (!gl->software && epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic")) {
		glSamplerParameterf(gl->samplers[1], GL_TEXTURE_MAX_ANISOTROPY_EXT, 8);
	}
}

R3dGl *r3d_gl_create(void)
{
	R3dGl *gl = calloc(1, sizeof *gl);
	if (gl == NULL) return NULL;
	const char *renderer = (const char *)glGetString(GL_RENDERER);
	glGetIntegerv(GL_MAX_TEXTURE_SIZE, &gl->max_side);
	if (epoxy_gl_version() < NEEDED_VERSION || gl->max_side < R3D_ATLAS_WIDTH) {
		(void)snprintf(gl->programs.error, sizeof gl->programs.error,
		               "it needs OpenGL 3.3 with textures of %d pixels, and %s has %s with %d", R3D_ATLAS_WIDTH,
		               renderer, (const char *)glGetString(GL_VERSION), gl->max_side);
		return gl;
	}
	gl->usable = true;
	gl->software = strstr(renderer, "llvmpipe") != NULL || strstr(renderer, "softpipe") != NULL;
	gl->atlas_height = GLM_MIN(gl->software ? SOFTWARE_ATLAS_HEIGHT : HARDWARE_ATLAS_HEIGHT, gl->max_side);
	glGetIntegerv(GL_MAX_SAMPLES, &gl->max_samples);
	r3d_mirror_init(&gl->mirror);
	r3d_overlay_init(&gl->overlay);
	create_samplers(gl);
	glGenQueries(1, &gl->timer);
	for (int shader = 0; shader < R3D_SHADER_COUNT; shader++) r3d_programs_use(&gl->programs, (R3dShader)shader, 0);
	return gl;
}

/** Those of closed windows, or all. */
static void free_targets(R3dGl *gl, bool all)
{
	for (ptrdiff_t i = hmlen(gl->targets) - 1; i >= 0; i--) {
		Target *target = &gl->targets[i];
		if (all || !target->drawn) {
			r3d_gl_canvas_free(&target->picture);
			r3d_gl_canvas_free(&target->samples);
			(void)hmdel(gl->targets, target->key);
		} else {
			target->drawn = false;
		}
	}
}

void r3d_gl_destroy(R3dGl *gl)
{
	if (gl != NULL && gl->usable) {
		free_targets(gl, true);
		hmfree(gl->targets);
		arrfree(gl->pixels);
		r3d_gl_shadow_map_free(&gl->shadow_map);
		glDeleteQueries(1, &gl->timer);
		glDeleteSamplers(2, gl->samplers);
		r3d_overlay_free(&gl->overlay);
		r3d_mirror_free(&gl->mirror);
		r3d_programs_free(&gl->programs);
	}
	free(gl);
}

const char *r3d_gl_error(const R3dGl *gl)
{
	return gl->programs.error[0] != '\0' ? gl->programs.error : NULL;
}

bool r3d_gl_is_software(const R3dGl *gl)
{
	return gl->software;
}

int r3d_gl_atlas_height(const R3dGl *gl)
{
	return gl->atlas_height;
}

double r3d_gl_take_frame_time(R3dGl *gl)
{
	GLint available = 0;
	if (gl->timed) glGetQueryObjectiv(gl->timer, GL_QUERY_RESULT_AVAILABLE, &available);
	if (!available) return 0;
	GLuint64 nanoseconds = 0;
	glGetQueryObjectui64v(gl->timer, GL_QUERY_RESULT, &nanoseconds);
	gl->timed = false;
	return (double)nanoseconds * 1e-9;
}

/** Running out of memory halves the atlas, and so the detail, for as long as that leaves something worth seeing. */
static void check_errors(R3dGl *gl)
{
	GLenum error = glGetError();
	if (error == GL_NO_ERROR || r3d_gl_error(gl) != NULL) return;
	if (error == GL_OUT_OF_MEMORY && gl->atlas_height > MIN_ATLAS_HEIGHT) {
		gl->atlas_height /= 2;
		gl->mirror.generation = 0;
		free_targets(gl, true);
		return;
	}
	(void)snprintf(gl->programs.error, sizeof gl->programs.error, "OpenGL failed on %s with %s (0x%04X)",
	               (const char *)glGetString(GL_RENDERER), error == GL_OUT_OF_MEMORY ? "no memory left" : "an error",
	               error);
}

void r3d_gl_begin(R3dGl *gl, R3dScene *scene, bool uses_gl, int window_width, int window_height)
{
	/* GL keeps one flag for each kind of error, and those from before are the game's own. */
	for (int kind = 0; kind < 8 && glGetError() != GL_NO_ERROR;) kind++;
	gl->scene = scene;
	gl->window = (R3dRect){0, 0, window_width, window_height};
	gl->counts = (R3dDrawCounts){0};
	glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &gl->window_framebuffer);
	GLint depth = GL_NONE;
	if (gl->window_framebuffer == 0)
		glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, GL_DEPTH, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &depth);
	gl->window_has_depth = depth != GL_NONE;
	gl->timing = !gl->software && !gl->timed;
	if (gl->timing) glBeginQuery(GL_TIME_ELAPSED, gl->timer);
	if (uses_gl) {
		r3d_mirror_update(&gl->mirror, scene);
	} else {
		gl->mirror.generation = 0;
	}
	r3d_scene_forget_changes(scene);
}

static void draw_shadow_map(R3dGl *gl, const R3dFrame *sun)
{
	int side = sun->camera.width;
	r3d_gl_shadow_map_bind(&gl->shadow_map, side, R3D_UNIT_SHADOW);
	glBindSampler(R3D_UNIT_ATLAS, gl->samplers[0]);
	glClear(GL_DEPTH_BUFFER_BIT);
	glEnable(GL_POLYGON_OFFSET_FILL);
	glPolygonOffset(2, 24);
	r3d_passes_draw_opaque(
	    &(R3dPasses){&gl->programs, &gl->mirror, &gl->counts, gl->scene, sun, {0, 0, side, side}, NULL});
	glDisable(GL_POLYGON_OFFSET_FILL);
}

static void draw_world(R3dGl *gl, const R3dGlPicture *picture, R3dRect viewport)
{
	bool part = memcmp(&viewport, &gl->window, sizeof viewport) != 0;
	if (part) glEnable(GL_SCISSOR_TEST);
	glScissor(viewport.x, viewport.y, viewport.width, viewport.height);
	glClearColor(R3D_PINHOLE_COLOUR.x, R3D_PINHOLE_COLOUR.y, R3D_PINHOLE_COLOUR.z, 1);
	glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
	glDisable(GL_SCISSOR_TEST);
	glBindSampler(R3D_UNIT_ATLAS, gl->samplers[picture->sun != NULL]);
	R3dPasses passes = {&gl->programs,
	                    &gl->mirror,
	                    &gl->counts,
	                    gl->scene,
	                    picture->frame,
	                    viewport,
	                    picture->sun != NULL ? &picture->sun->camera : NULL};
	r3d_passes_draw_opaque(&passes);
	r3d_passes_draw_rest(&passes);
}

static Target *target_of(R3dGl *gl, int viewport)
{
	if (hmgeti(gl->targets, viewport) < 0) hmputs(gl->targets, (Target){.key = viewport});
	Target *target = hmgetp(gl->targets, viewport);
	target->drawn = true;
	return target;
}

static void draw_on_cpu(R3dGl *gl, const R3dGlPicture *picture, Target *target, int width, int height)
{
	R3dFrame frame = *picture->frame;
	if (height != frame.camera.height && !r3d_camera_build(&frame.camera.view, width, height, &frame.camera)) return;
	arrsetlen(gl->pixels, (size_t)width * height);
	gl->counts.triangles +=
	    2 * r3d_soft_draw(picture->soft, gl->scene, &frame, (R3dSoftTarget){.colours = gl->pixels, .stride = width});
	r3d_gl_canvas_upload(&target->picture, width, height, gl->pixels);
	gl->counts.draw_calls++;
}

static void draw_off_screen(R3dGl *gl, const R3dGlPicture *picture, Target *target, int scale_percent)
{
	const R3dRect *crop = &picture->frame->camera.crop;
	double scale = fmin(scale_percent / 100.0, (double)gl->max_side / GLM_MAX(crop->width, crop->height));
	int width = GLM_MAX((int)(crop->width * scale), 1);
	int height = GLM_MAX((int)(crop->height * scale), 1);
	target->holds_picture = true;
	if (picture->soft != NULL) {
		draw_on_cpu(gl, picture, target, width, height);
		return;
	}
	int samples = GLM_MIN(r3d_quality_samples(picture->quality), gl->max_samples);
	if (picture->sun != NULL) draw_shadow_map(gl, picture->sun);
	if (samples == 0) r3d_gl_canvas_free(&target->samples);
	r3d_gl_canvas_bind(samples > 0 ? &target->samples : &target->picture, width, height, samples);
	draw_world(gl, picture, (R3dRect){0, 0, width, height});
	if (samples > 0) {
		r3d_gl_canvas_bind(&target->picture, width, height, 0);
		glBindFramebuffer(GL_READ_FRAMEBUFFER, target->samples.framebuffer);
		glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
	}
}

void r3d_gl_draw(R3dGl *gl, const R3dGlPicture *picture, int x, int y)
{
	const R3dCamera *camera = &picture->frame->camera;
	R3dRect to = {x, gl->window.height - y - camera->crop.height, camera->crop.width, camera->crop.height};
	Target *target = target_of(gl, camera->view.viewport);
	/* Copying costs software GL a quarter of a frame, so it pays only for a picture that will be shown again. */
	if (!picture->unchanged && picture->sun == NULL && picture->soft == NULL && picture->scale_percent == 100 &&
	    gl->window_has_depth) {
		target->holds_picture = false;
		draw_world(gl, picture, to);
		return;
	}
	if (!picture->unchanged || !target->holds_picture) draw_off_screen(gl, picture, target, picture->scale_percent);
	const R3dGlCanvas *from = &target->picture;
	glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
	glBindFramebuffer(GL_DRAW_FRAMEBUFFER, gl->window_framebuffer);
	int bottom = from->uploaded ? from->height : 0;
	glBlitFramebuffer(0, bottom, from->width, from->height - bottom, to.x, to.y, to.x + to.width, to.y + to.height,
	                  GL_COLOR_BUFFER_BIT, from->width == to.width ? GL_NEAREST : GL_LINEAR);
	glBindFramebuffer(GL_FRAMEBUFFER, gl->window_framebuffer);
}

void r3d_gl_read(R3dGl *gl, const R3dGlPicture *picture, R3dColour *pixels, int stride)
{
	Target *target = target_of(gl, SCREENSHOT_VIEWPORT);
	draw_off_screen(gl, picture, target, 100);
	const R3dGlCanvas *canvas = &target->picture;
	glBindFramebuffer(GL_READ_FRAMEBUFFER, canvas->framebuffer);
	for (int row = 0; row < canvas->height; row++) {
		glReadPixels(0, canvas->height - 1 - row, canvas->width, 1, GL_BGRA, GL_UNSIGNED_BYTE,
		             pixels + (ptrdiff_t)row * stride);
	}
	glBindFramebuffer(GL_FRAMEBUFFER, gl->window_framebuffer);
}

void r3d_gl_overlay(R3dGl *gl, R3dGlScreen screen, const R3dRect *rects, size_t count)
{
	int drawn = r3d_overlay_draw(&gl->overlay, &gl->programs, screen, gl->window, rects, count);
	gl->counts.draw_calls += drawn > 0;
	gl->counts.triangles += 2 * (int64_t)drawn;
	free_targets(gl, false);
}

R3dDrawCounts r3d_gl_end(R3dGl *gl)
{
	if (gl->timing) glEndQuery(GL_TIME_ELAPSED);
	gl->timed |= gl->timing;
	glViewport(0, 0, gl->window.width, gl->window.height);
	glDisable(GL_DEPTH_TEST);
	glDisable(GL_CULL_FACE);
	glFrontFace(GL_CCW);
	glEnable(GL_BLEND);
	glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
	glClearColor(0, 0, 0, 1);
	glActiveTexture(GL_TEXTURE0);
	check_errors(gl);
	return gl->counts;
}
