// The files in this folder declare the part of Unity's API that the package uses, after Unity's documentation, with
// just enough behaviour to run the components. They are not Unity.
using System;

namespace UnityEngine
{
    public struct Vector3 : IEquatable<Vector3>
    {
        public float x, y, z;

        public Vector3(float x, float y, float z)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }

        public static Vector3 zero => default;
        public static Vector3 one => new Vector3(1, 1, 1);
        public static Vector3 right => new Vector3(1, 0, 0);
        public static Vector3 up => new Vector3(0, 1, 0);
        public static Vector3 forward => new Vector3(0, 0, 1);
        public float magnitude => (float)Math.Sqrt(Dot(this, this));
        public Vector3 normalized => this / magnitude;

        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => new Vector3(a.x - b.x, a.y - b.y, a.z - b.z);
        public static Vector3 operator -(Vector3 a) => a * -1;
        public static Vector3 operator *(Vector3 a, float s) => new Vector3(a.x * s, a.y * s, a.z * s);
        public static Vector3 operator /(Vector3 a, float s) => new Vector3(a.x / s, a.y / s, a.z / s);
        public static float Dot(Vector3 a, Vector3 b) => a.x * b.x + a.y * b.y + a.z * b.z;
        public static float Distance(Vector3 a, Vector3 b) => (a - b).magnitude;

        public static Vector3 Cross(Vector3 a, Vector3 b) =>
            new Vector3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);

        public static Vector3 ProjectOnPlane(Vector3 vector, Vector3 planeNormal) =>
            vector - planeNormal.normalized * Dot(vector, planeNormal.normalized);

        public static float SignedAngle(Vector3 from, Vector3 to, Vector3 axis) =>
            (float)Math.Atan2(Cross(from, to).magnitude, Dot(from, to)) / Mathf.Deg2Rad *
            (Dot(axis, Cross(from, to)) < 0 ? -1 : 1);

        public bool Equals(Vector3 other) => x == other.x && y == other.y && z == other.z;
    }

    public struct Quaternion : IEquatable<Quaternion>
    {
        const double Degree = Math.PI / 180;

        public float x, y, z, w;

        public Quaternion(float x, float y, float z, float w)
        {
            this.x = x;
            this.y = y;
            this.z = z;
            this.w = w;
        }

        Quaternion(Vector3 v, float w) : this(v.x, v.y, v.z, w) { }

        Vector3 V => new Vector3(x, y, z);

        public static Quaternion identity => new Quaternion(0, 0, 0, 1);

        public static Quaternion operator *(Quaternion a, Quaternion b) =>
            new Quaternion(b.V * a.w + a.V * b.w + Vector3.Cross(a.V, b.V), a.w * b.w - Vector3.Dot(a.V, b.V));

        public static Vector3 operator *(Quaternion q, Vector3 v) =>
            v + Vector3.Cross(q.V, Vector3.Cross(q.V, v) + v * q.w) * 2;

        public static Quaternion Inverse(Quaternion q) => new Quaternion(q.V * -1, q.w);

        public static Quaternion AngleAxis(float degrees, Vector3 axis) => new Quaternion(
            axis.normalized * (float)Math.Sin(degrees * Degree / 2), (float)Math.Cos(degrees * Degree / 2));

        public static Quaternion Euler(Vector3 degrees) => AngleAxis(degrees.y, Vector3.up) *
            AngleAxis(degrees.x, Vector3.right) * AngleAxis(degrees.z, Vector3.forward);

        public static float Angle(Quaternion a, Quaternion b)
        {
            Quaternion turn = Inverse(a) * b;
            return (float)(2 * Math.Atan2(turn.V.magnitude, Math.Abs(turn.w)) / Degree);
        }

        public static Quaternion LookRotation(Vector3 forward, Vector3 upwards)
        {
            Vector3 f = forward.normalized;
            float yaw = (float)(Math.Atan2(f.x, f.z) / Degree);
            float pitch = (float)(Math.Atan2(-f.y, Math.Sqrt(f.x * f.x + f.z * f.z)) / Degree);
            Vector3 u = Inverse(Euler(new Vector3(pitch, yaw, 0))) * upwards;
            return Euler(new Vector3(pitch, yaw, (float)(Math.Atan2(-u.x, u.y) / Degree)));
        }

        public bool Equals(Quaternion other) => V.Equals(other.V) && w == other.w;
    }

    /// <summary>Holds only affine maps.</summary>
    public struct Matrix4x4
    {
        Vector3 x, y, z, offset;

        public static Matrix4x4 identity => Translate(Vector3.zero);
        public float determinant => Vector3.Dot(x, Vector3.Cross(y, z));

        public Matrix4x4 inverse
        {
            get
            {
                Vector3 a = Vector3.Cross(y, z) / determinant, b = Vector3.Cross(z, x) / determinant;
                Vector3 c = Vector3.Cross(x, y) / determinant;
                var turn = new Matrix4x4
                {
                    x = new Vector3(a.x, b.x, c.x), y = new Vector3(a.y, b.y, c.y), z = new Vector3(a.z, b.z, c.z),
                };
                return turn * Translate(-offset);
            }
        }

        public static Matrix4x4 Translate(Vector3 vector) => TRS(vector, Quaternion.identity, Vector3.one);

        public static Matrix4x4 TRS(Vector3 pos, Quaternion q, Vector3 s) => new Matrix4x4
        {
            x = q * Vector3.right * s.x, y = q * Vector3.up * s.y, z = q * Vector3.forward * s.z, offset = pos,
        };

        public static Matrix4x4 operator *(Matrix4x4 a, Matrix4x4 b) => new Matrix4x4
        {
            x = a.MultiplyVector(b.x), y = a.MultiplyVector(b.y), z = a.MultiplyVector(b.z),
            offset = a.MultiplyPoint3x4(b.offset),
        };

        public Vector3 MultiplyVector(Vector3 vector) => x * vector.x + y * vector.y + z * vector.z;
        public Vector3 MultiplyPoint3x4(Vector3 point) => offset + MultiplyVector(point);
    }

    public struct Vector2
    {
        public float x, y;
    }

    public struct Pose
    {
        public Vector3 position;
        public Quaternion rotation;

        public Pose(Vector3 position, Quaternion rotation)
        {
            this.position = position;
            this.rotation = rotation;
        }
    }

    public static class Mathf
    {
        public const float Deg2Rad = (float)(Math.PI / 180);

        public static float Abs(float f) => Math.Abs(f);

        public static float MoveTowards(float current, float target, float maxDelta) =>
            current + Math.Max(-maxDelta, Math.Min(maxDelta, target - current));
    }
}
