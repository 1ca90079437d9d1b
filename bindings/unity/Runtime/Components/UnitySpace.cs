using UnityEngine;

namespace Vrrig
{
    /// <summary>Carries values between Unity's types and left-handed space, and the library's.</summary>
    public static class UnitySpace
    {
        public static Float3 ToLibrary(this Vector3 vector) => AxesConversion.FromUnity.Position(Copy(vector));
        public static Float4 ToLibrary(this Quaternion rotation) => AxesConversion.FromUnity.Rotation(Copy(rotation));
        public static Vector3 ToUnity(this Float3 vector) => Copy(AxesConversion.ToUnity.Position(vector));
        public static Quaternion ToUnity(this Float4 rotation) => Copy(AxesConversion.ToUnity.Rotation(rotation));

        /// <summary>The mesh's triangles, with its vertices in the same order. It must be readable.</summary>
        public static TriangleMesh ToLibrary(this Mesh mesh, Context context = null)
        {
            RequireReadable(mesh);
            Float3[] positions = System.Array.ConvertAll(mesh.vertices, Copy);
            int[] indices = mesh.triangles;
            if (indices.Length == 0)
                throw new System.ArgumentException($"the mesh {mesh.name} has no triangles");
            AxesConversion.FromUnity.Positions(positions);
            AxesConversion.FromUnity.Triangles(indices);
            return TriangleMesh.Create(positions, indices, context: context);
        }

        /// <summary>A transform in world space, whose scale must be uniform. Null is the identity.</summary>
        public static Trs GetWorld(Transform transform) => transform == null ? Trs.Identity : new Trs
        {
            Position = transform.position.ToLibrary(),
            Rotation = transform.rotation.ToLibrary(),
            Scale = new Float3(transform.lossyScale.y, transform.lossyScale.y, transform.lossyScale.y),
        };

        public static void SetWorld(Transform transform, Trs world)
        {
            transform.SetPositionAndRotation(world.Position.ToUnity(), world.Rotation.ToUnity());
            transform.localScale = Copy(world.Scale) / (transform.parent == null ? 1 : transform.parent.lossyScale.y);
        }

        // Outside play mode the editor can read any mesh.
        internal static void RequireReadable(Mesh mesh)
        {
            if (!mesh.isReadable && Application.isPlaying)
                throw new System.ArgumentException($"the mesh {mesh.name} needs Read/Write in its import settings");
        }

        // These change the type alone, for arrays that are converted in one call.
        internal static Float3 Copy(Vector3 v) => new Float3(v.x, v.y, v.z);
        internal static Float4 Copy(Quaternion q) => new Float4(q.x, q.y, q.z, q.w);
        internal static Vector3 Copy(Float3 v) => new Vector3(v.X, v.Y, v.Z);
        internal static Quaternion Copy(Float4 q) => new Quaternion(q.X, q.Y, q.Z, q.W);
    }
}
