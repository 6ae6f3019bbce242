// Works a particle out from the record of its birth, and draws it as a square, or as a ribbon along its recent path.

#ifdef VERTEX_SHADER
uniform mat4 ViewProjection;
uniform vec3 Right, Up; // the screen's axes, in the world
uniform vec4 Eye;       // a point, or with w = 0 the direction to an orthographic camera
uniform float Clock;

uniform vec3 Gravity;
uniform float Drag, Trail, Segments, NearFade, Opacity;
uniform bool FacesDirection;
uniform vec3 Sheet; // columns, rows, and frames in a life
uniform vec4 Colors[8], Alphas[8], Growths[8];

in vec2 Position;           // -1 or 1 across, and the number of the edge from the top
in vec4 Position1;          // where and when it was born
in vec4 Tangent;            // its first velocity, and its life
in vec4 TextureCoordinate;  // size, rotation, spin and tile
in vec4 Normal;
in vec4 Color;

out vec4 tint;
out vec2 uv;

vec3 curve(vec4 keys[8], float progress) {
    vec3 value = keys[0].xyz;
    for (int i = 1; i < 8; i++) {
        float along = (progress - keys[i - 1].w) / max(keys[i].w - keys[i - 1].w, 1e-6);
        value = mix(value, keys[i].xyz, clamp(along, 0.0, 1.0));
    }
    return value;
}

vec3 path(float age, out vec3 velocity) {
    float x = Drag * age, left = exp(-x);
    float fall = x < 0.1 ? 0.5 - x * (1.0 / 6.0 - x / 24.0) : (x - 1.0 + left) / (x * x);
    float coast = age * (1.0 - x * fall);
    velocity = Tangent.xyz * left + Gravity * coast;
    return Position1.xyz + Tangent.xyz * coast + Gravity * (age * age * fall);
}

vec3 unit_or(vec3 vector, vec3 otherwise) {
    float squared = dot(vector, vector);
    return squared > 1e-12 ? vector * inversesqrt(squared) : otherwise;
}

void main() {
    float age = Clock - Position1.w, progress = clamp(age / Tangent.w, 0.0, 1.0);
    bool is_alive = age >= 0.0 && age < Tangent.w;
    age = progress * Tangent.w;
    float down = Position.y / Segments, radius = 0.5 * TextureCoordinate.x * curve(Growths, progress).x;
    float alpha = curve(Alphas, progress).x;
    vec3 velocity, place = path(age, velocity);
    if (NearFade > 0.0 && Eye.w > 0.0)
        alpha *= clamp(2.0 * distance(place, Eye.xyz) / max(radius * NearFade, 1e-6) - 2.0, 0.0, 1.0);

    if (Trail > 0.0) {
        place = path(age - min(Trail, age) * down, velocity);
        place += unit_or(cross(velocity, Eye.xyz - place * Eye.w), Right) * (Position.x * radius);
    } else {
        vec3 right = Right, up = Up;
        if (FacesDirection) {
            right = unit_or(cross(vec3(0.0, 1.0, 0.0), Normal.xyz), vec3(1.0, 0.0, 0.0));
            up = cross(Normal.xyz, right);
        }
        float angle = TextureCoordinate.y + TextureCoordinate.z * age, cosine = cos(angle), sine = sin(angle);
        vec2 corner = vec2(Position.x, 1.0 - 2.0 * down) * radius;
        place += right * (corner.x * cosine + corner.y * sine) + up * (corner.y * cosine - corner.x * sine);
    }
    gl_Position = is_alive && alpha > 0.0 ? ViewProjection * vec4(place, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);

    float tile = TextureCoordinate.w + min(floor(progress * Sheet.z), Sheet.z - 1.0);
    float row = floor((tile + 0.5) / Sheet.x);
    uv = vec2(tile - row * Sheet.x + 0.5 + 0.5 * Position.x, row + down) / Sheet.xy;
    tint = vec4(curve(Colors, progress), Opacity) * Color * alpha;
}
#endif

#ifdef PIXEL_SHADER
uniform sampler2D Picture;

in vec4 tint;
in vec2 uv;

out vec4 pixel;

void main() {
    pixel = texture(Picture, uv) * tint;
}
#endif
