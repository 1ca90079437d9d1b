using System;
using System.Runtime.InteropServices;

namespace Vrrig
{
    static unsafe class Buffers
    {
        public delegate void Encoder(Span<byte> buffer, long* size);

        /// <summary>Asks an encoding call for its size, and then for its bytes.</summary>
        public static byte[] Encode(Encoder encode)
        {
            long size;
            encode(default, &size);
            var bytes = new byte[size];
            encode(bytes, &size);
            return bytes;
        }

        public static Span<float> Floats<T>(Span<T> vectors) where T : struct => MemoryMarshal.Cast<T, float>(vectors);
    }
}
