using System;

namespace Vrrig
{
    /// <summary>A failed call, with the library's own account of the cause as its message.</summary>
    public sealed class VrrigException : Exception
    {
        internal VrrigException(Result result, string message) : base(message) => Result = result;

        public Result Result { get; }
    }

    /// <summary>Turns failures into exceptions, and checks the lengths that a C call takes on trust.</summary>
    static unsafe class Require
    {
        public static void Ok(Result result, Error* error)
        {
            if (result == Result.Ok)
                return;
            string message = Utf8.Decode((byte*)&error->Message);
            if (result == Result.ErrorCancelled)
                throw new OperationCanceledException(message);
            throw new VrrigException(result, message);
        }

        public static void SetUp(int size, string desc)
        {
            if (size == 0)
                throw new ArgumentException($"start from {desc}.Default, not from an empty {desc}");
        }

        public static void Length(int length, long needed, string name)
        {
            if (length != needed)
                throw new ArgumentException($"{name} has {length} elements, and needs {needed}", name);
        }

        /// <summary>For a span that may be left empty.</summary>
        public static void LengthIfGiven(int length, long needed, string name)
        {
            if (length != 0)
                Length(length, needed, name);
        }

        /// <summary>How many groups of `size` a length makes.</summary>
        public static int Groups(int length, int size, string name)
        {
            if (size <= 0 || length % size != 0)
                throw new ArgumentException($"{name} has {length} elements, which is no multiple of {size}", name);
            return length / size;
        }

        public static T NotNull<T>(T value, string name) where T : class =>
            value ?? throw new ArgumentNullException(name);

        public static int Index(int index, int length)
        {
            if ((uint)index >= (uint)length)
                throw new IndexOutOfRangeException("the index is outside the array");
            return index;
        }
    }
}
