using System;
using System.Collections.Generic;
using UnityEngine.Testing;

namespace UnityEngine.XR
{
    public enum XRNode { Head, LeftHand, RightHand, TrackingReference, HardwareTracker }

    [Flags]
    public enum InputDeviceCharacteristics : uint
    {
        HeadMounted = 1, Camera = 2, HeldInHand = 4, HandTracking = 8, EyeTracking = 16, TrackedDevice = 32,
        Controller = 64, TrackingReference = 128,
    }

    [Flags]
    public enum InputTrackingState : uint { None = 0, Position = 1, Rotation = 2 }

    public struct InputFeatureUsage<T>
    {
        public InputFeatureUsage(string usageName) => name = usageName;

        public string name { get; set; }
    }

    public static class CommonUsages
    {
        public static InputFeatureUsage<Vector3> devicePosition = new InputFeatureUsage<Vector3>("Device");
        public static InputFeatureUsage<Vector3> centerEyePosition = new InputFeatureUsage<Vector3>("Eye");
        public static InputFeatureUsage<Quaternion> deviceRotation = new InputFeatureUsage<Quaternion>("Device");
        public static InputFeatureUsage<Quaternion> centerEyeRotation = new InputFeatureUsage<Quaternion>("Eye");
        public static InputFeatureUsage<InputTrackingState> trackingState =
            new InputFeatureUsage<InputTrackingState>("State");
        public static InputFeatureUsage<float> grip = new InputFeatureUsage<float>("Grip");
        public static InputFeatureUsage<float> trigger = new InputFeatureUsage<float>("Trigger");
        public static InputFeatureUsage<Vector2> primary2DAxis = new InputFeatureUsage<Vector2>("Stick");
        public static InputFeatureUsage<bool> primary2DAxisTouch = new InputFeatureUsage<bool>("Touch");
    }

    public struct InputDevice
    {
        internal Device state;

        public InputDeviceCharacteristics characteristics => state?.Characteristics ?? 0;

        public bool TryGetFeatureValue(InputFeatureUsage<Vector3> usage, out Vector3 value) =>
            Give(HasPose(usage.name), state?.Position, out value);

        public bool TryGetFeatureValue(InputFeatureUsage<Quaternion> usage, out Quaternion value) =>
            Give(HasPose(usage.name), state?.Rotation, out value);

        public bool TryGetFeatureValue(InputFeatureUsage<InputTrackingState> usage, out InputTrackingState value) =>
            Give(state != null, state?.Tracking, out value);

        public bool TryGetFeatureValue(InputFeatureUsage<float> usage, out float value) =>
            Give(state?.Grip != null, usage.name == "Grip" ? state?.Grip : state?.Trigger, out value);

        public bool TryGetFeatureValue(InputFeatureUsage<Vector2> usage, out Vector2 value) =>
            Give(state != null, state?.Stick, out value);

        public bool TryGetFeatureValue(InputFeatureUsage<bool> usage, out bool value) => Give(false, null, out value);

        bool HasPose(string kind) => state != null && (kind == "Device" || state.Node == XRNode.Head);

        static bool Give<T>(bool has, T? found, out T value) where T : struct
        {
            value = has ? found.Value : default(T);
            return has;
        }
    }

    public static class InputDevices
    {
        public static InputDevice GetDeviceAtXRNode(XRNode node)
        {
            foreach (Device device in Player.Devices)
                if (device.Node == node)
                    return new InputDevice { state = device };
            return default;
        }

        public static void GetDevicesWithCharacteristics(InputDeviceCharacteristics desired, List<InputDevice> devices)
        {
            devices.Clear();
            foreach (Device device in Player.Devices.FindAll(item => (item.Characteristics & desired) == desired))
                devices.Add(new InputDevice { state = device });
        }
    }
}
