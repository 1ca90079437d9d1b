using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.XR;

namespace Vrrig
{
    /// <summary>Gathers a frame of trackers from XR devices, and from Transforms that stand in for them.</summary>
    [Serializable]
    public sealed class TrackerInput
    {
        [Serializable]
        public struct Target
        {
            public Role role;
            [Tooltip("It has a device's axes. While it is inactive, the role is not tracked.")]
            public Transform transform;
        }

        [Tooltip("The XR Origin, in floor tracking mode. None: the world.")]
        public Transform origin;

        [Tooltip("Read the headset, the controllers and any other trackers. Turn it off for a remote player.")]
        public bool useDevices = true;

        [Tooltip("Transforms that take the place of devices.")]
        public List<Target> targets = new List<Target>();

        [Tooltip("Strapped-on trackers that are not XR devices. A T-pose calibration finds their roles.")]
        public List<Transform> unlabelled = new List<Transform>();

        const InputDeviceCharacteristics NotStrappedOn = InputDeviceCharacteristics.HeadMounted |
            InputDeviceCharacteristics.Camera | InputDeviceCharacteristics.HeldInHand |
            InputDeviceCharacteristics.HandTracking | InputDeviceCharacteristics.EyeTracking |
            InputDeviceCharacteristics.TrackingReference;

        /// <summary>A Transform if there is one, else a device.</summary>
        internal struct Source
        {
            public Transform Transform;
            public InputDevice Device;
        }

        /// <summary>For each role, the unlabelled tracker that was found there.</summary>
        internal Source[] Straps { get; set; } = new Source[Library.RoleCount];

        /// <summary>Fills one tracker for each role, in the library's space.</summary>
        /// <param name="inWorld">Otherwise in metres from the origin, as a calibration takes them.</param>
        public void Read(Span<Tracker> trackers, bool inWorld) => Read(trackers, Straps, inWorld);

        /// <summary>Five curls from a controller's trigger, grip and thumbstick; false without one.</summary>
        public bool ReadCurls(Role hand, Span<float> curls)
        {
            InputDevice device = DeviceOf(hand);
            if (!device.TryGetFeatureValue(CommonUsages.grip, out float grip))
                return false;
            device.TryGetFeatureValue(CommonUsages.trigger, out float trigger);
            device.TryGetFeatureValue(CommonUsages.primary2DAxisTouch, out bool thumbDown);
            curls.Fill(grip);
            curls[0] = thumbDown ? 0.5f : 0;
            curls[1] = trigger;
            return true;
        }

        /// <summary>Tells where the unlabelled trackers are worn, by a player who stands in a T-pose.</summary>
        internal Source[] FindStraps()
        {
            var sources = unlabelled.ConvertAll(transform => new Source { Transform = transform });
            var devices = new List<InputDevice>();
            if (useDevices)
                InputDevices.GetDevicesWithCharacteristics(InputDeviceCharacteristics.TrackedDevice, devices);
            foreach (InputDevice device in devices)
                if ((device.characteristics & NotStrappedOn) == 0)
                    sources.Add(new Source { Device = device });
            sources.RemoveAll(source => Locate(source, false).Flags != TrackedFlags.Both);

            var straps = new Source[Library.RoleCount];
            if (sources.Count == 0)
                return straps;
            var known = new Tracker[Library.RoleCount];
            Read(known, straps, false);
            Tracker[] strapped = sources.ConvertAll(source => Locate(source, false)).ToArray();
            AxesConversion.FromUnity.Trackers(strapped);
            Role[] roles = Roles.Assign(known, strapped);
            for (int i = 0; i < roles.Length; i++)
                straps[(int)roles[i]] = sources[i];
            return straps;
        }

        internal void Read(Span<Tracker> trackers, Source[] straps, bool inWorld)
        {
            for (var role = Role.Head; (int)role < Library.RoleCount; role++)
            {
                Source source = role < Role.Hips ? new Source { Device = DeviceOf(role) } : straps[(int)role];
                trackers[(int)role] = Locate(source, inWorld);
            }
            foreach (Target target in targets)
                if (target.transform != null && (uint)target.role < Library.RoleCount)
                    trackers[(int)target.role] = Locate(new Source { Transform = target.transform }, inWorld);
            AxesConversion.FromUnity.Trackers(trackers);
        }

        InputDevice DeviceOf(Role role)
        {
            XRNode node = role == Role.Head ? XRNode.Head : role == Role.LeftHand ? XRNode.LeftHand : XRNode.RightHand;
            return useDevices ? InputDevices.GetDeviceAtXRNode(node) : default;
        }

        /// <summary>In Unity's axes.</summary>
        Tracker Locate(Source source, bool inWorld)
        {
            bool isTransform = source.Transform != null;
            TrackedFlags flags = isTransform ? Locate(source.Transform, out Vector3 position, out Quaternion rotation)
                                             : Locate(source.Device, out position, out rotation);
            if (flags == TrackedFlags.None)
                return default;
            if (origin != null && isTransform && !inWorld)
            {
                position = origin.InverseTransformPoint(position);
                rotation = Quaternion.Inverse(origin.rotation) * rotation;
            }
            else if (origin != null && !isTransform && inWorld)
            {
                position = origin.TransformPoint(position);
                rotation = origin.rotation * rotation;
            }
            return new Tracker
            {
                Position = UnitySpace.Copy(position),
                Rotation = UnitySpace.Copy(rotation),
                Flags = flags,
            };
        }

        static TrackedFlags Locate(Transform transform, out Vector3 position, out Quaternion rotation)
        {
            position = transform.position;
            rotation = transform.rotation;
            return transform.gameObject.activeInHierarchy ? TrackedFlags.Both : TrackedFlags.None;
        }

        static TrackedFlags Locate(InputDevice device, out Vector3 position, out Quaternion rotation)
        {
            // A headset's own pose need not lie between the eyes.
            bool hasPosition = device.TryGetFeatureValue(CommonUsages.centerEyePosition, out position) ||
                               device.TryGetFeatureValue(CommonUsages.devicePosition, out position);
            bool hasRotation = device.TryGetFeatureValue(CommonUsages.centerEyeRotation, out rotation) ||
                               device.TryGetFeatureValue(CommonUsages.deviceRotation, out rotation);
            if (device.TryGetFeatureValue(CommonUsages.trackingState, out InputTrackingState state))
            {
                hasPosition &= (state & InputTrackingState.Position) != 0;
                hasRotation &= (state & InputTrackingState.Rotation) != 0;
            }
            return (hasPosition ? TrackedFlags.Position : 0) | (hasRotation ? TrackedFlags.Rotation : 0);
        }
    }
}
