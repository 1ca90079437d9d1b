using System;
using UnityEngine;

namespace Vrrig
{
    /// <summary>Tells how the game moves the player, from the origin's motion and the scene's colliders.</summary>
    [Serializable]
    public sealed class Travel
    {
        [Tooltip("Walk when the origin moves over the ground. Off, the feet are carried along with it.")]
        public bool walks = true;

        [Tooltip("What holds the player up. Unknown tells the ground from the air by itself.")]
        public Support support = Support.Unknown;

        [Tooltip("What the feet stand on. Triggers, Character Controllers and the player's own colliders never count.")]
        public LayerMask ground = Physics.DefaultRaycastLayers;

        [Tooltip("Metres a second. A faster move along the ground is a teleport.")]
        public float fastest = 15;

        // In the player's metres, degrees and seconds.
        const float FastestTurn = 720, FastestRise = 60, StepHeight = 0.3f, Touching = 0.05f;
        const float Leaping = 1, Hovering = 0.2f, LongestHover = 0.25f;

        readonly RaycastHit[] found = new RaycastHit[16];
        Transform avatar, origin, platform;
        Pose inWorld, onPlatform; // The origin in the last frame.
        Vector3 velocity;
        float turn, hovered;
        bool hasPast, isAirborne;

        internal void Reset(Transform carried)
        {
            avatar = carried;
            hasPast = isAirborne = false;
            velocity = default;
            turn = 0;
        }

        internal void TakeOver(Travel from)
        {
            origin = from.origin;
            platform = from.platform;
            inWorld = from.inWorld;
            onPlatform = from.onPlatform;
            hasPast = from.hasPast;
            isAirborne = from.isAirborne;
        }

        /// <param name="head">In the world.</param>
        internal Locomotion Measure(Transform newOrigin, Vector3 head, float deltaTime)
        {
            hasPast &= origin == newOrigin;
            origin = newOrigin;
            if (origin == null || !walks)
            {
                hasPast = false;
                return new Locomotion { Support = support };
            }

            float scale = origin.lossyScale.y;
            Vector3 up = origin.rotation * Vector3.up;
            Vector3 underHead = head - up * Vector3.Dot(head - origin.position, up);
            if (hasPast && deltaTime > 0)
                Compare(underHead, up, scale, deltaTime);
            bool isNear = Cast(underHead + up * (StepHeight * scale), -up, 2 * StepHeight * scale, origin,
                out RaycastHit hit);
            FindSupport(isNear ? hit.distance / scale - StepHeight : float.PositiveInfinity,
                Mathf.Abs(Vector3.Dot(velocity, up)) / scale, deltaTime);
            Remember(isNear ? hit.collider.transform : isAirborne ? null : platform);
            return new Locomotion
            {
                Support = support != Support.Unknown ? support : isAirborne ? Support.Air : Support.Ground,
                Velocity = velocity.ToLibrary(),
                Turn = -turn * Mathf.Deg2Rad, // Unity's angles turn to the right.
            };
        }

        internal Hit Cast(Probe probe, Transform player) => probe.Length > 0 &&
            Cast(probe.Origin.ToUnity(), probe.Direction.ToUnity(), probe.Length, player, out RaycastHit hit)
                ? new Hit { Point = hit.point.ToLibrary(), Normal = hit.normal.ToLibrary() }
                : default;

        // What a platform has carried the player by is no travel. Through a teleport, the last velocity and turn go on.
        void Compare(Vector3 underHead, Vector3 up, float scale, float deltaTime)
        {
            Pose was = platform == null ? inWorld
                : new Pose(platform.TransformPoint(onPlatform.position), platform.rotation * onPlatform.rotation);
            Quaternion back = was.rotation * Quaternion.Inverse(origin.rotation);
            Vector3 moved = (underHead - (was.position + back * (underHead - origin.position))) / deltaTime;
            float turned = Vector3.SignedAngle(was.rotation * Vector3.forward, origin.rotation * Vector3.forward, up);
            float rise = Vector3.Dot(moved, up);
            if ((moved - up * rise).magnitude <= fastest * scale && Mathf.Abs(rise) <= FastestRise * scale &&
                Mathf.Abs(turned) <= FastestTurn * deltaTime)
            {
                velocity = moved;
                turn = turned / deltaTime;
            }
        }

        // A player who leans over a ledge, or whose scene has no colliders, has nothing beneath but stays level.
        void FindSupport(float gap, float verticalSpeed, float deltaTime)
        {
            hovered = verticalSpeed < Hovering ? hovered + deltaTime : 0;
            isAirborne = isAirborne ? gap > Touching && hovered < LongestHover
                                    : gap > StepHeight && verticalSpeed > Leaping;
        }

        void Remember(Transform underfoot)
        {
            platform = underfoot;
            inWorld = new Pose(origin.position, origin.rotation);
            if (platform != null)
                onPlatform = new Pose(platform.InverseTransformPoint(origin.position),
                    Quaternion.Inverse(platform.rotation) * origin.rotation);
            hasPast = true;
        }

        bool Cast(Vector3 from, Vector3 direction, float length, Transform player, out RaycastHit nearest)
        {
            int count = Physics.RaycastNonAlloc(from, direction, found, length, ground, QueryTriggerInteraction.Ignore);
            int best = -1;
            for (int i = 0; i < count; i++)
                if (!IsOwn(found[i].collider, player) && (best < 0 || found[i].distance < found[best].distance))
                    best = i;
            nearest = best < 0 ? default : found[best];
            return best >= 0;
        }

        bool IsOwn(Collider collider, Transform player) => collider is CharacterController ||
            collider.transform.IsChildOf(avatar) || (player != null && collider.transform.IsChildOf(player));
    }
}
