using System;

namespace Vrrig
{
    public sealed unsafe partial class TriangleMesh
    {
        /// <param name="indices">Three a triangle, counter-clockwise from outside. Empty: in vertex order.</param>
        public static TriangleMesh Create(ReadOnlySpan<Float3> positions, ReadOnlySpan<int> indices,
            ReadOnlySpan<Float3> normals = default, ReadOnlySpan<Float4> tangents = default,
            ReadOnlySpan<Float2> uvs = default, Context context = null)
        {
            Require.LengthIfGiven(normals.Length, positions.Length, nameof(normals));
            Require.LengthIfGiven(tangents.Length, positions.Length, nameof(tangents));
            Require.LengthIfGiven(uvs.Length, positions.Length, nameof(uvs));
            var desc = MeshDesc.Default;
            desc.VertexCount = positions.Length;
            desc.TriangleCount = indices.IsEmpty ? Require.Groups(positions.Length, 3, nameof(positions))
                                                 : Require.Groups(indices.Length, 3, nameof(indices));
            fixed (int* rawIndices = indices)
            fixed (Float3* rawPositions = positions, rawNormals = normals)
            fixed (Float4* rawTangents = tangents)
            fixed (Float2* rawUvs = uvs)
            {
                desc.Indices = rawIndices;
                desc.Positions = (float*)rawPositions;
                desc.Normals = (float*)rawNormals;
                desc.Tangents = (float*)rawTangents;
                desc.Uvs = (float*)rawUvs;
                return Checked.MeshCreate(context, desc);
            }
        }

        public int VertexCount => Checked.MeshVertexCount(this);
        public int TriangleCount => Checked.MeshTriangleCount(this);

        public bool Has(MeshAttribute attribute) => Checked.MeshHasAttribute(this, attribute) != 0;

        public Float3[] GetPositions() => Get<Float3>(MeshAttribute.Position);

        /// <summary>Null if the mesh has none, like the tangents and UVs.</summary>
        public Float3[] GetNormals() => Get<Float3>(MeshAttribute.Normal);
        public Float4[] GetTangents() => Get<Float4>(MeshAttribute.Tangent);
        public Float2[] GetUvs() => Get<Float2>(MeshAttribute.Uv);

        /// <summary>Three indices a triangle.</summary>
        public int[] GetTriangles()
        {
            var indices = new int[3 * TriangleCount];
            Checked.MeshGetTriangles(this, indices, TriangleCount);
            return indices;
        }

        public void GetBounds(out Float3 low, out Float3 high)
        {
            fixed (Float3* rawLow = &low, rawHigh = &high)
                Checked.MeshGetBounds(this, new Span<float>(rawLow, 3), new Span<float>(rawHigh, 3));
        }

        T[] Get<T>(MeshAttribute attribute) where T : struct
        {
            if (!Has(attribute))
                return null;
            var values = new T[VertexCount];
            Checked.MeshGetAttribute(this, attribute, Buffers.Floats<T>(values), values.Length, 0);
            return values;
        }
    }

    public sealed partial class Lod
    {
        public static Lod Create(TriangleMesh mesh, Skeleton skeleton, Weights weights, LodDesc? desc = null,
            ProgressHandler progress = null, Context context = null)
        {
            var options = desc ?? LodDesc.Default;
            using (var relay = new ProgressRelay(progress))
            {
                options.Progress = relay.Function;
                options.ProgressUser = relay.User;
                return Checked.LodCreate(context, mesh, skeleton, weights, options);
            }
        }

        /// <summary>Makes a copy of a rig with fewer joints, for a far avatar. The rest keep their names.</summary>
        public static void ReduceJoints(TriangleMesh mesh, Skeleton skeleton, Weights weights, int maxJoints,
            out Skeleton newSkeleton, out Weights newWeights, Context context = null) =>
            Checked.LodReduceJoints(context, mesh, skeleton, weights, maxJoints, out newSkeleton, out newWeights);

        public TriangleMesh GetMesh() => Checked.LodMesh(this);
        public Weights GetWeights() => Checked.LodWeights(this);

        /// <summary>About how far the surface strayed, as a part of the longest side.</summary>
        public float Error => Checked.LodError(this);

        /// <summary>The original's index of each of the level's vertices.</summary>
        public int[] GetSources()
        {
            using (var mesh = GetMesh())
            {
                var sources = new int[mesh.VertexCount];
                Checked.LodGetSources(this, sources, sources.Length);
                return sources;
            }
        }
    }
}
