// Cases for planes, rays, bounding volumes, rectangles and viewports.
#include "case.h"

typedef MxBoundingFrustum XnaFrustum;
typedef MxViewport XnaViewport;

typedef struct XnaPoints {
    const MxVec3 *points;
    int count;
} XnaPoints;

#define write_Enum write_unsigned

#define RAY_OP(name, call, A, B) ON(name, READ2(A, B); float distance; write_hit(c, call(a1, a2, &distance), &distance))

static void write_hit(Case *c, bool is_hit, const float *distance) {
    write_word(c, is_hit ? mx_format_float(*distance).string : "none");
}

static XnaFrustum read_Frustum(Case *c) {
    return mx_bounding_frustum(read_Matrix(c));
}

static XnaViewport read_Viewport(Case *c) {
    READ2(Rectangle, Vector2);
    return (MxViewport){a1.x, a1.y, a1.width, a1.height, a2.x, a2.y};
}

static XnaPoints read_Points(Case *c) {
    static MxVec3 points[MAX_LIST_LENGTH];
    int count = (int)read_unsigned(c, MAX_LIST_LENGTH);
    read_floats(c, points, (size_t)count * sizeof *points);
    if (count == 0 && !c->has_failed) c->has_failed = !mx_error_set("there are no points");
    return (XnaPoints){points, mx_max_int(count, 1)};
}

static MxBoundingBox box_around(XnaPoints list) {
    return mx_bounding_box_create_from_points(list.points, list.count);
}

static MxBoundingSphere sphere_around(XnaPoints list) {
    return mx_bounding_sphere_create_from_points(list.points, list.count);
}

static void box_corners(Case *c) {
    MxVec3 corners[MX_BOUNDING_BOX_CORNER_COUNT];
    mx_bounding_box_get_corners(read_Box(c), corners);
    write_floats(c, corners, sizeof corners);
}

static void frustum_corners(Case *c) {
    MxVec3 corners[MX_BOUNDING_FRUSTUM_CORNER_COUNT];
    mx_bounding_frustum_get_corners(read_Frustum(c), corners);
    write_floats(c, corners, sizeof corners);
}

static bool run_plane(Case *c) {
    OP3("Plane.ctor(Vector3,Vector3,Vector3)", Plane, mx_plane_from_points, Vector3, Vector3, Vector3);
    OP2("Plane.Dot(Vector4)", Float, mx_plane_dot, Plane, Vector4);
    OP2("Plane.DotCoordinate(Vector3)", Float, mx_plane_dot_coordinate, Plane, Vector3);
    OP2("Plane.DotNormal(Vector3)", Float, mx_plane_dot_normal, Plane, Vector3);
    OP1("Plane.Normalize(Plane)", Plane, mx_plane_normalize, Plane);
    OP2("Plane.Transform(Plane,Matrix)", Plane, mx_plane_transform, Plane, Matrix);
    OP2("Plane.Transform(Plane,Quaternion)", Plane, mx_plane_transform_quat, Plane, Quaternion);
    OP2("Plane.Intersects(BoundingBox)", Enum, mx_plane_intersects_box, Plane, Box);
    OP2("Plane.Intersects(BoundingSphere)", Enum, mx_plane_intersects_sphere, Plane, Sphere);
    OP2("Plane.Intersects(BoundingFrustum)", Enum, mx_plane_intersects_frustum, Plane, Frustum);
    return false;
}

static bool run_ray(Case *c) {
    RAY_OP("Ray.Intersects(BoundingBox)", mx_ray_intersects_box, Ray, Box);
    RAY_OP("Ray.Intersects(BoundingSphere)", mx_ray_intersects_sphere, Ray, Sphere);
    RAY_OP("Ray.Intersects(Plane)", mx_ray_intersects_plane, Ray, Plane);
    RAY_OP("Ray.Intersects(BoundingFrustum)", mx_ray_intersects_frustum, Ray, Frustum);
    return false;
}

static bool run_bounding_box(Case *c) {
    OP2("BoundingBox.Contains(BoundingBox)", Enum, mx_bounding_box_contains_box, Box, Box);
    OP2("BoundingBox.Intersects(BoundingBox)", Int, mx_bounding_box_intersects_box, Box, Box);
    OP2("BoundingBox.Contains(BoundingSphere)", Enum, mx_bounding_box_contains_sphere, Box, Sphere);
    OP2("BoundingBox.Intersects(BoundingSphere)", Int, mx_bounding_box_intersects_sphere, Box, Sphere);
    OP2("BoundingBox.Contains(BoundingFrustum)", Enum, mx_bounding_box_contains_frustum, Box, Frustum);
    OP2("BoundingBox.Intersects(BoundingFrustum)", Int, mx_bounding_box_intersects_frustum, Box, Frustum);
    OP2("BoundingBox.Contains(Vector3)", Enum, mx_bounding_box_contains_point, Box, Vector3);
    OP2("BoundingBox.Intersects(Plane)", Enum, mx_bounding_box_intersects_plane, Box, Plane);
    RAY_OP("BoundingBox.Intersects(Ray)", mx_bounding_box_intersects_ray, Box, Ray);
    ON("BoundingBox.GetCorners()", box_corners(c));
    OP1("BoundingBox.CreateFromPoints(Vector3[])", Box, box_around, Points);
    OP1("BoundingBox.CreateFromSphere(BoundingSphere)", Box, mx_bounding_box_create_from_sphere, Sphere);
    OP2("BoundingBox.CreateMerged(BoundingBox,BoundingBox)", Box, mx_bounding_box_create_merged, Box, Box);
    return false;
}

static bool run_bounding_sphere(Case *c) {
    OP2("BoundingSphere.Contains(BoundingBox)", Enum, mx_bounding_sphere_contains_box, Sphere, Box);
    OP2("BoundingSphere.Intersects(BoundingBox)", Int, mx_bounding_sphere_intersects_box, Sphere, Box);
    OP2("BoundingSphere.Contains(BoundingSphere)", Enum, mx_bounding_sphere_contains_sphere, Sphere, Sphere);
    OP2("BoundingSphere.Intersects(BoundingSphere)", Int, mx_bounding_sphere_intersects_sphere, Sphere, Sphere);
    OP2("BoundingSphere.Contains(BoundingFrustum)", Enum, mx_bounding_sphere_contains_frustum, Sphere, Frustum);
    OP2("BoundingSphere.Intersects(BoundingFrustum)", Int, mx_bounding_sphere_intersects_frustum, Sphere, Frustum);
    OP2("BoundingSphere.Contains(Vector3)", Enum, mx_bounding_sphere_contains_point, Sphere, Vector3);
    OP2("BoundingSphere.Intersects(Plane)", Enum, mx_bounding_sphere_intersects_plane, Sphere, Plane);
    RAY_OP("BoundingSphere.Intersects(Ray)", mx_bounding_sphere_intersects_ray, Sphere, Ray);
    OP1("BoundingSphere.CreateFromBoundingBox(BoundingBox)", Sphere, mx_bounding_sphere_create_from_bounding_box, Box);
    OP2("BoundingSphere.CreateMerged(BoundingSphere,BoundingSphere)", Sphere, mx_bounding_sphere_create_merged, Sphere,
        Sphere);
    OP2("BoundingSphere.Transform(Matrix)", Sphere, mx_bounding_sphere_transform, Sphere, Matrix);
    OP1("BoundingSphere.CreateFromPoints(Vector3[])", Sphere, sphere_around, Points);
    OP1("BoundingSphere.CreateFromFrustum(BoundingFrustum)", Sphere, mx_bounding_sphere_create_from_frustum, Frustum);
    return false;
}

static bool run_bounding_frustum(Case *c) {
    OP2("BoundingFrustum.Contains(BoundingBox)", Enum, mx_bounding_frustum_contains_box, Frustum, Box);
    OP2("BoundingFrustum.Intersects(BoundingBox)", Int, mx_bounding_frustum_intersects_box, Frustum, Box);
    OP2("BoundingFrustum.Contains(BoundingSphere)", Enum, mx_bounding_frustum_contains_sphere, Frustum, Sphere);
    OP2("BoundingFrustum.Intersects(BoundingSphere)", Int, mx_bounding_frustum_intersects_sphere, Frustum, Sphere);
    OP2("BoundingFrustum.Contains(BoundingFrustum)", Enum, mx_bounding_frustum_contains_frustum, Frustum, Frustum);
    OP2("BoundingFrustum.Intersects(BoundingFrustum)", Int, mx_bounding_frustum_intersects_frustum, Frustum, Frustum);
    OP2("BoundingFrustum.Contains(Vector3)", Enum, mx_bounding_frustum_contains_point, Frustum, Vector3);
    OP2("BoundingFrustum.Intersects(Plane)", Enum, mx_bounding_frustum_intersects_plane, Frustum, Plane);
    ON("BoundingFrustum.GetCorners()", frustum_corners(c));
    OP1("BoundingFrustum.Near()", Plane, mx_bounding_frustum_near, Frustum);
    OP1("BoundingFrustum.Far()", Plane, mx_bounding_frustum_far, Frustum);
    OP1("BoundingFrustum.Left()", Plane, mx_bounding_frustum_left, Frustum);
    OP1("BoundingFrustum.Right()", Plane, mx_bounding_frustum_right, Frustum);
    OP1("BoundingFrustum.Top()", Plane, mx_bounding_frustum_top, Frustum);
    OP1("BoundingFrustum.Bottom()", Plane, mx_bounding_frustum_bottom, Frustum);
    RAY_OP("BoundingFrustum.Intersects(Ray)", mx_bounding_frustum_intersects_ray, Frustum, Ray);
    return false;
}

static bool run_point(Case *c) {
    OP0("Point.Zero()", Point, MX_POINT_ZERO);
    return false;
}

static bool run_rect(Case *c) {
    OP0("Rectangle.Empty()", Rectangle, MX_RECT_EMPTY);
    OP1("Rectangle.Left()", Int, mx_rect_left, Rectangle);
    OP1("Rectangle.Right()", Int, mx_rect_right, Rectangle);
    OP1("Rectangle.Top()", Int, mx_rect_top, Rectangle);
    OP1("Rectangle.Bottom()", Int, mx_rect_bottom, Rectangle);
    OP1("Rectangle.Location()", Point, mx_rect_location, Rectangle);
    OP1("Rectangle.Center()", Point, mx_rect_center, Rectangle);
    OP1("Rectangle.IsEmpty()", Int, mx_rect_is_empty, Rectangle);
    OP3("Rectangle.Contains(int,int)", Int, mx_rect_contains, Rectangle, Int, Int);
    OP3("Rectangle.Offset(int,int)", Rectangle, mx_rect_offset, Rectangle, Int, Int);
    OP2("Rectangle.Contains(Point)", Int, mx_rect_contains_point, Rectangle, Point);
    OP2("Rectangle.Offset(Point)", Rectangle, mx_rect_offset_point, Rectangle, Point);
    OP3("Rectangle.Inflate(int,int)", Rectangle, mx_rect_inflate, Rectangle, Int, Int);
    OP2("Rectangle.Contains(Rectangle)", Int, mx_rect_contains_rect, Rectangle, Rectangle);
    OP2("Rectangle.Intersects(Rectangle)", Int, mx_rect_intersects, Rectangle, Rectangle);
    OP2("Rectangle.Intersect(Rectangle,Rectangle)", Rectangle, mx_rect_intersect, Rectangle, Rectangle);
    OP2("Rectangle.Union(Rectangle,Rectangle)", Rectangle, mx_rect_union, Rectangle, Rectangle);
    return false;
}

static bool run_viewport(Case *c) {
    OP5("Viewport.Project(Vector3,Matrix,Matrix,Matrix)", Vector3, mx_viewport_project, Viewport, Vector3, Matrix,
        Matrix, Matrix);
    OP5("Viewport.Unproject(Vector3,Matrix,Matrix,Matrix)", Vector3, mx_viewport_unproject, Viewport, Vector3, Matrix,
        Matrix, Matrix);
    OP1("Viewport.AspectRatio()", Float, mx_viewport_aspect_ratio, Viewport);
    OP1("Viewport.Bounds()", Rectangle, mx_viewport_bounds, Viewport);
    return false;
}

bool run_geometry(Case *c) {
    return run_plane(c) || run_ray(c) || run_bounding_box(c) || run_bounding_sphere(c) || run_bounding_frustum(c) ||
           run_point(c) || run_rect(c) || run_viewport(c);
}
