// Billboards, text and other unlit triangles, which are premultiplied.
uniform sampler2D Picture;
uniform mat4 Placing;

#ifdef VERTEX_SHADER
in vec3 Position;
in vec4 Color;
in vec2 TextureCoordinate;
out vec4 Tint;
out vec3 At;   // and how clear the air is
out vec3 Haze; // a software renderer interpolates a value more cheaply than it reads a uniform

void main() {
    vec4 place = Placing * vec4(Position, 1.0);
    gl_Position = CameraMatrix * place;
    Tint = Color;
    At = vec3(TextureCoordinate, clearness(dot(DepthPlane, place)));
    Haze = FogShown.rgb;
}
#endif

#ifdef PIXEL_SHADER
in vec4 Tint;
in vec3 At;
in vec3 Haze;
out vec4 Pixel;

void main() {
    vec4 color = texture(Picture, At.xy) * Tint;
#if HDR
    // Colour beyond the alpha is light that is added. It is decoded at full strength, so that it fades evenly.
    float cover = max(max(color.a, color.r), max(max(color.g, color.b), 0.002));
    vec3 light = to_linear(color.rgb / cover) * (cover * mix(cover, 1.0, color.a / cover)) / SunColor.w;
    Pixel = vec4(mix(FogColor.rgb * color.a, light, At.z), color.a);
#else
    Pixel = vec4(mix(Haze * color.a, color.rgb, At.z), color.a);
#endif
}
#endif
