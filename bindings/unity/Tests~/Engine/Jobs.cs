// For the samples in the docs, which are only compiled.
using System;

namespace Unity.Collections
{
    public struct NativeArray<T> where T : struct
    {
        public T this[int index] { get => throw new NotSupportedException(); set => throw new NotSupportedException(); }

        public Span<T> AsSpan() => throw new NotSupportedException();
        public ReadOnlySpan<T> AsReadOnlySpan() => throw new NotSupportedException();
    }

    public sealed class ReadOnlyAttribute : Attribute { }
}

namespace Unity.Jobs
{
    public interface IJob
    {
        void Execute();
    }
}

namespace Unity.Burst
{
    public sealed class BurstCompileAttribute : Attribute { }
}
