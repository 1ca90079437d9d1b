// Prints the structs' layouts in the form of `python3 -m bindings.generator --layout`. test_package.py fills in Main.
using System;
using System.Runtime.InteropServices;

static unsafe class Layout
{
    static void Main()
    {
        // Each struct.
    }

    static void Show<T>(string label, string field) where T : struct
    {
        // Only a struct that is the same in managed and in native memory can be pinned.
        GCHandle.Alloc(new T(), GCHandleType.Pinned).Free();
        Type type = typeof(T).GetField(field).FieldType;
        int size = type.IsPointer ? IntPtr.Size : Marshal.SizeOf(type.IsEnum ? Enum.GetUnderlyingType(type) : type);
        Console.WriteLine($"{label} {Marshal.OffsetOf<T>(field)} {size}");
    }
}
