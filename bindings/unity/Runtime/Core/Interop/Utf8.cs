using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Vrrig
{
    static unsafe class Utf8
    {
        /// <summary>With a zero at the end; null for null.</summary>
        public static byte[] Encode(string text)
        {
            if (text == null)
                return null;
            if (text.IndexOf('\0') >= 0)
                throw new ArgumentException("a name or a path holds a zero character");
            return Encoding.UTF8.GetBytes(text + '\0');
        }

        public static string Decode(byte* text)
        {
            if (text == null)
                return null;
            int length = 0;
            while (text[length] != 0)
                length++;
            return Encoding.UTF8.GetString(text, length);
        }
    }

    /// <summary>Holds any number of C strings in place for one call.</summary>
    sealed unsafe class PinnedStrings : IDisposable
    {
        readonly GCHandle[] pins;

        public PinnedStrings(string[] texts)
        {
            byte[][] encoded = Array.ConvertAll(texts, Utf8.Encode);
            pins = Array.ConvertAll(encoded, bytes => GCHandle.Alloc(bytes, GCHandleType.Pinned));
            Pointers = Array.ConvertAll(pins, pin => pin.Target == null ? IntPtr.Zero : pin.AddrOfPinnedObject());
        }

        public IntPtr[] Pointers { get; }

        public void Dispose() => Array.ForEach(pins, pin => pin.Free());
    }
}
