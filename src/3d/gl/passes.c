#include "3d/gl/passes.h"

#include <cglm/struct.h>
#include <stb/stb_ds.h>

#include "3d/units.h"

static void set_vec3(GLuint program, const char *name, vec3s value)
{
	glUniform3fv(glGetUniformLocation(program, name), 1, value.raw);
}

static void set_vec2(GLuint program, const char *name, double x, double y)
{
	glUniform2f(glGetUniformLocation(program, name), (float)x, (float)y);
}

static void set_mat3(GLuint program, const char *name, mat3s value)
{
	glUniformMatrix3fv(glGetUniformLocation(program, name), 1, GL_FALSE, value.raw[0]);
}

static void set_mat4(GLuint program, const char *name, mat4s value)
{
	glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, value.raw[0]);
}

static GLuint use(const R3dPasses *passes, R3dShader shader, int variant)
{
	GLuint program =
	    r3d_programs_use(passes->programs, shader, variant | (passes->sun != NULL ? R3D_VARIANT_FANCY : 0));
	if (program == 0) return 0;
	const R3dAir *air = &passes->frame->air;
	glUniform1i(glGetUniformLocation(program, "atlas"), R3D_UNIT_ATLAS);
	glUniform4f(glGetUniformLocation(program, "air"), air->haze_start, air->haze_depth, air->sink_scale,
	            air->sink_offset);
	set_vec3(program, "haze_colour", R3D_HAZE_COLOUR);
	set_vec3(program, "zenith_colour", R3D_ZENITH_COLOUR);
	return program;
}

static void set_sun(const R3dPasses *passes, GLuint program)
{
	const R3dCamera *camera = &passes->frame->camera;
	glUniform1i(glGetUniformLocation(program, "shadow_map"), R3D_UNIT_SHADOW);
	set_mat4(program, "to_shadow",
	         glms_translate(passes->sun->to_clip, r3d_point_offset(passes->sun->view.target, camera->view.target)));
	set_vec3(program, "to_sun", r3d_view_toward_eye(&passes->sun->view));
	vec3s toward = r3d_view_toward_eye(&camera->view);
	glUniform4f(glGetUniformLocation(program, "eye"), toward.x, toward.y, toward.z, (float)camera->convergence);
}

static void set_fade(const R3dPasses *passes, GLuint program, const R3dFadeDisc *disc)
{
	const R3dCamera *camera = &passes->frame->camera;
	const R3dRect *viewport = &passes->viewport;
	double scale = (double)viewport->height / camera->crop.height;
	glUniform4f(glGetUniformLocation(program, "fade_disc"),
	            (float)(viewport->x + (disc->centre.x - camera->crop.x) * scale),
	            (float)(viewport->y + viewport->height - (disc->centre.y - camera->crop.y) * scale),
	            (float)(disc->radius * scale), (float)(disc->tube * scale));
	set_vec2(program, "fade_limits", disc->depth, disc->floor - camera->view.target.z);
}

static GLuint use_world(const R3dPasses *passes, int variant, R3dPoint origin)
{
	GLuint program = use(passes, R3D_SHADER_WORLD, variant);
	if (program == 0) return 0;
	const R3dCamera *camera = &passes->frame->camera;
	R3dShift shift = r3d_frame_shift(passes->frame, origin);
	set_vec3(program, "target_whole", shift.whole);
	set_vec3(program, "target_rest", shift.rest);
	set_mat4(program, "to_clip", camera->to_clip);
	set_vec3(program, "to_depth", glms_mat3_transpose(camera->to_view).col[2]);
	mat3s billboard = {.col = {camera->billboard.right, camera->billboard.up, camera->billboard.toward}};
	set_mat3(program, "billboard", glms_mat3_scale(billboard, 1.0F / R3D_VERTEX_STEPS));
	set_vec2(program, "sinking", R3D_DEEPEST_SINK, R3D_HEIGHT_UNIT_TILES / R3D_VERTEX_STEPS);
	set_vec2(program, "texel_size", 1.0 / R3D_ATLAS_WIDTH, 1.0 / passes->mirror->atlas_height);
	if (passes->sun != NULL) set_sun(passes, program);
	return program;
}

static void count(const R3dPasses *passes, uint32_t quads)
{
	passes->counts->draw_calls++;
	passes->counts->triangles += 2 * (int64_t)quads;
}

/** The same, with the frame's fade if it has one. */
static GLuint use_fading(const R3dPasses *passes, int variant, R3dPoint origin, bool may_fade)
{
	R3dFadeDisc disc;
	bool fades = may_fade && r3d_frame_fade_disc(passes->frame, &disc);
	GLuint program = use_world(passes, variant | (fades ? R3D_VARIANT_FADE : 0), origin);
	if (program != 0 && fades) set_fade(passes, program, &disc);
	return program;
}

static void draw_moving(const R3dPasses *passes, R3dPass pass, int variant)
{
	R3dMirror *mirror = passes->mirror;
	if (mirror->moving_passes[pass].count == 0 ||
	    use_fading(passes, variant, passes->frame->origin, pass == R3D_PASS_BLEND) == 0)
		return;
	count(passes, r3d_mirror_draw(mirror, &mirror->moving, &mirror->moving_passes[pass], 1));
}

static void draw_standing(const R3dPasses *passes, R3dPass pass, int variant)
{
	const R3dRange *ranges = passes->frame->standing[pass];
	if (arrlen(ranges) == 0 || use_fading(passes, variant, (R3dPoint){0, 0, 0}, pass != R3D_PASS_GROUND) == 0) return;
	count(passes, r3d_mirror_draw(passes->mirror, &passes->mirror->standing, ranges, arrlenu(ranges)));
}

static void enable_if(GLenum capability, bool on)
{
	(on ? glEnable : glDisable)(capability);
}

void r3d_passes_draw_opaque(const R3dPasses *passes)
{
	glViewport(passes->viewport.x, passes->viewport.y, passes->viewport.width, passes->viewport.height);
	glEnable(GL_DEPTH_TEST);
	glDepthFunc(GL_LEQUAL);
	glDisable(GL_BLEND);
	glFrontFace(passes->frame->camera.mirrored ? GL_CW : GL_CCW);
	r3d_mirror_set_moving(passes->mirror, &passes->frame->moving);
	for (int pass = 0; pass < R3D_PASS_BLEND; pass++) {
		int variant = pass == R3D_PASS_CUTOUT || pass == R3D_PASS_FINE ? R3D_VARIANT_CUTOUT : 0;
		enable_if(GL_CULL_FACE, pass != R3D_PASS_FINE);
		enable_if(GL_SAMPLE_ALPHA_TO_COVERAGE, variant != 0 && passes->sun != NULL);
		draw_standing(passes, (R3dPass)pass, variant);
		draw_moving(passes, (R3dPass)pass, variant);
	}
}

static void draw_backdrop(const R3dPasses *passes)
{
	GLuint program = use(passes, R3D_SHADER_BACKDROP, 0);
	if (program == 0) return;
	/* Rays are linear in the picture, so three of them give all. */
	const R3dCamera *camera = &passes->frame->camera;
	R3dPixel middle = {camera->crop.x + camera->crop.width / 2.0, camera->crop.y + camera->crop.height / 2.0};
	R3dRay centre = r3d_camera_ray(camera, middle);
	R3dRay right = r3d_camera_ray(camera, (R3dPixel){camera->crop.x + camera->crop.width, middle.y});
	R3dRay top = r3d_camera_ray(camera, (R3dPixel){middle.x, camera->crop.y});
	set_mat3(program, "origin_by_place",
	         (mat3s){.col = {r3d_point_offset(centre.origin, right.origin), r3d_point_offset(centre.origin, top.origin),
	                         r3d_point_offset(passes->frame->origin, centre.origin)}});
	set_mat3(
	    program, "step_by_place",
	    (mat3s){.col = {glms_vec3_sub(right.step, centre.step), glms_vec3_sub(top.step, centre.step), centre.step}});

	const R3dCell *sea = &passes->scene->sea;
	float height = (float)passes->mirror->atlas_height;
	glUniform4f(glGetUniformLocation(program, "sea"), sea->origin_x / R3D_ATLAS_WIDTH, sea->origin_y / height,
	            sea->scale / R3D_ATLAS_WIDTH, sea->scale / height);
	glUniform1f(glGetUniformLocation(program, "half_sky"), R3D_HALF_SKY);
	float art_pixels = (float)(R3D_ART_PIXELS_PER_TILE / camera->scale);
	set_vec3(program, "sea_scale", (vec3s){{art_pixels, art_pixels * (float)camera->convergence, R3D_OUTER_SEA_SHADE}});
	glDisable(GL_CULL_FACE);
	glBindVertexArray(passes->mirror->bare_layout);
	glDrawArrays(GL_TRIANGLES, 0, 3);
	passes->counts->draw_calls++;
	passes->counts->triangles++;
}

void r3d_passes_draw_rest(const R3dPasses *passes)
{
	glDepthMask(GL_FALSE);
	if (r3d_frame_shows_backdrop(passes->frame, passes->scene)) draw_backdrop(passes);
	glEnable(GL_CULL_FACE);
	glEnable(GL_BLEND);
	glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
	/* Glass lies on its frame, and highlights and shadows on the ground. */
	glEnable(GL_POLYGON_OFFSET_FILL);
	glPolygonOffset(-1, -2);
	draw_moving(passes, R3D_PASS_BLEND, 0);
	glDisable(GL_POLYGON_OFFSET_FILL);
	glDepthMask(GL_TRUE);
}
