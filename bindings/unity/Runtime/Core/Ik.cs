using System;

namespace Vrrig
{
    public sealed unsafe partial class Ik
    {
        /// <param name="limits">At most one a joint. Joints without one turn freely.</param>
        public static Ik Create(Skeleton skeleton, ReadOnlySpan<IkLimit> limits = default, IkDesc? desc = null,
            Context context = null)
        {
            var options = desc ?? IkDesc.Default;
            fixed (IkLimit* rawLimits = limits)
            {
                options.Limits = rawLimits;
                options.LimitCount = limits.Length;
                return Checked.IkCreate(context, skeleton, options);
            }
        }

        /// <summary>Turns a pose's joints to meet all goals at once.</summary>
        /// <param name="misses">Receives the distance that is left to each goal. May be empty.</param>
        public void Solve(ReadOnlySpan<IkGoal> goals, Span<Trs> pose, Span<float> misses = default)
        {
            Require.LengthIfGiven(misses.Length, goals.Length, nameof(misses));
            Checked.IkSolve(this, goals, goals.Length, pose, pose.Length, misses);
        }

        /// <summary>Solves one arm or leg exactly, and needs no handle of its own.</summary>
        public static void SolveLimb(Skeleton skeleton, IkGoal goal, Span<Trs> pose, LimbDesc? desc = null) =>
            Checked.LimbSolve(skeleton, desc, new ReadOnlySpan<IkGoal>(&goal, 1), pose, pose.Length);
    }
}
