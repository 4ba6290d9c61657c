#version 330 core
// Rectangles of the game's 2D screen, one for each instance. In: pixels from the top left.

layout(location = 0) in vec4 rect; // x, y, width, height.

uniform vec2 screen_size;

noperspective out vec2 pixel;

void main()
{
	pixel = rect.xy + rect.zw * vec2(gl_VertexID & 1, gl_VertexID >> 1);
	gl_Position = vec4(pixel / screen_size * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
}
