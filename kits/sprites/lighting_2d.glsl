// For each light, Shadow adds up in alpha how much of it each edge hides, and Light then adds what is left to the
// colour. Apply puts the sum on the scene. Positions are in the viewport's pixels.
#pragma technique Shadow
#pragma technique Light
#pragma technique Apply

uniform vec2 Size;     // of the viewport
uniform vec4 Source;   // the light's position, its radius, and the radius of what shines
uniform vec3 Tint;     // half of the light, so that the sum can be twice white
uniform vec4 Cone;     // its direction, and the cosines at which it has faded out and at which it starts to
uniform float Height;  // 0 if there are no normals
uniform sampler2D Map; // the normals, or for Apply the sum

#ifdef VERTEX_SHADER
in vec2 Position;
in vec4 TextureCoordinate;
out vec2 point;
flat out vec4 edge;

void main() {
    point = Position;
    edge = TextureCoordinate;
    gl_Position = vec4((Position / Size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
#endif

#ifdef PIXEL_SHADER
in vec2 point;
flat in vec4 edge;
out vec4 pixel;

#if defined(TECHNIQUE_Shadow)
// Moves a point, which is along and across the line of sight, up the edge until it is between the pixel and the light.
vec2 clip(vec2 end, vec2 other, float reach) {
    float along = clamp(end.x, 0.001, reach);
    return along == end.x ? end : vec2(along, mix(end.y, other.y, (along - end.x) / (other.x - end.x)));
}

// How much of the light lies to one side of a point, as the pixel sees it.
float share(vec2 end, float reach) {
    return smoothstep(-1.0, 1.0, end.y / end.x * reach / Source.w);
}

void main() {
    vec2 here = gl_FragCoord.xy;
    float reach = max(distance(Source.xy, here), 0.01);
    vec2 along = (Source.xy - here) / reach;
    mat2 turn = mat2(along.x, -along.y, along.y, along.x);
    vec2 a = turn * (edge.xy - here), b = turn * (edge.zw - here);
    bool is_between = max(a.x, b.x) > 0.001 && min(a.x, b.x) < reach;
    // An edge hides the light only from its outer side, so the edges of a shape never count twice.
    float hidden = is_between ? share(clip(b, a, reach), reach) - share(clip(a, b, reach), reach) : 0.0;
    pixel = vec4(0.0, 0.0, 0.0, max(-hidden, 0.0));
}
#elif defined(TECHNIQUE_Light)
void main() {
    vec2 offset = gl_FragCoord.xy - Source.xy;
    float far = length(offset), fade = max(1.0 - far * far / (Source.z * Source.z), 0.0);
    float light = fade * fade * smoothstep(Cone.z, Cone.w, dot(offset, Cone.xy) / max(far, 0.01));
    if (Height > 0.0) {
        vec4 stored = texture(Map, gl_FragCoord.xy / Size);
        vec3 normal = normalize(stored.rgb / max(stored.a, 0.001) * 2.0 - 1.0);
        light *= mix(1.0, max(dot(normal, normalize(vec3(-offset.x, offset.y, Height))), 0.0), stored.a);
    }
    pixel = vec4(Tint * light, 0.0);
}
#else
void main() {
    ivec2 size = textureSize(Map, 0);
    pixel = texelFetch(Map, min(ivec2((point + 0.25) / Size * vec2(size)), size - 1), 0);
}
#endif
#endif
