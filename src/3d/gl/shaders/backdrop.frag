#version 330 core
// The sky, and the sea around the map. Opaque. Variant: FANCY lets the sea catch the sky.

uniform sampler2D atlas;
uniform vec3 haze_colour, zenith_colour;
uniform float half_sky;
uniform vec4 air;
uniform vec4 sea;       // Its cell's anchor in atlas coordinates, and the size of a pixel of art there.
uniform vec3 sea_scale; // Pixels of art to a pixel at depth 0, their growth with depth, and the sea's shade.

noperspective in vec3 origin;
noperspective in vec3 ray_step;
out vec4 colour;

void main()
{
	float rise = ray_step.z * inversesqrt(dot(ray_step, ray_step));
	if (rise >= 0.0) {
		colour = vec4(mix(haze_colour, zenith_colour, rise / (rise + half_sky)), 1.0);
		return;
	}
	float depth = -origin.z / ray_step.z;
	vec2 units = fract(origin.xy + ray_step.xy * depth) * 16.0;
	float level = log2(max((sea_scale.x + sea_scale.y * depth) * inversesqrt(-2.0 * rise), 1.0));
	vec3 water = textureLod(atlas, sea.xy + vec2(2.0 * (units.y - units.x), units.x + units.y) * sea.zw, level).rgb * sea_scale.z;
#ifdef FANCY
	float grazing = pow(1.0 + rise, 4.0);
	water = mix(water, mix(zenith_colour, haze_colour, grazing), 0.06 + 0.55 * grazing);
#endif
	float behind = max(depth - air.x, 0.0);
	colour = vec4(mix(water, haze_colour, behind / (behind + air.y)), 1.0);
}
