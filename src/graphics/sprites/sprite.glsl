// Expands each sprite's record (MxiSprite, in sprite.h) into four corners. The records are fetched by vertex number:
// instancing would serve too, but software renderers start their whole pipeline again for each instance.

#ifdef VERTEX_SHADER
uniform vec4 mx_sprites[12]; // MxiSpriteUniform, in sprite_shader.h

out vec4 Color;
out vec2 TextureCoordinate;
flat out vec4 SourceBounds;
flat out int mx_slot;

void main() {
    int first = ((gl_VertexID >> 2) + int(mx_sprites[4].z) * 4096 + int(mx_sprites[4].w)) * 3;
    vec4 place = uintBitsToFloat(mx_record(first));    // position, size
    vec4 turn = uintBitsToFloat(mx_record(first + 1)); // origin, rotation, depth
    ivec4 look = ivec4(mx_record(first + 2));          // three words of source and flags, colour
    ivec2 corner = ivec2(gl_VertexID, gl_VertexID >> 1) & 1;

    vec2 offset = vec2(corner) * place.zw - turn.xy;
    if (turn.z != 0.0) {
        float c = cos(turn.z), s = sin(turn.z);
        offset = vec2(offset.x * c - offset.y * s, offset.x * s + offset.y * c);
    }
    vec2 position = place.xy + offset;
    if ((look.z & 4) != 0) position = corner.y == 1 ? turn.xy : corner.x == 1 ? place.zw : place.xy; // a triangle
    if ((look.z & 64) != 0) { // with a colour for each corner, in place of the white texel's rectangle
        look.w = corner.y == 1 ? look.y : corner.x == 1 ? look.x : look.w;
        look.xy = ivec2(1, 0);
    }
    gl_Position = mat4(mx_sprites[0], mx_sprites[1], mx_sprites[2], mx_sprites[3]) * vec4(position, turn.w, 1.0);

#ifdef SEVERAL_TEXTURES
    mx_slot = (look.z >> 3) & 7;
    vec2 texture_size = mx_sprites[4 + mx_slot].xy;
#else
    vec2 texture_size = mx_sprites[4].xy;
#endif
    vec2 start = vec2(look.xy >> 11);
    vec2 size = vec2(look.z >> 11, (((look.y << 22) >> 22) << 11) | (look.x & 0x7FF));
    ivec2 flipped = corner ^ (ivec2(look.z, look.z >> 1) & 1);
    TextureCoordinate = (start + vec2(flipped) * size) / texture_size;
    SourceBounds = vec4(min(start, start + size) + 0.5, max(start, start + size) - 0.5) / texture_size.xyxy;
    Color = vec4((ivec4(look.w) >> ivec4(0, 8, 16, 24)) & 255) / 255.0;
#ifdef MX_SHAPES
    mx_place_shape(place, turn, look, corner, mat4(mx_sprites[0], mx_sprites[1], mx_sprites[2], mx_sprites[3]), Color);
#endif
}
#endif

#ifdef PIXEL_SHADER
uniform sampler2D mx_texture0, mx_texture1, mx_texture2, mx_texture3;
uniform sampler2D mx_texture4, mx_texture5, mx_texture6, mx_texture7;

in vec4 Color;
in vec2 TextureCoordinate;
flat in vec4 SourceBounds;
flat in int mx_slot;
out vec4 pixel;

// The slot is the same all over a sprite, so the branches leave the derivatives intact.
vec4 fetch(vec2 uv) {
#ifdef OVER_FOUR_TEXTURES
    if (mx_slot == 7) return texture(mx_texture7, uv);
    if (mx_slot == 6) return texture(mx_texture6, uv);
    if (mx_slot == 5) return texture(mx_texture5, uv);
    if (mx_slot == 4) return texture(mx_texture4, uv);
#endif
#ifdef OVER_TWO_TEXTURES
    if (mx_slot == 3) return texture(mx_texture3, uv);
    if (mx_slot == 2) return texture(mx_texture2, uv);
#endif
#ifdef SEVERAL_TEXTURES
    if (mx_slot == 1) return texture(mx_texture1, uv);
#endif
    return texture(mx_texture0, uv);
}

void main() {
#if defined(MX_SHAPES) && !defined(SEVERAL_TEXTURES)
    pixel = Color;
#elif defined(CLAMP_TO_SOURCE)
    pixel = fetch(clamp(TextureCoordinate, SourceBounds.xy, SourceBounds.zw)) * Color;
#else
    pixel = fetch(TextureCoordinate) * Color;
#endif
#ifdef MX_SHAPES
    pixel += mx_cut_shape();
#endif
}
#endif
