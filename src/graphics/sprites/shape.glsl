// Round shapes, from their records (see shape_record.c). The vertex stage covers a shape with a quad, and the
// pixel stage discards what is outside it. It goes before sprite.glsl, which calls it.
//
// A pixel's place comes from gl_FragCoord, not from the quad's corners, which the rasteriser rounds. So all the quads of
// one centre agree exactly about each pixel, and slices meet with no gap and no overlap.

#ifdef MX_SHAPES
uniform vec4 mx_shapes[3]; // ShapeUniform, in shape_record.c

#ifdef VERTEX_SHADER
#define MX_BETWEEN_STAGES flat out
#else
#define MX_BETWEEN_STAGES flat in
#endif
MX_BETWEEN_STAGES vec4 mx_middle;  // the centre in the target's pixels; half of the straight part of the sides
MX_BETWEEN_STAGES vec4 mx_limits;  // of the outer and inner edge, as `reach` below; the scale of y; ends to be within
MX_BETWEEN_STAGES vec4 mx_ends;    // the normals of an arc's start and end
MX_BETWEEN_STAGES vec4 mx_shading; // the change of colour with distance from the centre

#ifdef VERTEX_SHADER
const float FAR = 1e30;

vec4 unpack_color(int packed_color) {
    return vec4((ivec4(packed_color) >> ivec4(0, 8, 16, 24)) & 255) / 255.0;
}

// A box round an arc, along the line that halves it; or a wedge, if that is smaller.
vec2 arc_corner(vec2 corner, float start, float sweep, float radius, float inner) {
    float half_sweep = 0.5 * sweep, c = cos(half_sweep), s = sin(half_sweep);
    float margin = mx_shapes[2].x + radius / 512.0; // some GPUs' sines are rough
    float along = corner.x > 0.0 ? radius + margin : c * (c > 0.0 ? inner : radius) - margin;
    bool is_wedge = c * (2.0 * radius - inner) > radius;
    float across = corner.y * (margin + (is_wedge ? max(along, 0.0) * s / c + margin : c > 0.0 ? radius * s : radius));
    vec2 middle = vec2(cos(start + half_sweep), sin(start + half_sweep));
    return along * middle + across * vec2(-middle.y, middle.x);
}

// `place` is the centre and the radii; `angles` the start, the end and the sweep.
vec2 round_corner(vec4 place, vec3 angles, float inner, bool is_arc, ivec2 corner) {
    vec2 edges = max(vec2(place.z, inner) - mx_shapes[2].y, 0.0), outward = vec2(2 * corner - 1);
    mx_limits = vec4(edges * edges, place.z / place.w, 0.0);
    if (!is_arc) return place.xy + outward * (place.zw + mx_shapes[2].x);
    mx_limits.w = angles.z > 3.14159265 ? 1.0 : 2.0;
    mx_ends = vec4(-sin(angles.xy), cos(angles.xy)).xzyw;
    return place.xy + arc_corner(outward, angles.x, angles.z, place.z, inner);
}

// `sizes` are the corners' radius, the radius inside them (below zero if they are sharp there), and a side's width.
// The sides are numbered clockwise from the top, and are mitred.
vec2 rectangle_corner(vec4 rectangle, vec3 sizes, bool is_side, int side, ivec2 corner) {
    mx_limits = vec4(sizes.x * sizes.x, sizes.y > 0.0 ? sizes.y * sizes.y : sizes.y, 1.0, 0.0);
    if (!is_side) return rectangle.xy + vec2(corner) * rectangle.zw;
    int turn = side + corner.x;
    vec2 far = vec2((ivec2(turn + 1, turn) >> 1) & 1);
    return rectangle.xy + far * rectangle.zw + (1.0 - 2.0 * far) * (float(corner.y) * sizes.z);
}

// Gives any record's outputs to the pixel stage, and if it is a shape's, its corner's position and colour.
void mx_place_shape(vec4 place, vec4 turn, ivec4 look, ivec2 corner, mat4 to_clip, inout vec4 color) {
    mx_middle = mx_ends = mx_shading = vec4(0.0);
    mx_limits = vec4(FAR, -FAR, 0.0, 0.0);
    if ((look.z & 128) == 0) return;
    int form = look.z >> 11;
    vec2 position, center = place.xy, straight = vec2(0.0);
    if (form >= 2) {
        center += 0.5 * place.zw;
        straight = 0.5 * place.zw - turn.x;
        position = rectangle_corner(place, turn.xyz, form >= 4, form, corner);
    } else {
        position = round_corner(place, turn.xyz, intBitsToFloat(look.x), form == 1, corner);
        vec4 middle_color = unpack_color(look.y);
        mx_shading = (unpack_color(look.w) - middle_color) / place.z;
        color = middle_color;
    }
    gl_Position = to_clip * vec4(position, turn.w, 1.0);
    mx_middle = vec4((to_clip * vec4(center, turn.w, 1.0)).xy * mx_shapes[1].xy + mx_shapes[1].zw, straight);
}
#endif

#ifdef PIXEL_SHADER
// Discards a pixel that is outside its shape; otherwise gives what to add to its colour.
vec4 mx_cut_shape() {
    vec2 from_center = gl_FragCoord.xy - mx_middle.xy;
    vec2 point = from_center.x * mx_shapes[0].xy + from_center.y * mx_shapes[0].zw;
    vec2 beyond = abs(vec2(point.x, point.y * mx_limits.z)) - mx_middle.zw, rounded = max(beyond, 0.0);
    // The square of the distance from the box between the corners' centres, or inside that, the depth below zero.
    float square = dot(rounded, rounded), reach = square + min(max(beyond.x, beyond.y), 0.0);
    // The straight parts of the outer edge are the quad's own.
    bool is_outside = reach >= mx_limits.x && min(beyond.x, beyond.y) >= 0.0;
    float ends = (dot(point, mx_ends.xy) >= 0.0 ? 1.0 : 0.0) + (dot(point, mx_ends.zw) >= 0.0 ? 0.0 : 1.0);
    if (is_outside || reach < mx_limits.y || ends < mx_limits.w) discard;
    return mx_shading * sqrt(square);
}
#endif
#endif
#line 1
