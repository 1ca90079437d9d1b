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
        public Vector2 Stick;
    }

    public static class Player
    {
        public static readonly List<Device> Devices = new List<Device>();
        public static readonly List<string> Log = new List<string>();

        public static bool IsEditing;

        /// <summary>Starts an empty scene, in which nothing of the last listens or can be hit.</summary>
        public static void Clear()
        {
            Log.Clear();
            Devices.Clear();
            Physics.Colliders.Clear();
            Application.Forget();
            Camera.onPreCull = Camera.onPostRender = null;
            Rendering.RenderPipelineManager.Forget();
        }

        /// <summary>Gives a call that runs one frame of the behaviours in turn, and makes no garbage of its own.</summary>
        public static Action<float> FrameOf(params MonoBehaviour[] behaviours)
        {
            Action[][] phases = Array.ConvertAll(new[] { "Update", "LateUpdate" },
                message => Array.ConvertAll(behaviours, behaviour => Find(behaviour, message)));
            return deltaTime =>
            {
                Time.unscaledDeltaTime = deltaTime;
                Time.unscaledTimeAsDouble += deltaTime;
                foreach (Action[] phase in phases)
                    for (int i = 0; i < behaviours.Length; i++)
                        if (behaviours[i].enabled)
                            phase[i]?.Invoke();
            };
        }

        public static void BeforeRender() => Application.BeforeRender();

        /// <summary>Calls `draw` between a camera's callbacks, in the built-in pipeline or a scriptable one.</summary>
        public static void Render(Camera camera, bool scriptable, Action draw)
        {
            if (scriptable)
            {
                Rendering.RenderPipelineManager.Render(camera, draw);
                return;
            }
            Camera.onPreCull?.Invoke(camera);
            draw();
            Camera.onPostRender?.Invoke(camera);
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
