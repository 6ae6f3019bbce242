// Sparks and the sky: a texture times a colour. Colours are premultiplied, so one with no alpha adds light.

#ifdef VERTEX_SHADER
uniform mat4 WorldViewProjection;

in vec3 Position;
in vec2 TextureCoordinate;
in vec4 Color;

out vec4 Tint;
out vec2 Texel;

void main() {
    gl_Position = WorldViewProjection * vec4(Position, 1.0);
    Tint = Color;
    Texel = TextureCoordinate;
}
#endif

#ifdef PIXEL_SHADER
uniform sampler2D Surface;

in vec4 Tint;
in vec2 Texel;

out vec4 Pixel;

void main() {
    Pixel = texture(Surface, Texel) * Tint;
}
#endif
