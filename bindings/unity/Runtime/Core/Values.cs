using System.Runtime.InteropServices;

namespace Vrrig
{
    [StructLayout(LayoutKind.Sequential)]
    public struct Float2
    {
        public float X, Y;

        public Float2(float x, float y)
        {
            X = x;
            Y = y;
        }

        public override string ToString() => $"({X}, {Y})";
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Float3
    {
        public float X, Y, Z;

        public Float3(float x, float y, float z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        public override string ToString() => $"({X}, {Y}, {Z})";
    }

    /// <summary>A quaternion, a tangent or a plane.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Float4
    {
        public float X, Y, Z, W;

        public Float4(float x, float y, float z, float w)
        {
            X = x;
            Y = y;
            Z = z;
            W = w;
        }

        public static Float4 Identity => new Float4(0, 0, 0, 1);

        public override string ToString() => $"({X}, {Y}, {Z}, {W})";
    }

    public partial struct Trs
    {
        public static Trs Identity => new Trs { Rotation = Float4.Identity, Scale = new Float3(1, 1, 1) };
    }
}
