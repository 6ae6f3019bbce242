// A frame is stored column after column, so each row of the texture is a column of the picture.
uniform sampler2D Indices;
uniform sampler2D Palette;
uniform float UsedPart; // of a row of the texture; the rest is padding

in vec2 TextureCoordinate;
out vec4 Result;

void main() {
    float index = texture(Indices, vec2(TextureCoordinate.y * UsedPart, TextureCoordinate.x)).a;
    Result = texelFetch(Palette, ivec2(index * 255.0 + 0.5, 0), 0);
}
