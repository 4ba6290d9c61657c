#include "3d/gl/program.h"

#include <stdio.h>
#include <string.h>

#include "shader_sources.h"

static const struct {
	const char *name;
	const char *stages[2];
} SHADERS[R3D_SHADER_COUNT] = {
    {"world", {WORLD_VERT, WORLD_FRAG}},
    {"backdrop", {BACKDROP_VERT, BACKDROP_FRAG}},
    {"overlay", {OVERLAY_VERT, OVERLAY_FRAG}},
};

void r3d_programs_free(R3dPrograms *programs)
{
	for (int shader = 0; shader < R3D_SHADER_COUNT; shader++) {
		for (int variant = 0; variant < R3D_VARIANT_COUNT; variant++)
			glDeleteProgram(programs->linked[shader][variant]);
	}
}

static void attach(GLuint program, GLenum stage, const char *source, int variant, char *log, GLsizei log_size)
{
	/* Macros have to come after the #version line. */
	const char *body = strchr(source, '\n') + 1;
	const char *parts[] = {source, variant & R3D_VARIANT_CUTOUT ? "#define CUTOUT\n" : "",
	                       variant & R3D_VARIANT_FADE ? "#define FADE\n" : "",
	                       variant & R3D_VARIANT_FANCY ? "#define FANCY\n" : "", body};
	GLuint shader = glCreateShader(stage);
	glShaderSource(shader, 5, parts, (const GLint[]){(GLint)(body - source), -1, -1, -1, -1});
	glCompileShader(shader);
	GLint compiled = 0;
	glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
	if (!compiled) glGetShaderInfoLog(shader, log_size, NULL, log);
	glAttachShader(program, shader);
	glDeleteShader(shader);
}

static GLuint build(R3dPrograms *programs, R3dShader shader, int variant)
{
	char log[R3D_GL_ERROR_SIZE / 2] = "";
	GLuint program = glCreateProgram();
	attach(program, GL_VERTEX_SHADER, SHADERS[shader].stages[0], variant, log, sizeof log);
	attach(program, GL_FRAGMENT_SHADER, SHADERS[shader].stages[1], variant, log, sizeof log);
	glLinkProgram(program);
	GLint linked = 0;
	glGetProgramiv(program, GL_LINK_STATUS, &linked);
	if (linked) return program;
	if (log[0] == '\0') glGetProgramInfoLog(program, sizeof log, NULL, log);
	log[strcspn(log, "\n")] = '\0';
	(void)snprintf(programs->error, sizeof programs->error, "the shader '%s' failed on %s: %s", SHADERS[shader].name,
	               (const char *)glGetString(GL_RENDERER), log);
	glDeleteProgram(program);
	return 0;
}

GLuint r3d_programs_use(R3dPrograms *programs, R3dShader shader, int variant)
{
	GLuint *program = &programs->linked[shader][variant];
	if (*program == 0 && programs->error[0] == '\0') *program = build(programs, shader, variant);
	glUseProgram(*program);
	return *program;
}
