using System;

namespace Vrrig
{
    /// <summary>A network of your own, for the `network` argument of the job that it was trained for.</summary>
    public sealed partial class NeuralNetwork
    {
        public static NeuralNetwork Load(string path, Context context = null) => Checked.NetworkLoad(context, path);

        public static NeuralNetwork Decode(ReadOnlySpan<byte> data, Context context = null) =>
            Checked.NetworkDecode(context, data, data.Length);

        public NetworkKind Kind => Checked.NetworkGetKind(this);
    }
}
