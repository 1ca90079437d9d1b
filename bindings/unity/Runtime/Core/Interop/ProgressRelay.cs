using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Vrrig
{
    /// <summary>
    /// Hears from a long call, on the thread that made it, with a fraction that rises from 0 to 1. Return false to have
    /// the call throw OperationCanceledException. An exception thrown here also stops the call, and comes out of it.
    /// </summary>
    public delegate bool ProgressHandler(string stage, float fraction);

    /// <summary>IL2CPP knows this attribute by its name, so UnityEngine's own is not needed.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }

    /// <summary>Lends a handler to one C call, through a static method: IL2CPP calls back to no other.</summary>
    sealed unsafe class ProgressRelay : IDisposable
    {
        static readonly Native.ProgressFn callback = Report;

        readonly ProgressHandler handler;
        ExceptionDispatchInfo thrown;

        public ProgressRelay(ProgressHandler handler)
        {
            this.handler = handler;
            if (handler == null)
                return;
            Function = Marshal.GetFunctionPointerForDelegate(callback);
            User = GCHandle.ToIntPtr(GCHandle.Alloc(this));
        }

        public IntPtr Function { get; }
        public IntPtr User { get; }

        /// <summary>Throws what the handler threw, in place of the cancellation that this caused.</summary>
        public void Dispose()
        {
            if (handler != null)
                GCHandle.FromIntPtr(User).Free();
            thrown?.Throw();
        }

        [MonoPInvokeCallback(typeof(Native.ProgressFn))]
        static int Report(IntPtr user, byte* stage, float fraction)
        {
            var relay = (ProgressRelay)GCHandle.FromIntPtr(user).Target;
            try
            {
                return relay.handler(Utf8.Decode(stage), fraction) ? 0 : 1;
            }
            catch (Exception exception)
            {
                // Unwinding through C would skip its clean-up.
                relay.thrown = ExceptionDispatchInfo.Capture(exception);
                return 1;
            }
        }
    }
}
