using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public enum QueryTriggerInteraction { UseGlobal, Ignore }

    public struct LayerMask
    {
        int bits;

        public static implicit operator int(LayerMask mask) => mask.bits;
        public static implicit operator LayerMask(int bits) => new LayerMask { bits = bits };
    }

    public struct RaycastHit
    {
        public Collider collider { get; internal set; }
        public Vector3 point { get; set; }
        public Vector3 normal { get; set; }
        public float distance { get; set; }
    }

    /// <summary>Every kind is the unit cube of its Transform.</summary>
    public class Collider : Component
    {
        public Collider() => Physics.Colliders.Add(this);

        public bool isTrigger { get; set; }

        // As in Unity, a ray that starts inside misses.
        internal bool Cast(Vector3 origin, Vector3 direction, float length, out RaycastHit hit)
        {
            Matrix4x4 toLocal = transform.worldToLocalMatrix;
            Vector3 from = toLocal.MultiplyPoint3x4(origin), along = toLocal.MultiplyVector(direction), normal = default;
            float enter = float.NegativeInfinity, leave = float.PositiveInfinity;
            for (int i = 0; i < 3; i++)
            {
                Vector3 axis = i == 0 ? Vector3.right : i == 1 ? Vector3.up : Vector3.forward;
                axis = Vector3.Dot(along, axis) < 0 ? -axis : axis;
                float start = Vector3.Dot(from, axis), speed = Math.Max(Vector3.Dot(along, axis), 1e-20f);
                leave = Math.Min(leave, (0.5f - start) / speed);
                if ((-0.5f - start) / speed > enter)
                {
                    enter = (-0.5f - start) / speed;
                    normal = transform.rotation * -axis;
                }
            }
            hit = new RaycastHit { collider = this, point = origin + direction * enter, normal = normal, distance = enter };
            return enter >= 0 && enter <= Math.Min(leave, length);
        }
    }

    public sealed class BoxCollider : Collider { }
    public sealed class CharacterController : Collider { }

    public static class Physics
    {
        public const int DefaultRaycastLayers = ~4;

        internal static readonly List<Collider> Colliders = new List<Collider>();

        /// <summary>The hits come in no order.</summary>
        public static int RaycastNonAlloc(Vector3 origin, Vector3 direction, RaycastHit[] results, float maxDistance,
            int layerMask, QueryTriggerInteraction queryTriggerInteraction)
        {
            int count = 0;
            foreach (Collider collider in Colliders)
                if (count < results.Length && (layerMask >> collider.gameObject.layer & 1) != 0 &&
                    !(collider.isTrigger && queryTriggerInteraction == QueryTriggerInteraction.Ignore) &&
                    collider.Cast(origin, direction, maxDistance, out RaycastHit hit))
                    results[count++] = hit;
            return count;
        }

        public static bool Raycast(Vector3 origin, Vector3 direction, out RaycastHit hitInfo)
        {
            hitInfo = new RaycastHit { distance = float.MaxValue };
            foreach (Collider collider in Colliders)
                if (collider.Cast(origin, direction, hitInfo.distance, out RaycastHit hit))
                    hitInfo = hit;
            return hitInfo.collider != null;
        }
    }
}
