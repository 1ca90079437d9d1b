using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Reflection;
using System.Threading;
using System.Threading.Tasks;
using UnityEngine.XR;

// What the tests do in the engine's place. None of this is Unity's API.
namespace UnityEngine.Testing
{
    public sealed class Device
    {
        public XRNode Node;
        public InputDeviceCharacteristics Characteristics;
        public InputTrackingState Tracking;
        public Vector3 Position;
        public Quaternion Rotation;
        public float? Grip, Trigger;
    }

    public static class Player
    {
        public static readonly List<Device> Devices = new List<Device>();
        public static readonly List<string> Log = new List<string>();

        /// <summary>Gives a call that runs one frame of a behaviour, and makes no garbage of its own.</summary>
        public static Action<float> FrameOf(MonoBehaviour behaviour)
        {
            Action update = Find(behaviour, "Update"), lateUpdate = Find(behaviour, "LateUpdate");
            return deltaTime =>
            {
                Time.unscaledDeltaTime = deltaTime;
                if (behaviour.enabled)
                    update?.Invoke();
                if (behaviour.enabled)
                    lateUpdate?.Invoke();
            };
        }

        public static void Send(MonoBehaviour behaviour, string message) => Find(behaviour, message)?.Invoke();

        /// <summary>Runs a task to its end, resuming each await on this thread, as Unity's main thread does.</summary>
        public static T Await<T>(Func<Task<T>> start)
        {
            var main = new MainThread();
            SynchronizationContext.SetSynchronizationContext(main);
            Task<T> task = start();
            while (!task.IsCompleted)
                if (main.Queue.TryTake(out Action work, 10))
                    work();
            SynchronizationContext.SetSynchronizationContext(null);
            return task.GetAwaiter().GetResult();
        }

        static Action Find(MonoBehaviour behaviour, string message) => (Action)behaviour.GetType()
            .GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic)
            ?.CreateDelegate(typeof(Action), behaviour);

        sealed class MainThread : SynchronizationContext
        {
            public readonly BlockingCollection<Action> Queue = new BlockingCollection<Action>();

            public override void Post(SendOrPostCallback callback, object state) => Queue.Add(() => callback(state));
        }
    }
}
