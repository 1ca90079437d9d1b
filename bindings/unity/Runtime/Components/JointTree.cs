using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Vrrig
{
    /// <summary>A character's Transforms as a skeleton, whose model space is the character's own.</summary>
    public sealed class JointTree
    {
        readonly Transform[] joints;
        readonly int[] parents, humanoid;
        readonly Trs[] rest;
        readonly Trs[] seen, wanted; // In Unity's space.

        /// <summary>
        /// Takes the bones of the character's skins and of its humanoid Avatar, with all that they hang from. The pose
        /// that they are in now becomes the rest pose. Without such an Avatar, bones are told by their names.
        /// </summary>
        public JointTree(Transform character) : this(character, FindHumanBones(character),
            character.GetComponentsInChildren<SkinnedMeshRenderer>(true).SelectMany(skin => skin.bones)) { }

        /// <summary>Takes only the given joints, and all that they hang from.</summary>
        public JointTree(Transform character, IEnumerable<Transform> joints)
            : this(character, Array.Empty<Transform>(), joints) { }

        JointTree(Transform character, Transform[] bones, IEnumerable<Transform> others)
        {
            var used = new HashSet<Transform>(bones.Concat(others));
            var found = new List<Transform>();
            Gather(character, used, found);
            joints = found.ToArray();
            parents = Array.ConvertAll(joints, joint => found.IndexOf(joint.parent));
            humanoid = Array.ConvertAll(bones, found.IndexOf);
            rest = new Trs[joints.Length];
            seen = new Trs[joints.Length];
            wanted = new Trs[joints.Length];
            Read(rest);
        }

        /// <summary>In the skeleton's order.</summary>
        public IReadOnlyList<Transform> Joints => joints;

        /// <summary><see cref="Library.None"/> for a Transform that is not among the joints.</summary>
        public int IndexOf(Transform joint) => joint == null ? Library.None : Array.IndexOf(joints, joint);

        public Skeleton CreateSkeleton(Context context = null)
        {
            if (joints.Length == 0)
                throw new InvalidOperationException("the character has no bones: is Optimize Game Objects on?");
            string[] names = Array.ConvertAll(joints, joint => joint.name);
            return Skeleton.Create(parents, rest, names, default, humanoid, context);
        }

        /// <summary>Gives the joints' present pose, in the library's space.</summary>
        public void Read(Span<Trs> pose)
        {
            for (int i = 0; i < joints.Length; i++)
            {
                seen[i].Position = UnitySpace.Copy(joints[i].localPosition);
                seen[i].Rotation = UnitySpace.Copy(joints[i].localRotation);
                seen[i].Scale = UnitySpace.Copy(joints[i].localScale);
            }
            seen.AsSpan().CopyTo(pose);
            AxesConversion.FromUnity.Transforms(pose.Slice(0, joints.Length));
        }

        /// <summary>Moves and turns those joints that differ from the last Read or Write.</summary>
        public void Write(ReadOnlySpan<Trs> pose)
        {
            pose.Slice(0, joints.Length).CopyTo(wanted);
            AxesConversion.ToUnity.Transforms(wanted);
            for (int i = 0; i < joints.Length; i++)
            {
                Vector3 position = UnitySpace.Copy(wanted[i].Position);
                Quaternion rotation = UnitySpace.Copy(wanted[i].Rotation);
                // Unity's == lets small differences pass, and Equals does not.
                if (!position.Equals(UnitySpace.Copy(seen[i].Position)))
                    joints[i].localPosition = position;
                if (!rotation.Equals(UnitySpace.Copy(seen[i].Rotation)))
                    joints[i].localRotation = rotation;
                seen[i] = wanted[i];
            }
        }

        /// <summary>Like Write, but also undoes what an Animator has done to the joints since.</summary>
        public void Overwrite(ReadOnlySpan<Trs> pose)
        {
            Read(wanted);
            Write(pose);
        }

        static Transform[] FindHumanBones(Transform character)
        {
            if (!character.TryGetComponent(out Animator animator) || !animator.isHuman)
                return Array.Empty<Transform>();
            var bones = new Transform[Library.BoneCount];
            for (int bone = 0; bone < bones.Length; bone++)
                bones[bone] = animator.GetBoneTransform(((HumanoidBone)bone).ToUnity());
            return bones;
        }

        /// <summary>Lists, parents first, the descendants that are used or that lead to one which is.</summary>
        static void Gather(Transform parent, HashSet<Transform> used, List<Transform> found)
        {
            for (int i = 0; i < parent.childCount; i++)
            {
                Transform child = parent.GetChild(i);
                int place = found.Count;
                found.Add(child);
                Gather(child, used, found);
                if (found.Count == place + 1 && !used.Contains(child))
                    found.RemoveAt(place);
            }
        }
    }
}
