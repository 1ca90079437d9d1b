using System;

namespace Vrrig
{
    /// <summary>A mesh's vertex arrays. Normals and tangents may be empty; tangents need normals.</summary>
    public ref struct Vertices
    {
        public Span<Float3> Positions, Normals;
        public Span<Float4> Tangents;

        public Vertices(Span<Float3> positions, Span<Float3> normals = default, Span<Float4> tangents = default)
        {
            Positions = positions;
            Normals = normals;
            Tangents = tangents;
        }
    }

    public sealed unsafe partial class Palette
    {
        public static Palette Create(Skeleton skeleton, Skinning skinning = Skinning.Linear, Context context = null) =>
            Checked.PaletteCreate(context, skeleton, skinning);

        public void SetPose(ReadOnlySpan<Trs> pose) => Checked.PaletteSetPose(this, pose, pose.Length);

        /// <summary>For skinning on a GPU: each joint's matrix from a vertex at rest to its posed place.</summary>
        public void GetMatrices(Span<Matrix> matrices) => Checked.PaletteGetMatrices(this, matrices, matrices.Length);

        /// <summary>Skins on this thread, from `first` up to but without `end`. `posed` may be `rest`.</summary>
        public void Skin(Weights weights, Vertices rest, Vertices posed, int first = 0, int end = int.MaxValue)
        {
            if (!Match(rest, posed))
                throw new ArgumentException("the vertex arrays differ in length");
            using (var self = new Lease(this))
            using (var held = new Lease(weights))
            {
                Error error;
                Require.Ok(Skin(self.Pointer, held.Pointer, rest, posed, first, end, &error), &error);
            }
        }

        internal static bool Match(Vertices rest, Vertices posed) =>
            (rest.Normals.IsEmpty || rest.Normals.Length == rest.Positions.Length) &&
            (rest.Tangents.IsEmpty || rest.Tangents.Length == rest.Positions.Length) &&
            posed.Positions.Length == rest.Positions.Length && posed.Normals.Length == rest.Normals.Length &&
            posed.Tangents.Length == rest.Tangents.Length;

        internal static Result Skin(IntPtr palette, IntPtr weights, Vertices rest, Vertices posed, int first, int end,
            Error* error)
        {
            fixed (Float3* positions = rest.Positions, normals = rest.Normals)
            fixed (Float3* outPositions = posed.Positions, outNormals = posed.Normals)
            fixed (Float4* tangents = rest.Tangents, outTangents = posed.Tangents)
            {
                var desc = SkinDesc.Default;
                desc.VertexCount = rest.Positions.Length;
                desc.First = first;
                desc.End = end < desc.VertexCount ? end : desc.VertexCount;
                desc.Positions = (float*)positions;
                desc.Normals = (float*)normals;
                desc.Tangents = (float*)tangents;
                desc.OutPositions = (float*)outPositions;
                desc.OutNormals = (float*)outNormals;
                desc.OutTangents = (float*)outTangents;
                return Native.Skin(palette, weights, &desc, error);
            }
        }
    }

    public sealed unsafe partial class Skinner
    {
        /// <summary>Sorts a copy of a mesh's vertices, which then skin about twice as fast.</summary>
        public static Skinner Create(TriangleMesh mesh, Weights weights, Context context = null) =>
            Checked.SkinnerCreate(context, mesh, weights);

        public int VertexCount => Checked.SkinnerVertexCount(this);

        /// <summary>The place in the output of each of the mesh's vertices: renumber triangles and UVs by it.</summary>
        public int[] GetRemap()
        {
            var remap = new int[VertexCount];
            Checked.SkinnerGetRemap(this, remap, remap.Length);
            return remap;
        }

        /// <summary>As <see cref="Palette.Skin"/>, in the sorted order.</summary>
        public void Apply(Palette palette, Vertices posed, int first = 0, int end = int.MaxValue)
        {
            if (!Palette.Match(posed, posed))
                throw new ArgumentException("the vertex arrays differ in length");
            fixed (Float3* positions = posed.Positions, normals = posed.Normals)
            fixed (Float4* tangents = posed.Tangents)
            {
                var desc = SkinDesc.Default;
                desc.VertexCount = posed.Positions.Length;
                desc.First = first;
                desc.End = end;
                desc.OutPositions = (float*)positions;
                desc.OutNormals = (float*)normals;
                desc.OutTangents = (float*)tangents;
                Checked.SkinnerApply(this, palette, desc);
            }
        }
    }
}
