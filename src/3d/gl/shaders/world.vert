#version 330 core
// The scene's quads (tiles/mesh.h). In: tiles and atlas texels. Out: clip space, measured from the camera's target.
// r3d_frame_place does the same on the CPU. Variants: FADE and FANCY, as in world.frag.

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 texel;
layout(location = 2) in vec4 offsets; // Right, up, toward and rise, in steps.

// The target, from the mesh's origin, in two parts: taking away whole tiles first is exact.
uniform vec3 target_whole, target_rest;
uniform mat4 to_clip;
uniform vec3 to_depth;
uniform mat3 billboard; // Tiles a step.
uniform vec2 sinking;   // The deepest sink, and tiles a step of rise.
uniform vec4 air;       // R3dAir.
uniform vec2 texel_size;

#ifdef FANCY
uniform mat4 to_shadow;
uniform vec3 to_sun;
centroid out vec3 paint;
out vec4 place;  // And how much of their height things have here, and so of their shadows.
out vec4 shadow; // Where to look it up, and whether this is a billboard.
#else
out vec3 paint; // Atlas coordinates, and haze.
#endif

#ifdef FADE
uniform vec2 fade_limits; // Depth and z.
out vec2 fade_room;
#endif

void main()
{
	vec3 pivot = (position - target_whole) - target_rest;
	float depth = dot(to_depth, pivot);
	float sunk = clamp(depth * air.z + air.w, 0.0, 1.0);
	float sink = offsets.w > 0.0 ? sinking.x * sunk : 0.0;
	pivot.z -= sink * offsets.w * sinking.y;
	vec3 at = pivot + billboard * vec3(offsets.x, offsets.y * (1.0 - sink), offsets.z);
	gl_Position = to_clip * vec4(at, 1.0);

	float behind = max(depth - air.x, 0.0);
	paint = vec3(texel * texel_size, behind / (behind + air.y));
#ifdef FANCY
	// A billboard casts its shadow facing the sun, so it looks up its own from well in front of that.
	bool is_billboard = offsets.x != 0.0 || offsets.y != 0.0;
	place = vec4(at, 1.0 - sunk);
	shadow = vec4((to_shadow * vec4(is_billboard ? at + to_sun * 0.45 : at, 1.0)).xyz * 0.5 + 0.5, is_billboard);
#endif
#ifdef FADE
	fade_room = vec2(fade_limits.x - dot(to_depth, at), offsets.w > 0.0 ? at.z - fade_limits.y : min(at.z - fade_limits.y, 0.0));
#endif
}
