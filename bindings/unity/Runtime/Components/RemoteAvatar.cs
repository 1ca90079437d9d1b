using System;
using UnityEngine;

namespace Vrrig
{
    /// <summary>
    /// Poses, places and scales another player's humanoid from the packets that their BodyDriver writes. The pose that
    /// the character is in when this is first enabled is taken as its rest pose.
    /// </summary>
    [AddComponentMenu("vrrig/Remote Avatar"), DisallowMultipleComponent, DefaultExecutionOrder(1000)]
    public sealed class RemoteAvatar : MonoBehaviour
    {
        [Tooltip("Where the sender's world lies in this one. None: the two are the same.")]
        public Transform space;

        [Range(0, 1), Tooltip("Seconds behind the packets; 0 suits the connection. Read when the first one comes.")]
        public float delay;

        JointTree tree;
        Remote remote;
        Renderer[] hidden;
        Trs[] pose;

        /// <summary>Lends each frame's pose for changes, such as the eyes, before the joints take it.</summary>
        public event Action<Trs[]> Sampled;

        /// <summary>Of the last frame. A player whose Starved keeps growing has gone.</summary>
        public RemoteStatus Status { get; private set; }

        /// <summary>Takes a packet as it arrives, on the main thread. Until the first, nothing is drawn.</summary>
        /// <returns>False, with nothing changed, if it is damaged or of a later version, or if this is off.</returns>
        public bool Receive(ReadOnlySpan<byte> packet)
        {
            if (!isActiveAndEnabled || (remote == null && !Prepare()))
                return false;
            try
            {
                remote.Receive(packet, Time.unscaledTimeAsDouble);
                return true;
            }
            catch (VrrigException)
            {
                return false;
            }
        }

        void OnEnable()
        {
            if (!Plugin.Serves(this))
                return;
            tree = tree ?? new JointTree(transform);
            hidden = Array.FindAll(GetComponentsInChildren<Renderer>(true), renderer => !renderer.forceRenderingOff);
            foreach (Renderer renderer in hidden)
                renderer.forceRenderingOff = true;
        }

        void OnDisable()
        {
            Reveal();
            remote?.Dispose();
            remote = null;
            Status = default;
        }

        bool Prepare()
        {
            try
            {
                var desc = RemoteDesc.Default;
                desc.Delay = delay;
                using (Skeleton skeleton = tree.CreateSkeleton())
                {
                    remote = Remote.Create(skeleton, desc);
                    pose = skeleton.GetRest();
                }
            }
            catch (Exception error) when (error is VrrigException || error is InvalidOperationException)
            {
                Debug.LogException(error, this);
                enabled = false;
            }
            return remote != null;
        }

        void Reveal()
        {
            foreach (Renderer renderer in hidden ?? Array.Empty<Renderer>())
                if (renderer != null)
                    renderer.forceRenderingOff = false;
            hidden = null;
        }

        void LateUpdate()
        {
            if (remote == null)
                return;
            remote.Sample(Time.unscaledTimeAsDouble, pose);
            Status = remote.Status;
            if (Status.HasPose == 0)
                return;
            Sampled?.Invoke(pose);
            tree.Overwrite(pose);
            UnitySpace.SetWorld(transform, Status.Root);
            if (space != null)
            {
                transform.SetPositionAndRotation(space.TransformPoint(transform.position),
                    space.rotation * transform.rotation);
                transform.localScale *= space.lossyScale.y;
            }
            Reveal();
        }
    }
}
