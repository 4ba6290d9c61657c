#version 330 core
// One look-up in the atlas, and haze. Alpha is straight.
// Variants: CUTOUT leaves holes; FADE thins what hides a place; FANCY adds filtering, shadows and the sky on water.

uniform sampler2D atlas;
uniform vec3 haze_colour;
out vec4 colour;

#ifdef FANCY
uniform vec2 texel_size;
uniform sampler2DShadow shadow_map;
uniform vec3 to_sun, zenith_colour;
uniform vec4 eye; // A place; with w = 0, a direction.
centroid in vec3 paint;
in vec4 place;
in vec4 shadow;

// Bilinear only across the one pixel where two texels meet: crisp close up, and trilinear once texels are small.
vec4 look_up()
{
	vec2 at = paint.xy / texel_size;
	vec2 seam = floor(at + 0.5);
	at = seam + clamp((at - seam) / clamp(fwidth(at), 1e-4, 1.0), -0.5, 0.5);
	return textureGrad(atlas, at * texel_size, dFdx(paint.xy), dFdy(paint.xy));
}

vec3 light(vec4 art)
{
	vec3 to_eye = normalize(eye.xyz - place.xyz * eye.w);
	vec3 normal = normalize(cross(dFdx(place.xyz), dFdy(place.xyz)));
	normal *= sign(dot(normal, to_eye));

	// Water is marked by an alpha one step under opaque.
	float water = art.a > 0.985 ? clamp((1.0 - art.a) * 255.0, 0.0, 1.0) * step(0.9, normal.z) : 0.0;
	float grazing = pow(1.0 - max(to_eye.z, 0.0), 4.0);
	vec3 lit = mix(art.rgb, mix(zenith_colour, haze_colour, grazing), water * (0.06 + 0.55 * grazing));

	vec2 spread = 0.6 / vec2(textureSize(shadow_map, 0));
	float sun = 0.0;
	for (int i = 0; i < 4; i++) sun += texture(shadow_map, shadow.xyz + vec3(spread * (vec2(i & 1, i >> 1) * 2.0 - 1.0), 0.0));
	vec2 from_middle = abs(shadow.xy * 2.0 - 1.0);
	float covered = 1.0 - smoothstep(0.85, 1.0, max(from_middle.x, from_middle.y));
	// The art has its dark sides painted in, so a face that is turned from the sun gets only a little more.
	float facing = shadow.w > 0.5 ? 1.0 : smoothstep(0.05, 0.25, dot(normal, to_sun));
	float shade = mix(0.3, 1.0 - sun / 4.0, facing) * covered * place.w;
	return lit * mix(vec3(1.04), vec3(0.6, 0.63, 0.72), shade);
}
#else
in vec3 paint;
#endif

#ifdef FADE
uniform vec4 fade_disc; // Centre, radius and tube, in window pixels.
in vec2 fade_room;
#endif

void main()
{
#ifdef FANCY
	vec4 art = look_up();
	art.rgb = light(art);
#else
	vec4 art = texture(atlas, paint.xy);
#endif
#if defined(CUTOUT) && defined(FANCY)
	// An edge one pixel wide, which becomes coverage.
	art.a = clamp((art.a - 0.5) / max(fwidth(art.a), 1e-3) + 0.5, 0.0, 1.0);
	if (art.a == 0.0) discard;
#elif defined(CUTOUT)
	if (art.a < 0.5) discard;
#endif
#ifdef FADE
	// A screen door, which needs no sorting.
	float inside = 1.0 - distance(gl_FragCoord.xy, fade_disc.xy) / max(fade_disc.z, fade_disc.w * gl_FragCoord.w);
	float door = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
	if (min(fade_room.x, fade_room.y) > 0.0 && door < min(inside * 4.0, 0.85)) discard;
#endif
	colour = vec4(mix(art.rgb, haze_colour, paint.z), art.a);
}
