
// Follows every vertex shader, whose own main has been renamed, and turns Direct3D's clip space into OpenGL's.
#undef main
uniform vec2 mx_position_shift;

void main() {
    mx_vertex_main();
    gl_Position.xy += mx_position_shift * gl_Position.w;
    gl_Position.y = -gl_Position.y;                      // row 0 of every target is its top
    gl_Position.z = 2.0 * gl_Position.z - gl_Position.w; // depth was 0 to w
#ifdef MX_NEEDS_POINT_SIZE
    gl_PointSize = 1.0; // OpenGL ES has no default
#endif
}
