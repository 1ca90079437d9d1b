using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Vrrig
{
    /// <summary>One of the meshes of a character that is to be rigged.</summary>
    public sealed class MeshPart
    {
        public string Name = "skin";
        public Mesh Mesh;
        public Material[] Materials = { };
        public int Layer;

        /// <summary>From the mesh's space to the one that the parts are rigged in. It may stretch and mirror.</summary>
        public Matrix4x4 Placement = Matrix4x4.identity;

        internal bool IsMirrored => Placement.determinant < 0;

        /// <summary>The enabled renderers at and below an object that have a mesh.</summary>
        public static Renderer[] FindRenderers(Transform root) => Array.FindAll(
            root.GetComponentsInChildren<Renderer>(true),
            renderer => renderer.enabled && MeshOf(renderer) != null && IsShown(renderer.transform, root));

        /// <summary>Takes the renderers as they lie in the world, but for the position of `root`.</summary>
        public static MeshPart[] Of(IEnumerable<Renderer> renderers, Transform root) => renderers.Select(
            renderer => new MeshPart
            {
                Name = renderer.transform == root ? "skin" : $"{renderer.name} skin",
                Mesh = MeshOf(renderer) ?? throw new InvalidOperationException($"{renderer.name} has no mesh to rig"),
                Materials = renderer.sharedMaterials,
                Layer = renderer.gameObject.layer,
                Placement = Matrix4x4.Translate(-root.position) * renderer.transform.localToWorldMatrix,
            }).ToArray();

        /// <summary>All the parts as one mesh to rig, with their vertices in turn. Each must be readable.</summary>
        public static TriangleMesh Combine(IReadOnlyList<MeshPart> parts, Context context = null)
        {
            var positions = new List<Float3>();
            var indices = new List<int>();
            foreach (MeshPart part in parts)
            {
                UnitySpace.RequireReadable(part.Mesh);
                int first = positions.Count;
                int[] triangles = part.Mesh.triangles;
                if (!part.IsMirrored)
                    AxesConversion.FromUnity.Triangles(triangles);
                indices.AddRange(triangles.Select(index => first + index));
                positions.AddRange(part.PlacedVertices.Select(UnitySpace.Copy));
            }
            if (indices.Count == 0)
                throw new ArgumentException("the meshes have no triangles");
            Float3[] points = positions.ToArray();
            AxesConversion.FromUnity.Positions(points);
            return TriangleMesh.Create(points, indices.ToArray(), context: context);
        }

        internal IEnumerable<Vector3> PlacedVertices => Mesh.vertices.Select(Placement.MultiplyPoint3x4);

        // A mesh with blend shapes is imported with a SkinnedMeshRenderer, even if it has no bones.
        internal static Mesh MeshOf(Renderer renderer)
        {
            Mesh mesh = renderer is SkinnedMeshRenderer skin ? skin.sharedMesh
                : renderer is MeshRenderer && renderer.TryGetComponent(out MeshFilter filter) ? filter.sharedMesh
                : null;
            return mesh == null ? null : mesh; // Unity's null, for ?? to see.
        }

        // Nothing in a model's asset is active in a hierarchy.
        static bool IsShown(Transform part, Transform root) =>
            part == root || (part.gameObject.activeSelf && IsShown(part.parent, root));
    }
}
