// Scenery and figures. All lighting is done for each vertex, which keeps a software renderer fast.
// A texture's alpha falls from 1 to a half where it glows.

#ifdef VERTEX_SHADER
uniform mat4 World;
uniform mat4 ViewProjection;
uniform vec3 Eye;
uniform float FogDensity;
uniform vec4 FlashPlaces[3]; // position, and 1 / range squared
uniform vec3 FlashColors[3];

// Scenery has its light baked into its vertices. A figure is lit by the probe at its place.
uniform float IsFigure;
uniform vec3 ProbeLight;
uniform vec3 ProbeDirection;
uniform float Power; // of its glowing parts

in vec3 Position;
in vec3 Normal;
in vec2 TextureCoordinate;
in vec4 Color;  // tint; its alpha is 0 on a face that glows
in vec4 Color1; // half the baked light
in vec4 Color2; // where most of it comes from

out vec4 Light; // and how clear the air is
out vec2 Texel;

void main() {
    vec4 place = World * vec4(Position, 1.0);
    gl_Position = ViewProjection * place;
    vec3 normal = normalize(mat3(World) * Normal);
    float range = distance(place.xyz, Eye);
    vec3 sight = (place.xyz - Eye) / range;

    vec3 source = mix(Color2.xyz * 2.0 - 1.0, ProbeDirection, IsFigure);
    float grazing = 1.0 - abs(dot(normal, sight));
    vec3 figure = ProbeLight * (0.8 + 0.25 * normal.y + 0.45 * dot(normal, source) + 0.3 * grazing * grazing);
    vec3 light = mix(Color1.rgb * 2.0, figure, IsFigure);

    float strength = length(source) + 0.001;
    float shine = max(dot(reflect(sight, normal), source) / strength, 0.0);
    shine *= shine;
    shine *= shine;
    shine *= shine;
    light *= 1.0 + shine * shine * strength * 1.1;

    for (int i = 0; i < 3; i++) {
        vec3 toward = FlashPlaces[i].xyz - place.xyz;
        float squared = dot(toward, toward) + 0.001;
        float reach = max(1.0 - squared * FlashPlaces[i].w, 0.0);
        light += FlashColors[i] * (reach * reach * max(dot(normal, toward) * inversesqrt(squared) * 0.7 + 0.3, 0.0));
    }

    float clearness = exp(-range * FogDensity);
    Light = vec4(Color.rgb * mix(vec3(Power * 1.45), light * clearness, Color.a), clearness);
    Texel = TextureCoordinate;
}
#endif

#ifdef PIXEL_SHADER
uniform sampler2D Surface;
uniform vec3 FogColor;
uniform vec3 Highlight; // added to a figure that is hit

in vec4 Light;
in vec2 Texel;

out vec4 Pixel;

void main() {
    vec4 texel = texture(Surface, Texel);
    Pixel = vec4(texel.rgb * mix(vec3(1.0), Light.rgb, texel.a * 2.0 - 1.0) + mix(FogColor, Highlight, Light.a), 1.0);
}
#endif
