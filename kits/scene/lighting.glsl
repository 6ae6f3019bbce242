// The light that reaches a surface, and what the surface does with it.

vec3 sky_diffuse(vec3 n) {
    vec3 light = Harmonics[0].rgb + Harmonics[1].rgb * n.y + Harmonics[2].rgb * (3.0 * n.y * n.y - 1.0);
#if SKY_MAP
    light += Harmonics[3].rgb * n.x + Harmonics[4].rgb * n.z + Harmonics[5].rgb * (n.x * n.y) +
             Harmonics[6].rgb * (n.y * n.z) + Harmonics[7].rgb * (n.x * n.z) +
             Harmonics[8].rgb * (n.x * n.x - n.z * n.z);
#endif
    return max(light, 0.0);
}

// A lamp is four vectors: its place and 1 / range squared; its colour and its first shadow tile; its axis, and 1 if it
// is directional or else minus its radius squared; and its cone's scale and offset, whether it is a point, and a shadow
// texel's size at a distance of 1.
vec3 lamp_light(int lamp, vec3 position, out vec3 toward) {
    vec4 place = Lamps[4 * lamp], axis = Lamps[4 * lamp + 2], cone = Lamps[4 * lamp + 3];
    toward = mix(place.xyz - position, -axis.xyz, max(axis.w, 0.0));
    float squared = max(dot(toward, toward), 0.0001), reach = squared * place.w;
    toward *= inversesqrt(squared);
    float fade = clamp(1.0 - reach * reach, 0.0, 1.0);
    float inside = clamp(cone.y - dot(toward, axis.xyz) * cone.x, 0.0, 1.0);
    return Lamps[4 * lamp + 1].rgb * (fade * fade * inside * inside / max(squared - min(axis.w, 0.0), 0.01));
}

#ifdef PIXEL_SHADER
// Percentage-closer filtering, with more taps at each quality.
#if QUALITY >= 4
#define TAP(map, at, texel, x, y) textureLod(map, at + vec3(vec2(x, y) * texel, 0.0), 0.0)
#define SHADOW(map, at, texel) ((TAP(map, at, texel, -1.0, -1.0) + TAP(map, at, texel, 0.0, -1.0) + TAP(map, at, texel, 1.0, -1.0) + TAP(map, at, texel, -1.0, 0.0) + TAP(map, at, texel, 0.0, 0.0) + TAP(map, at, texel, 1.0, 0.0) + TAP(map, at, texel, -1.0, 1.0) + TAP(map, at, texel, 0.0, 1.0) + TAP(map, at, texel, 1.0, 1.0)) / 9.0)
#elif QUALITY == 3
#define TAP(map, at, texel, x, y) textureLod(map, at + vec3(vec2(x, y) * texel, 0.0), 0.0)
#define SHADOW(map, at, texel) ((TAP(map, at, texel, -0.5, -0.5) + TAP(map, at, texel, 0.5, -0.5) + TAP(map, at, texel, -0.5, 0.5) + TAP(map, at, texel, 0.5, 0.5)) / 4.0)
#else
#define SHADOW(map, at, texel) textureLod(map, at, 0.0)
#endif

// How many texels a point is moved out along its normal, so that a surface does not shade itself.
const float SHADOW_LIFT = QUALITY >= 3 ? 1.8 : 1.2;

float sun_visibility(vec3 position, vec3 normal, float depth) {
#if SUN_SHADOWS
    vec4 cascade = depth < Splits.x ? Cascades[0] : Cascades[1];
#if QUALITY >= 3
    cascade = depth < Splits.y ? cascade : depth < Splits.z ? Cascades[2] : Cascades[3];
#endif
    vec3 at = (SunMatrix * vec4(position + normal * (cascade.w * SHADOW_LIFT), 1.0)).xyz;
    at.xy = at.xy * vec2(cascade.x, -cascade.x * SunShadow.z) + cascade.yz;
    return mix(SHADOW(SunShadowMap, at, SunShadow.xy), 1.0, clamp((depth * SunShadow.w - 0.85) / 0.15, 0.0, 1.0));
#else
    return 1.0;
#endif
}

#if LAMP_SHADOWS
float lamp_visibility(int lamp, vec3 position, vec3 normal) {
    float tile = Lamps[4 * lamp + 1].w;
    if (tile < 0.0) return 1.0;
    vec4 cone = Lamps[4 * lamp + 3];
    vec3 place = Lamps[4 * lamp].xyz;
    position += normal * (distance(position, place) * cone.w * SHADOW_LIFT);
    vec3 away = position - place, size = abs(away);
    float face = size.x >= max(size.y, size.z) ? step(away.x, 0.0)
                 : size.y >= size.z            ? 2.0 + step(away.y, 0.0)
                                               : 4.0 + step(away.z, 0.0);
    vec4 clip = LampShadows[int(tile + face * cone.z)] * vec4(position, 1.0);
    vec3 at = clip.xyz / max(clip.w, 0.0001);
    return SHADOW(LampShadowMap, at, Clusters.w);
}
#endif

// The part of the light that leaves a white GGX surface after one bounce. At a roughness of 1 that is
// 1 - seen * ln(1 + 1 / seen), and this is a fit to it.
float first_bounce(float alpha, float seen) {
    return 1.0 - alpha * alpha * (3.0 - 2.0 * alpha) * seen / (seen + 0.43);
}

// glTF's BRDF: Lambert's diffuse, and GGX with Smith's height-correlated masking. It includes the cosine.
vec3 reflected(Surface s, vec3 sight, vec3 toward) {
    float facing = max(dot(s.normal, toward), 0.0);
#if SHADING == 1
    return s.color * (facing / PI);
#else
    vec3 halfway = normalize(sight + toward);
    float peak = max(dot(s.normal, halfway), 0.0);
#if SHADING == 2
    float bands = 0.55 * smoothstep(0.02, 0.06, facing) + 0.45 * smoothstep(0.48, 0.52, facing);
    float edge = 1.0 - 0.04 * s.roughness, spot = smoothstep(edge, edge + 0.004, peak) * (1.0 - s.roughness);
    float rim = 0.3 * smoothstep(0.34, 0.3, dot(s.normal, sight));
    return (s.color * (1.0 + rim) + spot) * (bands / PI);
#else
    float seen = max(dot(s.normal, sight), 0.0001), alpha = s.roughness * s.roughness, squared = alpha * alpha;
    float lobe = peak * peak * (squared - 1.0) + 1.0;
    float masking = facing * sqrt(squared + (1.0 - squared) * seen * seen) +
                    seen * sqrt(squared + (1.0 - squared) * facing * facing);
    float grazing = 1.0 - clamp(dot(sight, halfway), 0.0, 1.0), fifth = grazing * grazing * grazing * grazing * grazing;
    // Turquin's factor gives back the later bounces, without which rough metal is too dark.
    vec3 head_on = mix(vec3(0.04), s.color, s.metallic);
    vec3 fresnel = mix(head_on, vec3(1.0), fifth) * (1.0 + head_on * (1.0 / first_bounce(alpha, seen) - 1.0));
    vec3 diffuse = s.color * ((1.0 - s.metallic) * 0.96 * (1.0 - fifth));
    return (diffuse + fresnel * (0.5 * squared / max(lobe * lobe * masking, 1e-12))) * (facing / PI);
#endif
#endif
}

// `ambient` is the light on a white surface. Where it is baked the sky may be out of sight, so it is reflected too, but
// for the part with a direction, which makes a highlight.
vec3 indirect_light(Surface s, vec3 sight, vec3 ambient) {
#if SHADING == 0
    float alpha = s.roughness * s.roughness;
    vec3 ray = normalize(mix(reflect(-sight, s.normal), s.normal, alpha * alpha));
#if BAKED
    vec3 sky = ambient * max(1.0 - length(BakedFrom), 0.0);
#elif SKY_MAP
    vec3 sky = textureLod(SkyMap, vec3(ray.xy, -ray.z), s.roughness * Ground.w).rgb * Zenith.w;
#else
    // A fit to the gradient as GGX blurs it.
    vec3 sky = mix(gradient(ray.y, 1.5 * alpha) * Zenith.w, sky_diffuse(ray), clamp(1.3 * alpha - 0.08, 0.0, 1.0));
#endif
    // Karis's fit to the split sum, with Fdez-Aguera's term for light that bounces among the microfacets.
    vec4 r = s.roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    float seen = max(dot(s.normal, sight), 0.0), fit = min(r.x * r.x, exp2(-9.28 * seen)) * r.x + r.y;
    vec2 terms = (vec2(-1.04, 1.04) * fit + r.zw) * (first_bounce(alpha, seen) / (r.z + r.w));
    vec3 head_on = mix(vec3(0.04), s.color, s.metallic), once = head_on * terms.x + terms.y;
    vec3 mean = head_on + (1.0 - head_on) / 21.0;
    float lost = 1.0 - terms.x - terms.y;
    vec3 again = once * mean * lost / (1.0 - mean * lost);
    return sky * once + ambient * (again + s.color * (1.0 - s.metallic) * (1.0 - once - again));
#else
    return s.color * ambient;
#endif
}

#if LAMPS
// `screen` is the point's place from -1 to 1, and its depth.
vec3 lamps_light(Surface s, vec3 sight, vec3 screen, vec3 smooth_normal) {
    ivec2 tile = ivec2(clamp(screen.xy * 8.0 + 8.0, 0.0, 15.0));
    int slice = int(clamp(log2(max(screen.z, 1e-6)) * Clusters.x + Clusters.y, 0.0, 31.0));
    uvec4 left = LampMasks[tile.x] & LampMasks[16 + tile.y] & LampMasks[32 + slice];
    vec3 light = vec3(0.0);
    for (int guard = 0; guard < 128 && left != uvec4(0u); guard++) {
        int word = left.x != 0u ? 0 : left.y != 0u ? 1 : left.z != 0u ? 2 : 3;
        uvec4 chosen = uvec4(equal(ivec4(word), ivec4(0, 1, 2, 3))), words = left * chosen;
        uint bits = words.x | words.y | words.z | words.w, lowest = bits & (~bits + 1u);
        left ^= chosen * lowest;
        // GLSL ES 3.00 has no findLSB, but a power of two's exponent is its bit's number.
        int lamp = (32 * word + int(floatBitsToUint(float(lowest)) >> 23) - 127) & 127;
        vec3 toward;
        vec3 arriving = lamp_light(lamp, s.position, toward);
#if LAMP_SHADOWS
        arriving *= lamp_visibility(lamp, s.position, smooth_normal);
#endif
        light += arriving * reflected(s, sight, toward);
    }
    return light;
}
#endif
#endif
