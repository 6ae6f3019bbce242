// Makes bright things glow. It has no vertex shader, so it is drawn by a sprite batch.
#pragma technique Blur
#pragma technique Combine

uniform sampler2D Sprite; // the first sampler is the texture that the batch is drawing
uniform sampler2D Glow;
uniform vec2 Step;        // between the blur's samples
uniform float Strength = 2.2;

in vec2 TextureCoordinate;
out vec4 pixel;

vec3 pair(float distance) {
    return texture(Sprite, TextureCoordinate + Step * distance).rgb + texture(Sprite, TextureCoordinate - Step * distance).rgb;
}

void main() {
    vec3 color = texture(Sprite, TextureCoordinate).rgb;
#ifdef TECHNIQUE_Blur
    color = color * 0.16 + pair(1.45) * 0.25 + pair(3.4) * 0.125 + pair(5.3) * 0.045;
#else
    vec3 glow = texture(Glow, TextureCoordinate).rgb;
    vec2 from_centre = TextureCoordinate - 0.5;
    color = (color + glow * Strength) * (1.0 - dot(from_centre, from_centre));
#endif
    pixel = vec4(color, 1.0);
}
