// Cases for MathHelper, the vectors, Quaternion and Matrix.
#include "case.h"

static MxVec4 turn_vec3(MxVec3 v, MxQuat q) {
    return mx_vec4_transform_quat(mx_vec4_from_vec3(v, 1), q);
}

static MxVec4 turn_vec2(MxVec2 v, MxQuat q) {
    return turn_vec3(mx_vec3_from_vec2(v, 0), q);
}

static void decompose(Case *c) {
    MxVec3 scale, translation;
    MxQuat rotation;
    write_Int(c, mx_matrix_decompose(read_Matrix(c), &scale, &rotation, &translation));
    write_Vector3(c, scale);
    write_Quaternion(c, rotation);
    write_Vector3(c, translation);
}

static void project_off_center(Case *c, MxMatrix (*create)(float, float, float, float, float, float)) {
    READ2(Vector4, Vector2);
    write_Matrix(c, create(a1.x, a1.y, a1.z, a1.w, a2.x, a2.y));
}

static const MxVec3 *read_optional(Case *c, MxVec3 *value) {
    if (read_none(c)) return NULL;
    *value = read_Vector3(c);
    return value;
}

static void billboard(Case *c, bool is_constrained) {
    READ3(Vector3, Vector3, Vector3);
    MxVec3 values[2];
    const MxVec3 *camera_forward = read_optional(c, &values[0]);
    write_Matrix(c, is_constrained ? mx_matrix_create_constrained_billboard(a1, a2, a3, camera_forward,
                                                                            read_optional(c, &values[1]))
                                   : mx_matrix_create_billboard(a1, a2, a3, camera_forward));
}

static bool run_math_helper(Case *c) {
    OP0("MathHelper.E()", Float, MX_MATH_HELPER_E);
    OP0("MathHelper.Log10E()", Float, MX_MATH_HELPER_LOG10_E);
    OP0("MathHelper.Log2E()", Float, MX_MATH_HELPER_LOG2_E);
    OP0("MathHelper.Pi()", Float, MX_MATH_HELPER_PI);
    OP0("MathHelper.PiOver2()", Float, MX_MATH_HELPER_PI_OVER_2);
    OP0("MathHelper.PiOver4()", Float, MX_MATH_HELPER_PI_OVER_4);
    OP0("MathHelper.TwoPi()", Float, MX_MATH_HELPER_TWO_PI);
    OP5("MathHelper.Barycentric(float,float,float,float,float)", Float, mx_math_helper_barycentric, Float, Float, Float,
        Float, Float);
    OP5("MathHelper.CatmullRom(float,float,float,float,float)", Float, mx_math_helper_catmull_rom, Float, Float, Float,
        Float, Float);
    OP5("MathHelper.Hermite(float,float,float,float,float)", Float, mx_math_helper_hermite, Float, Float, Float, Float,
        Float);
    OP3("MathHelper.Lerp(float,float,float)", Float, mx_math_helper_lerp, Float, Float, Float);
    OP3("MathHelper.SmoothStep(float,float,float)", Float, mx_math_helper_smooth_step, Float, Float, Float);
    OP3("MathHelper.Clamp(float,float,float)", Float, mx_math_helper_clamp, Float, Float, Float);
    OP2("MathHelper.Min(float,float)", Float, mx_math_helper_min, Float, Float);
    OP2("MathHelper.Max(float,float)", Float, mx_math_helper_max, Float, Float);
    OP2("MathHelper.Distance(float,float)", Float, mx_math_helper_distance, Float, Float);
    OP1("MathHelper.ToDegrees(float)", Float, mx_math_helper_to_degrees, Float);
    OP1("MathHelper.ToRadians(float)", Float, mx_math_helper_to_radians, Float);
    OP1("MathHelper.WrapAngle(float)", Float, mx_math_helper_wrap_angle, Float);
    return false;
}

static bool run_vec2(Case *c) {
    OP0("Vector2.Zero()", Vector2, MX_VEC2_ZERO);
    OP0("Vector2.One()", Vector2, MX_VEC2_ONE);
    OP0("Vector2.UnitX()", Vector2, MX_VEC2_UNIT_X);
    OP0("Vector2.UnitY()", Vector2, MX_VEC2_UNIT_Y);
    OP5("Vector2.Barycentric(Vector2,Vector2,Vector2,float,float)", Vector2, mx_vec2_barycentric, Vector2, Vector2,
        Vector2, Float, Float);
    OP5("Vector2.CatmullRom(Vector2,Vector2,Vector2,Vector2,float)", Vector2, mx_vec2_catmull_rom, Vector2, Vector2,
        Vector2, Vector2, Float);
    OP5("Vector2.Hermite(Vector2,Vector2,Vector2,Vector2,float)", Vector2, mx_vec2_hermite, Vector2, Vector2, Vector2,
        Vector2, Float);
    OP3("Vector2.Lerp(Vector2,Vector2,float)", Vector2, mx_vec2_lerp, Vector2, Vector2, Float);
    OP3("Vector2.SmoothStep(Vector2,Vector2,float)", Vector2, mx_vec2_smooth_step, Vector2, Vector2, Float);
    OP3("Vector2.Clamp(Vector2,Vector2,Vector2)", Vector2, mx_vec2_clamp, Vector2, Vector2, Vector2);
    OP2("Vector2.Min(Vector2,Vector2)", Vector2, mx_vec2_min, Vector2, Vector2);
    OP2("Vector2.Max(Vector2,Vector2)", Vector2, mx_vec2_max, Vector2, Vector2);
    OP2("Vector2.Distance(Vector2,Vector2)", Float, mx_vec2_distance, Vector2, Vector2);
    OP2("Vector2.Add(Vector2,Vector2)", Vector2, mx_vec2_add, Vector2, Vector2);
    OP2("Vector2.Subtract(Vector2,Vector2)", Vector2, mx_vec2_subtract, Vector2, Vector2);
    OP2("Vector2.Multiply(Vector2,Vector2)", Vector2, mx_vec2_multiply, Vector2, Vector2);
    OP2("Vector2.Dot(Vector2,Vector2)", Float, mx_vec2_dot, Vector2, Vector2);
    OP2("Vector2.DistanceSquared(Vector2,Vector2)", Float, mx_vec2_distance_squared, Vector2, Vector2);
    OP2("Vector2.Divide(Vector2,Vector2)", Vector2, mx_vec2_divide, Vector2, Vector2);
    OP2("Vector2.Divide(Vector2,float)", Vector2, mx_vec2_divide_scalar, Vector2, Float);
    OP2("Vector2.Multiply(Vector2,float)", Vector2, mx_vec2_scale, Vector2, Float);
    OP1("Vector2.Negate(Vector2)", Vector2, mx_vec2_negate, Vector2);
    OP1("Vector2.Normalize(Vector2)", Vector2, mx_vec2_normalize, Vector2);
    OP1("Vector2.Length()", Float, mx_vec2_length, Vector2);
    OP1("Vector2.LengthSquared()", Float, mx_vec2_length_squared, Vector2);
    OP2("Vector2.Reflect(Vector2,Vector2)", Vector2, mx_vec2_reflect, Vector2, Vector2);
    OP2("Vector2.TransformNormal(Vector2,Matrix)", Vector2, mx_vec2_transform_normal, Vector2, Matrix);
    OP2("Vector2.Transform(Vector2,Matrix)", Vector2, mx_vec2_transform, Vector2, Matrix);
    OP2("Vector2.Transform(Vector2,Quaternion)", Vector2, mx_vec2_transform_quat, Vector2, Quaternion);
    return false;
}

static bool run_vec3(Case *c) {
    OP0("Vector3.Zero()", Vector3, MX_VEC3_ZERO);
    OP0("Vector3.One()", Vector3, MX_VEC3_ONE);
    OP0("Vector3.UnitX()", Vector3, MX_VEC3_UNIT_X);
    OP0("Vector3.UnitY()", Vector3, MX_VEC3_UNIT_Y);
    OP0("Vector3.UnitZ()", Vector3, MX_VEC3_UNIT_Z);
    OP0("Vector3.Up()", Vector3, MX_VEC3_UP);
    OP0("Vector3.Down()", Vector3, MX_VEC3_DOWN);
    OP0("Vector3.Right()", Vector3, MX_VEC3_RIGHT);
    OP0("Vector3.Left()", Vector3, MX_VEC3_LEFT);
    OP0("Vector3.Forward()", Vector3, MX_VEC3_FORWARD);
    OP0("Vector3.Backward()", Vector3, MX_VEC3_BACKWARD);
    OP5("Vector3.Barycentric(Vector3,Vector3,Vector3,float,float)", Vector3, mx_vec3_barycentric, Vector3, Vector3,
        Vector3, Float, Float);
    OP5("Vector3.CatmullRom(Vector3,Vector3,Vector3,Vector3,float)", Vector3, mx_vec3_catmull_rom, Vector3, Vector3,
        Vector3, Vector3, Float);
    OP5("Vector3.Hermite(Vector3,Vector3,Vector3,Vector3,float)", Vector3, mx_vec3_hermite, Vector3, Vector3, Vector3,
        Vector3, Float);
    OP3("Vector3.Lerp(Vector3,Vector3,float)", Vector3, mx_vec3_lerp, Vector3, Vector3, Float);
    OP3("Vector3.SmoothStep(Vector3,Vector3,float)", Vector3, mx_vec3_smooth_step, Vector3, Vector3, Float);
    OP3("Vector3.Clamp(Vector3,Vector3,Vector3)", Vector3, mx_vec3_clamp, Vector3, Vector3, Vector3);
    OP2("Vector3.Min(Vector3,Vector3)", Vector3, mx_vec3_min, Vector3, Vector3);
    OP2("Vector3.Max(Vector3,Vector3)", Vector3, mx_vec3_max, Vector3, Vector3);
    OP2("Vector3.Distance(Vector3,Vector3)", Float, mx_vec3_distance, Vector3, Vector3);
    OP2("Vector3.Add(Vector3,Vector3)", Vector3, mx_vec3_add, Vector3, Vector3);
    OP2("Vector3.Subtract(Vector3,Vector3)", Vector3, mx_vec3_subtract, Vector3, Vector3);
    OP2("Vector3.Multiply(Vector3,Vector3)", Vector3, mx_vec3_multiply, Vector3, Vector3);
    OP2("Vector3.Dot(Vector3,Vector3)", Float, mx_vec3_dot, Vector3, Vector3);
    OP2("Vector3.DistanceSquared(Vector3,Vector3)", Float, mx_vec3_distance_squared, Vector3, Vector3);
    OP2("Vector3.Divide(Vector3,Vector3)", Vector3, mx_vec3_divide, Vector3, Vector3);
    OP2("Vector3.Divide(Vector3,float)", Vector3, mx_vec3_divide_scalar, Vector3, Float);
    OP2("Vector3.Multiply(Vector3,float)", Vector3, mx_vec3_scale, Vector3, Float);
    OP1("Vector3.Negate(Vector3)", Vector3, mx_vec3_negate, Vector3);
    OP1("Vector3.Normalize(Vector3)", Vector3, mx_vec3_normalize, Vector3);
    OP1("Vector3.Length()", Float, mx_vec3_length, Vector3);
    OP1("Vector3.LengthSquared()", Float, mx_vec3_length_squared, Vector3);
    OP2("Vector3.Reflect(Vector3,Vector3)", Vector3, mx_vec3_reflect, Vector3, Vector3);
    OP2("Vector3.TransformNormal(Vector3,Matrix)", Vector3, mx_vec3_transform_normal, Vector3, Matrix);
    OP2("Vector3.Transform(Vector3,Matrix)", Vector3, mx_vec3_transform, Vector3, Matrix);
    OP2("Vector3.Transform(Vector3,Quaternion)", Vector3, mx_vec3_transform_quat, Vector3, Quaternion);
    OP2("Vector3.Cross(Vector3,Vector3)", Vector3, mx_vec3_cross, Vector3, Vector3);
    return false;
}

static bool run_vec4(Case *c) {
    OP0("Vector4.Zero()", Vector4, MX_VEC4_ZERO);
    OP0("Vector4.One()", Vector4, MX_VEC4_ONE);
    OP0("Vector4.UnitX()", Vector4, MX_VEC4_UNIT_X);
    OP0("Vector4.UnitY()", Vector4, MX_VEC4_UNIT_Y);
    OP0("Vector4.UnitZ()", Vector4, MX_VEC4_UNIT_Z);
    OP0("Vector4.UnitW()", Vector4, MX_VEC4_UNIT_W);
    OP5("Vector4.Barycentric(Vector4,Vector4,Vector4,float,float)", Vector4, mx_vec4_barycentric, Vector4, Vector4,
        Vector4, Float, Float);
    OP5("Vector4.CatmullRom(Vector4,Vector4,Vector4,Vector4,float)", Vector4, mx_vec4_catmull_rom, Vector4, Vector4,
        Vector4, Vector4, Float);
    OP5("Vector4.Hermite(Vector4,Vector4,Vector4,Vector4,float)", Vector4, mx_vec4_hermite, Vector4, Vector4, Vector4,
        Vector4, Float);
    OP3("Vector4.Lerp(Vector4,Vector4,float)", Vector4, mx_vec4_lerp, Vector4, Vector4, Float);
    OP3("Vector4.SmoothStep(Vector4,Vector4,float)", Vector4, mx_vec4_smooth_step, Vector4, Vector4, Float);
    OP3("Vector4.Clamp(Vector4,Vector4,Vector4)", Vector4, mx_vec4_clamp, Vector4, Vector4, Vector4);
    OP2("Vector4.Min(Vector4,Vector4)", Vector4, mx_vec4_min, Vector4, Vector4);
    OP2("Vector4.Max(Vector4,Vector4)", Vector4, mx_vec4_max, Vector4, Vector4);
    OP2("Vector4.Distance(Vector4,Vector4)", Float, mx_vec4_distance, Vector4, Vector4);
    OP2("Vector4.Add(Vector4,Vector4)", Vector4, mx_vec4_add, Vector4, Vector4);
    OP2("Vector4.Subtract(Vector4,Vector4)", Vector4, mx_vec4_subtract, Vector4, Vector4);
    OP2("Vector4.Multiply(Vector4,Vector4)", Vector4, mx_vec4_multiply, Vector4, Vector4);
    OP2("Vector4.Dot(Vector4,Vector4)", Float, mx_vec4_dot, Vector4, Vector4);
    OP2("Vector4.DistanceSquared(Vector4,Vector4)", Float, mx_vec4_distance_squared, Vector4, Vector4);
    OP2("Vector4.Divide(Vector4,Vector4)", Vector4, mx_vec4_divide, Vector4, Vector4);
    OP2("Vector4.Divide(Vector4,float)", Vector4, mx_vec4_divide_scalar, Vector4, Float);
    OP2("Vector4.Multiply(Vector4,float)", Vector4, mx_vec4_scale, Vector4, Float);
    OP1("Vector4.Negate(Vector4)", Vector4, mx_vec4_negate, Vector4);
    OP1("Vector4.Normalize(Vector4)", Vector4, mx_vec4_normalize, Vector4);
    OP1("Vector4.Length()", Float, mx_vec4_length, Vector4);
    OP1("Vector4.LengthSquared()", Float, mx_vec4_length_squared, Vector4);
    OP2("Vector4.Transform(Vector2,Matrix)", Vector4, mx_vec4_transform_vec2, Vector2, Matrix);
    OP2("Vector4.Transform(Vector2,Quaternion)", Vector4, turn_vec2, Vector2, Quaternion);
    OP2("Vector4.Transform(Vector3,Matrix)", Vector4, mx_vec4_transform_vec3, Vector3, Matrix);
    OP2("Vector4.Transform(Vector3,Quaternion)", Vector4, turn_vec3, Vector3, Quaternion);
    OP2("Vector4.Transform(Vector4,Matrix)", Vector4, mx_vec4_transform, Vector4, Matrix);
    OP2("Vector4.Transform(Vector4,Quaternion)", Vector4, mx_vec4_transform_quat, Vector4, Quaternion);
    return false;
}

static bool run_quat(Case *c) {
    OP0("Quaternion.Identity()", Quaternion, MX_QUAT_IDENTITY);
    OP2("Quaternion.Add(Quaternion,Quaternion)", Quaternion, mx_quat_add, Quaternion, Quaternion);
    OP2("Quaternion.Subtract(Quaternion,Quaternion)", Quaternion, mx_quat_subtract, Quaternion, Quaternion);
    OP2("Quaternion.Multiply(Quaternion,Quaternion)", Quaternion, mx_quat_multiply, Quaternion, Quaternion);
    OP2("Quaternion.Divide(Quaternion,Quaternion)", Quaternion, mx_quat_divide, Quaternion, Quaternion);
    OP2("Quaternion.Concatenate(Quaternion,Quaternion)", Quaternion, mx_quat_concatenate, Quaternion, Quaternion);
    OP2("Quaternion.Dot(Quaternion,Quaternion)", Float, mx_quat_dot, Quaternion, Quaternion);
    OP2("Quaternion.Multiply(Quaternion,float)", Quaternion, mx_quat_scale, Quaternion, Float);
    OP1("Quaternion.Conjugate(Quaternion)", Quaternion, mx_quat_conjugate, Quaternion);
    OP1("Quaternion.Inverse(Quaternion)", Quaternion, mx_quat_inverse, Quaternion);
    OP1("Quaternion.Negate(Quaternion)", Quaternion, mx_quat_negate, Quaternion);
    OP1("Quaternion.Normalize(Quaternion)", Quaternion, mx_quat_normalize, Quaternion);
    OP1("Quaternion.Length()", Float, mx_quat_length, Quaternion);
    OP1("Quaternion.LengthSquared()", Float, mx_quat_length_squared, Quaternion);
    OP2("Quaternion.CreateFromAxisAngle(Vector3,float)", Quaternion, mx_quat_create_from_axis_angle, Vector3, Float);
    OP3("Quaternion.CreateFromYawPitchRoll(float,float,float)", Quaternion, mx_quat_create_from_yaw_pitch_roll, Float,
        Float, Float);
    OP1("Quaternion.CreateFromRotationMatrix(Matrix)", Quaternion, mx_quat_create_from_rotation_matrix, Matrix);
    OP3("Quaternion.Lerp(Quaternion,Quaternion,float)", Quaternion, mx_quat_lerp, Quaternion, Quaternion, Float);
    OP3("Quaternion.Slerp(Quaternion,Quaternion,float)", Quaternion, mx_quat_slerp, Quaternion, Quaternion, Float);
    return false;
}

static bool run_matrix(Case *c) {
    OP0("Matrix.Identity()", Matrix, MX_MATRIX_IDENTITY);
    OP1("Matrix.Forward()", Vector3, mx_matrix_forward, Matrix);
    OP1("Matrix.Backward()", Vector3, mx_matrix_backward, Matrix);
    OP1("Matrix.Up()", Vector3, mx_matrix_up, Matrix);
    OP1("Matrix.Down()", Vector3, mx_matrix_down, Matrix);
    OP1("Matrix.Left()", Vector3, mx_matrix_left, Matrix);
    OP1("Matrix.Right()", Vector3, mx_matrix_right, Matrix);
    OP1("Matrix.Translation()", Vector3, mx_matrix_translation, Matrix);
    OP2("Matrix.Add(Matrix,Matrix)", Matrix, mx_matrix_add, Matrix, Matrix);
    OP2("Matrix.Subtract(Matrix,Matrix)", Matrix, mx_matrix_subtract, Matrix, Matrix);
    OP2("Matrix.Multiply(Matrix,Matrix)", Matrix, mx_matrix_multiply, Matrix, Matrix);
    OP2("Matrix.Multiply(Matrix,float)", Matrix, mx_matrix_scale, Matrix, Float);
    OP2("Matrix.Divide(Matrix,Matrix)", Matrix, mx_matrix_divide, Matrix, Matrix);
    OP2("Matrix.Divide(Matrix,float)", Matrix, mx_matrix_divide_scalar, Matrix, Float);
    OP1("Matrix.Negate(Matrix)", Matrix, mx_matrix_negate, Matrix);
    OP1("Matrix.Transpose(Matrix)", Matrix, mx_matrix_transpose, Matrix);
    OP3("Matrix.Lerp(Matrix,Matrix,float)", Matrix, mx_matrix_lerp, Matrix, Matrix, Float);
    OP1("Matrix.Invert(Matrix)", Matrix, mx_matrix_invert, Matrix);
    OP1("Matrix.Determinant()", Float, mx_matrix_determinant, Matrix);
    ON("Matrix.Decompose()", decompose(c));
    OP2("Matrix.Transform(Matrix,Quaternion)", Matrix, mx_matrix_transform, Matrix, Quaternion);
    OP1("Matrix.CreateRotationX(float)", Matrix, mx_matrix_create_rotation_x, Float);
    OP1("Matrix.CreateRotationY(float)", Matrix, mx_matrix_create_rotation_y, Float);
    OP1("Matrix.CreateRotationZ(float)", Matrix, mx_matrix_create_rotation_z, Float);
    OP1("Matrix.CreateScale(float)", Matrix, mx_matrix_create_uniform_scale, Float);
    OP1("Matrix.CreateScale(float,float,float)", Matrix, mx_matrix_create_scale, Vector3);
    OP1("Matrix.CreateScale(Vector3)", Matrix, mx_matrix_create_scale, Vector3);
    OP1("Matrix.CreateTranslation(float,float,float)", Matrix, mx_matrix_create_translation, Vector3);
    OP1("Matrix.CreateTranslation(Vector3)", Matrix, mx_matrix_create_translation, Vector3);
    OP2("Matrix.CreateFromAxisAngle(Vector3,float)", Matrix, mx_matrix_create_from_axis_angle, Vector3, Float);
    OP1("Matrix.CreateFromQuaternion(Quaternion)", Matrix, mx_matrix_create_from_quat, Quaternion);
    OP3("Matrix.CreateFromYawPitchRoll(float,float,float)", Matrix, mx_matrix_create_from_yaw_pitch_roll, Float, Float,
        Float);
    OP3("Matrix.CreateLookAt(Vector3,Vector3,Vector3)", Matrix, mx_matrix_create_look_at, Vector3, Vector3, Vector3);
    OP3("Matrix.CreateWorld(Vector3,Vector3,Vector3)", Matrix, mx_matrix_create_world, Vector3, Vector3, Vector3);
    OP4("Matrix.CreateOrthographic(float,float,float,float)", Matrix, mx_matrix_create_orthographic, Float, Float,
        Float, Float);
    ON("Matrix.CreateOrthographicOffCenter(float,float,float,float,float,float)",
       project_off_center(c, mx_matrix_create_orthographic_off_center));
    OP4("Matrix.CreatePerspective(float,float,float,float)", Matrix, mx_matrix_create_perspective, Float, Float, Float,
        Float);
    OP4("Matrix.CreatePerspectiveFieldOfView(float,float,float,float)", Matrix,
        mx_matrix_create_perspective_field_of_view, Float, Float, Float, Float);
    ON("Matrix.CreatePerspectiveOffCenter(float,float,float,float,float,float)",
       project_off_center(c, mx_matrix_create_perspective_off_center));
    OP1("Matrix.CreateReflection(Plane)", Matrix, mx_matrix_create_reflection, Plane);
    OP2("Matrix.CreateShadow(Vector3,Plane)", Matrix, mx_matrix_create_shadow, Vector3, Plane);
    ON("Matrix.CreateBillboard(Vector3,Vector3,Vector3,Vector3?)", billboard(c, false));
    ON("Matrix.CreateConstrainedBillboard(Vector3,Vector3,Vector3,Vector3?,Vector3?)", billboard(c, true));
    return false;
}

bool run_algebra(Case *c) {
    return run_math_helper(c) || run_vec2(c) || run_vec3(c) || run_vec4(c) || run_quat(c) || run_matrix(c);
}
