#version 330 core
// One triangle over the whole picture, at the far plane. It has no inputs. Out: the pixel's ray (camera/camera.h).

uniform mat3 origin_by_place, step_by_place; // From (x, y, 1) in clip space. The origin is in tiles above the sea.

noperspective out vec3 origin;
noperspective out vec3 ray_step;

void main()
{
	vec3 place = vec3(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 1.0);
	origin = origin_by_place * place;
	ray_step = step_by_place * place;
	gl_Position = vec4(place, 1.0);
}
