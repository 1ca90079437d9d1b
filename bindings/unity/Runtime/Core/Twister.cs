using System;

namespace Vrrig
{
    public sealed partial class Twister
    {
        /// <summary>Makes a copy of a rig with twist joints, which follow the old joints.</summary>
        public static void AddJoints(TriangleMesh mesh, Skeleton skeleton, Weights weights, out Skeleton newSkeleton,
            out Weights newWeights, TwistDesc? desc = null, Context context = null) =>
            Checked.TwistAdd(context, mesh, skeleton, weights, desc, out newSkeleton, out newWeights);

        /// <summary>For a rig without twist joints it does nothing.</summary>
        public static Twister Create(Skeleton skeleton, Context context = null) =>
            Checked.TwisterCreate(context, skeleton);

        /// <summary>The skeleton's index of each twist joint.</summary>
        public int[] GetJoints()
        {
            var joints = new int[Checked.TwisterJointCount(this)];
            for (int i = 0; i < joints.Length; i++)
                joints[i] = Checked.TwisterJoint(this, i);
            return joints;
        }

        /// <summary>Turns each twist joint by its share of the roll. Call it once a frame.</summary>
        public void Apply(Span<Trs> pose) => Checked.TwisterApply(this, pose, pose.Length);

        /// <summary>Forgets the last roll, as after a cut.</summary>
        public void Reset() => Checked.TwisterReset(this);
    }
}
