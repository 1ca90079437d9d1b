using System;

namespace Vrrig
{
    // A hand is Role.LeftHand or Role.RightHand. Posing turns only that hand's finger bones.
    public sealed unsafe partial class Hands
    {
        public static Hands Create(Skeleton skeleton, Context context = null) => Checked.HandsCreate(context, skeleton);

        /// <param name="joints">The 26 of OpenXR's hand tracking, in its order: palm, wrist, thumb to little.</param>
        public void Follow(Role hand, ReadOnlySpan<Tracker> joints, Span<Trs> pose)
        {
            Require.Length(joints.Length, Library.HandJointCount, nameof(joints));
            Checked.HandsFollow(this, hand, joints, pose, pose.Length);
        }

        /// <param name="curls">From thumb to little finger: 0 is straight, 1 a fist, and NaN keeps the pose.</param>
        /// <param name="splays">As many, from -1 to 1, or empty.</param>
        public void Curl(Role hand, ReadOnlySpan<float> curls, Span<Trs> pose, ReadOnlySpan<float> splays = default)
        {
            Require.Length(curls.Length, Library.FingerCount, nameof(curls));
            Require.LengthIfGiven(splays.Length, Library.FingerCount, nameof(splays));
            Checked.HandsCurl(this, hand, curls, splays, pose, pose.Length);
        }

        /// <summary>The pose of a controller in a tracked hand, which is what the body solver takes.</summary>
        public static Tracker FindGrip(Role hand, ReadOnlySpan<Tracker> joints)
        {
            Require.Length(joints.Length, Library.HandJointCount, nameof(joints));
            Tracker grip = default;
            Checked.HandsFindGrip(hand, joints, new Span<Tracker>(&grip, 1));
            return grip;
        }
    }
}
