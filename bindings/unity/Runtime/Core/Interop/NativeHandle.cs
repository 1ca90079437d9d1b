using System;
using System.Runtime.InteropServices;

namespace Vrrig
{
    /// <summary>
    /// Owns one of the library's handles. Handles may be disposed in any order, or left to the garbage collector. One
    /// that is disposed while another thread is in a call on it lasts until that call returns.
    /// </summary>
    public abstract class NativeHandle : SafeHandle
    {
        internal NativeHandle(IntPtr pointer) : base(IntPtr.Zero, true) => SetHandle(pointer);

        public sealed override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>Unity refuses a job that has a pointer in a field, but not one that has a number.</summary>
        internal long Address => IsClosed ? throw new ObjectDisposedException(GetType().Name) : (long)handle;

        internal abstract void Destroy();

        protected sealed override bool ReleaseHandle()
        {
            Destroy();
            return true;
        }
    }

    /// <summary>Keeps a handle, which may be null, from being destroyed during a call.</summary>
    struct Lease : IDisposable
    {
        readonly NativeHandle owner;

        public Lease(NativeHandle handle)
        {
            bool added = false;
            handle?.DangerousAddRef(ref added);
            owner = handle;
        }

        public IntPtr Pointer => owner == null ? IntPtr.Zero : owner.DangerousGetHandle();

        public void Dispose() => owner?.DangerousRelease();
    }
}
