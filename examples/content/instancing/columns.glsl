// Position and Normal come from the mesh; Position1 and Color from the instance.
uniform mat4 ViewProjection;

#ifdef VERTEX_SHADER
in vec3 Position, Normal;
in vec3 Position1;
in vec4 Color;
out vec3 shade;

void main() {
    float light = 0.45 + 0.6 * max(dot(Normal, normalize(vec3(0.5, 1.0, 0.15))), 0.0);
    shade = Color.rgb * light * (Position.y > 0.0 ? 1.0 : 0.1); // darker toward the foot
    gl_Position = ViewProjection * vec4(Position + Position1, 1.0);
}
#endif

#ifdef PIXEL_SHADER
in vec3 shade;
out vec4 pixel;

void main() {
    pixel = vec4(shade, 1.0);
}
#endif
