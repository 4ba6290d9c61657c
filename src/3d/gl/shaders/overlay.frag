#version 330 core
// The game's 2D screen, with premultiplied alpha. A pixel with a palette index holds only a brightness.

uniform sampler2D colours, indices;
uniform sampler1D palette;
uniform bool has_indices;

noperspective in vec2 pixel;
out vec4 colour;

void main()
{
	colour = texelFetch(colours, ivec2(pixel), 0);
	int index = has_indices ? int(texelFetch(indices, ivec2(pixel), 0).r * 255.0 + 0.5) : 0;
	if (index == 0) return;
	// As r3d_colour_brighten.
	float brightness = max(colour.r, max(colour.g, colour.b));
	vec3 bright = texelFetch(palette, index, 0).rgb * (brightness > 0.0 ? brightness * 2.0 : 1.0);
	float overflow = dot(max(bright - 1.0, 0.0), vec3(0.5));
	colour.rgb = min(bright + overflow * max(1.0 - bright, 0.0), 1.0);
}
