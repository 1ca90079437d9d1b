// Vectors, rotations and matrices by value: short names over cglm, and what cglm lacks.
#pragma once

#include <vrrig/core.h>

#include <cglm/struct/mat4.h>
#include <cglm/struct/quat.h>
#include <cglm/struct/vec3.h>

#include <math.h>
#include <stdbool.h>
#include <string.h>

#define VRRIGI_PI 3.14159265358979323846f
#define RADIANS(degrees) ((degrees) * (VRRIGI_PI / 180))

typedef vec3s v3;     // .x .y .z or .raw[3]; 12 bytes, so an array of them is a packed array of floats
typedef versors quat; // .x .y .z .w or .raw[4]; 16-byte aligned, so never cast a caller's floats to one
typedef mat4s m4;     // .raw[column][row]; aligned too

#define V3_ZERO v3_make(0, 0, 0)
#define V3_X v3_make(1, 0, 0)
#define V3_Y v3_make(0, 1, 0)
#define V3_Z v3_make(0, 0, 1)
#define QUAT_IDENTITY quat_make(0, 0, 0, 1)

// Unlike fminf and fmaxf, these compile to one instruction.
static inline float f_min(float a, float b)
{
    return a < b ? a : b;
}
static inline float f_max(float a, float b)
{
    return a > b ? a : b;
}
static inline float f_clamp(float x, float low, float high)
{
    return f_min(f_max(x, low), high);
}
static inline float f_lerp(float a, float b, float t)
{
    return a + (b - a) * t;
}
static inline float f_square(float x)
{
    return x * x;
}
static inline uint32_t u32_min(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}
// The number of a set bit, in a word that is not 0. A double's exponent is that of its highest.
static inline uint32_t u64_highest_bit(uint64_t bits)
{
    const uint32_t shift = bits >> 32 ? 32 : 0;
    const double value = (uint32_t)(bits >> shift);
    memcpy(&bits, &value, sizeof bits);
    return shift + (uint32_t)(bits >> 52) - 1023;
}
static inline uint32_t u64_lowest_bit(uint64_t bits)
{
    return u64_highest_bit(bits & (0 - bits));
}
static inline uint32_t u32_max(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

// 0 at `from`, 1 at `to`, linear between and constant outside. `from` may be the larger.
static inline float f_ramp(float x, float from, float to)
{
    return f_clamp((x - from) / (to - from), 0, 1);
}

static inline float f_smoothstep(float x, float from, float to)
{
    const float t = f_ramp(x, from, to);
    return t * t * (3 - 2 * t);
}

// The same angle, between -pi and pi.
static inline float f_wrap_angle(float angle)
{
    return angle - 2 * VRRIGI_PI * floorf(angle / (2 * VRRIGI_PI) + 0.5f);
}

static inline bool f_all_finite(const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!isfinite(values[i]))
            return false;
    return true;
}

static inline v3 v3_make(float x, float y, float z)
{
    return (v3){{x, y, z}};
}
static inline v3 v3_load(const float *from)
{
    return v3_make(from[0], from[1], from[2]);
}
static inline void v3_store(float *to, v3 a)
{
    memcpy(to, a.raw, sizeof a.raw);
}
static inline v3 v3_add(v3 a, v3 b)
{
    return glms_vec3_add(a, b);
}
static inline v3 v3_sub(v3 a, v3 b)
{
    return glms_vec3_sub(a, b);
}
static inline v3 v3_mul(v3 a, v3 b)
{
    return glms_vec3_mul(a, b);
}
static inline v3 v3_scale(v3 a, float s)
{
    return glms_vec3_scale(a, s);
}
static inline v3 v3_negate(v3 a)
{
    return glms_vec3_negate(a);
}
static inline v3 v3_add_scaled(v3 a, v3 b, float s)
{
    return v3_add(a, v3_scale(b, s));
}
static inline v3 v3_lerp(v3 a, v3 b, float t)
{
    return v3_add_scaled(a, v3_sub(b, a), t);
}
static inline v3 v3_min(v3 a, v3 b)
{
    return glms_vec3_minv(a, b);
}
static inline v3 v3_max(v3 a, v3 b)
{
    return glms_vec3_maxv(a, b);
}
static inline v3 v3_cross(v3 a, v3 b)
{
    return glms_vec3_cross(a, b);
}
static inline float v3_dot(v3 a, v3 b)
{
    return glms_vec3_dot(a, b);
}
static inline float v3_length2(v3 a)
{
    return v3_dot(a, a);
}
static inline float v3_length(v3 a)
{
    return sqrtf(v3_length2(a));
}
static inline float v3_distance2(v3 a, v3 b)
{
    return v3_length2(v3_sub(a, b));
}
static inline float v3_distance(v3 a, v3 b)
{
    return sqrtf(v3_distance2(a, b));
}
static inline float v3_largest(v3 a)
{
    return f_max(a.x, f_max(a.y, a.z));
}

static inline v3 v3_unit_or(v3 a, v3 fallback)
{
    const float length2 = v3_length2(a);
    return length2 > 1e-30f ? v3_scale(a, 1 / sqrtf(length2)) : fallback;
}

// Zero stays zero.
static inline v3 v3_unit(v3 a)
{
    return v3_unit_or(a, V3_ZERO);
}

// The part of `a` at right angles to a unit axis.
static inline v3 v3_reject(v3 a, v3 axis)
{
    return v3_add_scaled(a, axis, -v3_dot(a, axis));
}

// Some unit vector at right angles to `a`.
static inline v3 v3_perpendicular(v3 a)
{
    return v3_unit_or(v3_cross(a, fabsf(a.x) < fabsf(a.y) ? V3_X : V3_Y), V3_X);
}

static inline float v3_angle(v3 a, v3 b)
{
    return atan2f(v3_length(v3_cross(a, b)), v3_dot(a, b));
}

// The turn about a unit axis that brings `a` nearest to `b`.
static inline float v3_angle_about(v3 a, v3 b, v3 axis)
{
    return atan2f(v3_dot(v3_cross(a, b), axis), v3_dot(a, b) - v3_dot(a, axis) * v3_dot(b, axis));
}

// Where `p` lies along the line through a (0) and b (1); 0 if they coincide.
static inline float v3_along(v3 p, v3 a, v3 b)
{
    const v3 line = v3_sub(b, a);
    const float length2 = v3_length2(line);
    return length2 > 0 ? v3_dot(v3_sub(p, a), line) / length2 : 0;
}

static inline v3 v3_nearest_on_segment(v3 p, v3 a, v3 b)
{
    return v3_lerp(a, b, f_clamp(v3_along(p, a, b), 0, 1));
}

static inline quat quat_make(float x, float y, float z, float w)
{
    return (quat){{x, y, z, w}};
}
static inline quat quat_load(const float *from)
{
    return quat_make(from[0], from[1], from[2], from[3]);
}
static inline void quat_store(float *to, quat q)
{
    memcpy(to, q.raw, sizeof q.raw);
}
static inline v3 quat_vector(quat q)
{
    return v3_make(q.x, q.y, q.z);
}
static inline float quat_dot(quat a, quat b)
{
    return glms_quat_dot(a, b);
}
static inline quat quat_scale(quat q, float s)
{
    return quat_make(q.x * s, q.y * s, q.z * s, q.w * s);
}

// Zero becomes the identity.
static inline quat quat_unit(quat q)
{
    return glms_quat_normalize(q);
}

// Finite, and far enough from zero to stand for a rotation.
static inline bool quat_is_usable(quat q)
{
    const float length2 = quat_dot(q, q);
    return length2 > 1e-12f && isfinite(length2);
}

// Like quat_unit, but one that has unit length already keeps its bits, so that copies of copies stay equal.
static inline quat quat_settle(quat q)
{
    return fabsf(quat_dot(q, q) - 1) < 5e-7f ? q : quat_unit(q);
}

// Turns by b, then by a. From here on quaternions and axes have unit length.
static inline quat quat_mul(quat a, quat b)
{
    return glms_quat_mul(a, b);
}
static inline quat quat_inverse(quat q)
{
    return quat_make(-q.x, -q.y, -q.z, q.w);
}

static inline v3 quat_rotate(quat q, v3 a)
{
    const v3 t = v3_scale(v3_cross(quat_vector(q), a), 2);
    return v3_add(v3_add_scaled(a, t, q.w), v3_cross(quat_vector(q), t));
}

static inline v3 quat_unrotate(quat q, v3 a)
{
    return quat_rotate(quat_inverse(q), a);
}

static inline quat quat_about(v3 axis, float angle)
{
    const float sine = sinf(angle / 2);
    return quat_make(axis.x * sine, axis.y * sine, axis.z * sine, cosf(angle / 2));
}

// From 0 to pi.
static inline float quat_angle(quat q)
{
    return 2 * atan2f(v3_length(quat_vector(q)), fabsf(q.w));
}

// The twist of a swing-twist split about `axis`, from -pi to pi.
static inline float quat_twist(quat q, v3 axis)
{
    return f_wrap_angle(2 * atan2f(v3_dot(quat_vector(q), axis), q.w));
}

// To and from a rotation vector: the axis times the angle.
static inline quat quat_exp(v3 turn)
{
    return quat_about(v3_unit(turn), v3_length(turn));
}
static inline v3 quat_log(quat q)
{
    return v3_scale(v3_unit(quat_vector(q)), copysignf(quat_angle(q), q.w));
}

// Both go the short way round.
static inline quat quat_nlerp(quat a, quat b, float t)
{
    return quat_unit(glms_quat_add(quat_scale(a, 1 - t), quat_scale(b, quat_dot(a, b) < 0 ? -t : t)));
}

static inline quat quat_slerp(quat a, quat b, float t)
{
    return quat_mul(a, quat_exp(v3_scale(quat_log(quat_mul(quat_inverse(a), b)), t)));
}

// The shortest turn from one direction to another, of any lengths; the identity if either is zero.
static inline quat quat_between(v3 from, v3 to)
{
    const v3 a = v3_unit(from), b = v3_unit(to);
    const v3 half = v3_add(a, b);
    if (v3_length2(half) < 1e-10f && v3_dot(a, b) < 0)
        return quat_about(v3_perpendicular(a), VRRIGI_PI);
    const v3 axis = v3_cross(a, half);
    return quat_unit(quat_make(axis.x, axis.y, axis.z, v3_length2(half) / 2));
}

// The rotation that takes +X, +Y and +Z to a right-handed orthonormal frame.
static inline quat quat_from_axes(v3 x, v3 y, v3 z)
{
    mat3 columns = {{x.x, x.y, x.z}, {y.x, y.y, y.z}, {z.x, z.y, z.z}};
    quat q;
    glm_mat3_quat(columns, q.raw);
    return quat_unit(q);
}

// The rotation that takes +X along `x`, and +Y as near to `towards_y` as that allows.
static inline quat quat_from_xy(v3 x, v3 towards_y)
{
    const v3 first = v3_unit_or(x, V3_X);
    const v3 third = v3_unit_or(v3_reject(v3_cross(first, v3_unit(towards_y)), first), v3_perpendicular(first));
    return quat_from_axes(first, v3_cross(third, first), third);
}

static inline vrrig_transform transform_make(v3 position, quat rotation)
{
    return (vrrig_transform){
        {position.x, position.y, position.z}, {rotation.x, rotation.y, rotation.z, rotation.w}, {1, 1, 1}};
}

static inline m4 m4_identity(void)
{
    return glms_mat4_identity();
}
static inline m4 m4_mul(m4 a, m4 b)
{
    return glms_mat4_mul(a, b);
}
static inline v3 m4_column(m4 m, int column)
{
    return v3_load(m.raw[column]);
}
static inline v3 m4_position(m4 m)
{
    return m4_column(m, 3);
}

static inline m4 m4_load(const float *from)
{
    m4 m;
    memcpy(m.raw, from, sizeof m.raw);
    return m;
}

static inline void m4_store(float *to, m4 m)
{
    memcpy(to, m.raw, sizeof m.raw);
}

static inline m4 m4_from_columns(v3 x, v3 y, v3 z, v3 position)
{
    return (m4){{{x.x, x.y, x.z, 0}, {y.x, y.y, y.z, 0}, {z.x, z.y, z.z, 0}, {position.x, position.y, position.z, 1}}};
}

static inline v3 m4_direction(m4 m, v3 a)
{
    return v3_add_scaled(v3_add_scaled(v3_scale(m4_column(m, 0), a.x), m4_column(m, 1), a.y), m4_column(m, 2), a.z);
}

static inline v3 m4_point(m4 m, v3 a)
{
    return v3_add(m4_direction(m, a), m4_position(m));
}

// Negative for a mirror.
static inline float m4_determinant(m4 m)
{
    return v3_dot(m4_column(m, 0), v3_cross(m4_column(m, 1), m4_column(m, 2)));
}

// Not finite if the matrix flattens space.
static inline m4 m4_inverse(m4 m)
{
    return glms_mat4_inv(m);
}

static inline m4 m4_from_transform(const vrrig_transform *t)
{
    m4 m = glms_quat_mat4(quat_load(t->rotation));
    for (int axis = 0; axis < 3; axis++)
        glm_vec4_scale(m.raw[axis], t->scale[axis], m.raw[axis]);
    v3_store(m.raw[3], v3_load(t->position));
    return m;
}

// The rotation left when scale and shear are taken out; a mirror counts as a negative scale along Z.
static inline quat m4_rotation(m4 m)
{
    return quat_from_xy(m4_column(m, 0), m4_column(m, 1));
}

// Drops any shear.
static inline vrrig_transform m4_to_transform(m4 m)
{
    vrrig_transform t = transform_make(m4_position(m), m4_rotation(m));
    for (int axis = 0; axis < 3; axis++)
        t.scale[axis] = v3_length(m4_column(m, axis));
    if (m4_determinant(m) < 0)
        t.scale[2] = -t.scale[2];
    return t;
}
