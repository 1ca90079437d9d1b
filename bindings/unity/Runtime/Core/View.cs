using System;

// The wearer's own view.
namespace Vrrig
{
    public sealed unsafe partial class Gaze
    {
        public static Gaze Create(Skeleton skeleton, GazeDesc? desc = null, Context context = null) =>
            Checked.GazeCreate(context, skeleton, desc);

        /// <summary>Turns the eyes to a point in model space.</summary>
        /// <returns>The weights of lookLeft, lookRight, lookDown and lookUp, for eyes that have no joints.</returns>
        public Float4 Apply(Float3 target, Span<Trs> pose)
        {
            Float4 expressions = default;
            Checked.GazeApply(this, new ReadOnlySpan<float>(&target, 3), pose, pose.Length,
                new Span<float>(&expressions, Library.GazeExpressionCount));
            return expressions;
        }
    }

    public sealed partial class Weights
    {
        /// <summary>For each vertex, 1 if the wearer should see it, and 0 on the head and what hangs from that.</summary>
        public byte[] GetFirstPerson(Skeleton skeleton)
        {
            var mask = new byte[VertexCount];
            Checked.WeightsGetFirstPerson(this, skeleton, mask, mask.Length);
            return mask;
        }
    }

    public sealed partial class TriangleMesh
    {
        /// <summary>The indices of the triangles whose three vertices are all other than 0 in the mask.</summary>
        public int[] SelectTriangles(ReadOnlySpan<byte> mask)
        {
            int[] indices = new int[3 * TriangleCount], count = new int[1];
            Checked.MeshSelectTriangles(this, mask, mask.Length, indices, TriangleCount, count);
            Array.Resize(ref indices, 3 * count[0]);
            return indices;
        }
    }

    public sealed unsafe partial class Model
    {
        /// <summary>A VRM's own look-at ranges, or else the defaults.</summary>
        public GazeDesc GetGaze()
        {
            GazeDesc desc = default;
            Checked.ModelGetGaze(this, new Span<GazeDesc>(&desc, 1), sizeof(GazeDesc));
            return desc;
        }

        /// <summary>As <see cref="Weights.GetFirstPerson"/>, but it also heeds what a VRM says of its meshes.</summary>
        public byte[] GetFirstPerson()
        {
            using (TriangleMesh mesh = GetMesh())
            {
                var mask = new byte[mesh?.VertexCount ?? 0];
                Checked.ModelGetFirstPerson(this, mask, mask.Length);
                return mask;
            }
        }
    }
}
