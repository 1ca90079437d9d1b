using System;

namespace Vrrig
{
    public sealed unsafe partial class Weights
    {
        /// <param name="joints">`influences` a vertex, like the weights, which may be in any order and scale.</param>
        /// <param name="jointCount">Of the skeleton that the joints belong to.</param>
        public static Weights Create(ReadOnlySpan<ushort> joints, ReadOnlySpan<float> weights, int jointCount,
            int influences = 4, Context context = null)
        {
            Require.Length(weights.Length, joints.Length, nameof(weights));
            var desc = WeightsDesc.Default;
            desc.VertexCount = Require.Groups(joints.Length, influences, nameof(joints));
            desc.JointCount = jointCount;
            desc.Influences = influences;
            fixed (ushort* rawJoints = joints)
            fixed (float* rawWeights = weights)
            {
                desc.Joints = rawJoints;
                desc.Weights = rawWeights;
                return Checked.WeightsCreate(context, desc);
            }
        }

        /// <summary>Reads weights CSV.</summary>
        public static Weights Load(string path, TriangleMesh mesh, Skeleton skeleton, Context context = null) =>
            Checked.WeightsLoad(context, path, mesh, skeleton);

        public static Weights Decode(ReadOnlySpan<byte> data, TriangleMesh mesh, Skeleton skeleton,
            Context context = null) => Checked.WeightsDecode(context, data, data.Length, mesh, skeleton);

        public void Save(string path, TriangleMesh mesh, Skeleton skeleton, Context context = null) =>
            Checked.WeightsSave(context, this, mesh, skeleton, path);

        public byte[] Encode(TriangleMesh mesh, Skeleton skeleton, Context context = null) => Buffers.Encode(
            (buffer, size) => Checked.WeightsEncode(context, this, mesh, skeleton, buffer, buffer.Length, size));

        public int VertexCount => Checked.WeightsVertexCount(this);
        public int JointCount => Checked.WeightsJointCount(this);

        /// <summary>How many places each vertex has in the four arrays below, heaviest first.</summary>
        public int Influences => Checked.WeightsInfluences(this);

        public ushort[] GetJoints() => Get<ushort>(Checked.WeightsGetJoints);
        public float[] GetWeights() => Get<float>(Checked.WeightsGetWeights);

        /// <summary>The weights as whole numbers that sum to exactly 255 a vertex.</summary>
        public byte[] GetUnorm8() => Get<byte>(Checked.WeightsGetUnorm8);

        /// <summary>The same, summing to 65535.</summary>
        public ushort[] GetUnorm16() => Get<ushort>(Checked.WeightsGetUnorm16);

        delegate void Getter<T>(Weights weights, Span<T> values, int capacity, int stride);

        T[] Get<T>(Getter<T> get)
        {
            var values = new T[VertexCount * Influences];
            get(this, values, VertexCount, 0);
            return values;
        }
    }
}
