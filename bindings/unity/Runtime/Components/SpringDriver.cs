using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Vrrig
{
    /// <summary>
    /// Swings hair, skirts and tails as VRM's spring bones, after whatever poses the character. The lists are read in
    /// the first frame: disable and enable the component after a change.
    /// </summary>
    [AddComponentMenu("vrrig/Spring Driver"), DisallowMultipleComponent, DefaultExecutionOrder(1200)]
    public sealed class SpringDriver : MonoBehaviour
    {
        [Serializable]
        public sealed class Link
        {
            public Transform joint;

            [Tooltip("Every joint below it that has a child swings alike.")]
            public bool andBelow = true;

            [Tooltip("What the joint turns to follow, in its own space. Zero: its first child.")]
            public Vector3 tail;

            [Tooltip("What may move without swinging it. None: the world.")]
            public Transform center;

            public float stiffness = 1;

            [Range(0, 1)]
            public float drag = 0.4f;

            public Vector3 gravity;
            public float radius = 0.02f;

            [Tooltip("Which of the colliders push it, counting from 0.")]
            public int[] colliders = { };
        }

        /// <summary>A capsule in a joint's space. It is a sphere if its ends are the same.</summary>
        [Serializable]
        public sealed class Obstacle
        {
            public Transform joint;
            public Vector3 start, end;
            public float radius = 0.1f;
        }

        public List<Link> links = new List<Link>();
        public List<Obstacle> colliders = new List<Obstacle>();

        JointTree tree;
        Swinger swinger;
        Trs[] pose;
        Dictionary<Transform, Quaternion> atRest;

        /// <summary>Fills the lists from springs of the library's, such as Wardrobe.AddJoints or a VRM gives.</summary>
        /// <param name="joints">The Transform of each joint of their skeleton.</param>
        public void Assign(Springs springs, IReadOnlyList<Transform> joints)
        {
            Stop();
            int[] contacts = springs.GetContacts();
            colliders = springs.GetColliders().Select(capsule => new Obstacle
            {
                joint = capsule.Joint == Library.None ? transform : joints[capsule.Joint],
                start = capsule.Start.ToUnity(),
                end = capsule.End.ToUnity(),
                radius = capsule.Radius,
            }).ToList();
            links = springs.GetSprings().Select(spring => new Link
            {
                joint = joints[spring.Joint],
                andBelow = false,
                tail = spring.Tail.ToUnity(),
                center = spring.Center == Library.None ? null : spring.Center < 0 ? transform : joints[spring.Center],
                stiffness = spring.Stiffness,
                drag = spring.Drag,
                gravity = spring.Gravity.ToUnity(),
                radius = spring.Radius,
                colliders = contacts.AsSpan(spring.FirstContact, spring.ContactCount).ToArray(),
            }).ToList();
        }

        /// <summary>Forgets all motion. A teleport needs no such call.</summary>
        public void ResetMotion() => swinger?.Reset();

        void OnEnable() => Plugin.Serves(this);
        void OnDisable() => Stop();

        void Stop()
        {
            if (swinger == null)
                return;
            swinger.Dispose();
            swinger = null;
            foreach (KeyValuePair<Transform, Quaternion> joint in atRest)
                if (joint.Key != null)
                    joint.Key.localRotation = joint.Value;
        }

        void LateUpdate()
        {
            if (links.Count == 0 || (swinger == null && !Prepare()))
                return;
            tree.Read(pose);
            try
            {
                swinger.Step(UnitySpace.GetWorld(transform), Time.unscaledDeltaTime, pose);
            }
            catch (VrrigException)
            {
                // The character is scaled to nothing, or nowhere. There is nothing to see until it is back.
                return;
            }
            tree.Write(pose);
        }

        bool Prepare()
        {
            try
            {
                // A later link overrides what an earlier one says of the joints below it.
                var swung = new Dictionary<Transform, Link>();
                foreach (Link link in links.Where(item => item.joint != null))
                    foreach (Transform joint in link.joint.GetComponentsInChildren<Transform>(true))
                        if (joint == link.joint || (link.andBelow && joint.childCount > 0))
                            swung[joint] = link;
                tree = new JointTree(transform, swung.Keys.Concat(links.Select(link => link.center))
                    .Concat(colliders.Select(collider => collider.joint)));
                using (Skeleton skeleton = tree.CreateSkeleton())
                using (Springs springs = CreateSprings(skeleton, swung))
                {
                    swinger = Swinger.Create(springs);
                    pose = skeleton.GetRest();
                }
                atRest = swung.Keys.ToDictionary(joint => joint, joint => joint.localRotation);
            }
            catch (Exception error) when (error is VrrigException || error is InvalidOperationException)
            {
                Debug.LogException(error, this);
                enabled = false;
            }
            return swinger != null;
        }

        Springs CreateSprings(Skeleton skeleton, Dictionary<Transform, Link> swung)
        {
            var springs = new List<Spring>();
            var contacts = new List<int>();
            foreach (Transform joint in swung.Keys)
            {
                Link link = swung[joint];
                bool hasTail = joint == link.joint && !link.tail.Equals(Vector3.zero);
                if (!hasTail && joint.childCount == 0)
                    throw new InvalidOperationException($"{joint.name} has no child, so its link needs a tail");
                springs.Add(new Spring
                {
                    Joint = IndexOf(joint),
                    TailJoint = Library.None,
                    Tail = (hasTail ? link.tail : joint.GetChild(0).localPosition).ToLibrary(),
                    Center = link.center == transform ? Library.CenterModel : IndexOf(link.center),
                    Stiffness = link.stiffness,
                    Drag = link.drag,
                    Gravity = link.gravity.ToLibrary(),
                    Radius = link.radius,
                    FirstContact = contacts.Count,
                    ContactCount = link.colliders.Length,
                });
                contacts.AddRange(link.colliders);
            }
            Capsule[] capsules = colliders.Select(collider => new Capsule
            {
                Joint = IndexOf(collider.joint),
                Start = collider.start.ToLibrary(),
                End = collider.end.ToLibrary(),
                Radius = collider.radius,
            }).ToArray();
            return Springs.Create(skeleton, springs.ToArray(), capsules, contacts.ToArray());
        }

        int IndexOf(Transform joint) => joint == null || joint.IsChildOf(transform) ? tree.IndexOf(joint)
            : throw new InvalidOperationException($"{joint.name} must hang from {name}, which has the Spring Driver");
    }
}
