using System;

namespace Vrrig
{
    public sealed unsafe partial class Skeleton
    {
        /// <param name="parents">For each joint an earlier one, or <see cref="Library.None"/>.</param>
        /// <param name="rest">Relative to the parent.</param>
        /// <param name="deforms">False for a joint that takes no weight. Empty: all take some.</param>
        /// <param name="humanoid">A joint or None for each <see cref="HumanoidBone"/>. Empty: found from names.</param>
        public static Skeleton Create(ReadOnlySpan<int> parents, ReadOnlySpan<Trs> rest, string[] names = null,
            ReadOnlySpan<bool> deforms = default, ReadOnlySpan<int> humanoid = default, Context context = null)
        {
            names = names ?? Array.Empty<string>();
            Require.Length(rest.Length, parents.Length, nameof(rest));
            Require.LengthIfGiven(names.Length, parents.Length, nameof(names));
            Require.LengthIfGiven(deforms.Length, parents.Length, nameof(deforms));
            Require.LengthIfGiven(humanoid.Length, Library.BoneCount, nameof(humanoid));
            using (var strings = new PinnedStrings(names))
            fixed (IntPtr* rawNames = strings.Pointers)
            fixed (int* rawParents = parents, rawHumanoid = humanoid)
            fixed (Trs* rawRest = rest)
            fixed (bool* rawDeforms = deforms)
            {
                var desc = SkeletonDesc.Default;
                desc.JointCount = parents.Length;
                desc.Parents = rawParents;
                desc.Rest = rawRest;
                desc.Names = (byte**)rawNames;
                desc.Deforms = (byte*)rawDeforms;
                desc.Humanoid = rawHumanoid;
                return Checked.SkeletonCreate(context, desc);
            }
        }

        public int JointCount => Checked.SkeletonJointCount(this);

        public string Name(int joint) => Checked.SkeletonJointName(this, Require.Index(joint, JointCount));

        /// <summary><see cref="Library.None"/> for a root.</summary>
        public int Parent(int joint) => Checked.SkeletonJointParent(this, Require.Index(joint, JointCount));

        public bool Deforms(int joint) => Checked.SkeletonJointDeforms(this, Require.Index(joint, JointCount)) != 0;

        /// <summary>The first joint with exactly that name, or <see cref="Library.None"/>.</summary>
        public int Find(string name) => Checked.SkeletonFindJoint(this, name);

        /// <summary>By a name that a person typed: a joint's or a bone's. The exception suggests the nearest.</summary>
        public int Lookup(string name)
        {
            var joint = new int[1];
            Checked.SkeletonLookupJoint(this, name, joint);
            return joint[0];
        }

        /// <summary>The joint that serves as a bone, or <see cref="Library.None"/>.</summary>
        public int Find(HumanoidBone bone) => Checked.SkeletonFindBone(this, bone);

        /// <summary>Throws, naming the first that is missing, unless hips, spine, head and limbs are mapped.</summary>
        public void CheckHumanoid() => Checked.SkeletonCheckHumanoid(this);

        public Trs[] GetRest()
        {
            var pose = new Trs[JointCount];
            GetRest(pose);
            return pose;
        }

        public void GetRest(Span<Trs> pose) => Checked.SkeletonGetRest(this, pose, pose.Length);

        /// <summary>A humanoid standing on y = 0 and facing +Z, with its arms along X and its palms down.</summary>
        public Trs[] GetTPose()
        {
            var pose = new Trs[JointCount];
            Checked.SkeletonGetTPose(this, pose, pose.Length);
            return pose;
        }

        /// <summary>Each joint's matrix in model space, in a pose or, if that is empty, at rest.</summary>
        public void GetMatrices(ReadOnlySpan<Trs> pose, Span<Matrix> matrices)
        {
            Require.LengthIfGiven(pose.Length, matrices.Length, nameof(pose));
            Checked.SkeletonGetMatrices(this, pose, matrices, matrices.Length);
        }
    }
}
