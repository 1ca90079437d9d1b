using System;

// Jobs and Burst code can hold no object and catch no exception, so they take these plain structs, whose calls return a
// Result. A borrowed handle owns nothing: keep its owner, undisposed, until the job is complete.
namespace Vrrig
{
    /// <summary>A <see cref="Solver"/> for a job.</summary>
    public readonly unsafe struct BorrowedSolver
    {
        readonly long solver;
        readonly int jointCount;

        public BorrowedSolver(Solver owner)
        {
            solver = owner.Address;
            jointCount = owner.JointCount;
        }

        public Result Step(float deltaTime, ReadOnlySpan<Tracker> trackers, Span<Trs> pose)
        {
            var frame = FrameDesc.Default;
            frame.DeltaTime = deltaTime;
            return Step(frame, trackers, pose);
        }

        public Result Step(FrameDesc frame, ReadOnlySpan<Tracker> trackers, Span<Trs> pose,
            ReadOnlySpan<Trs> animation = default)
        {
            if (trackers.Length != Library.RoleCount || (!animation.IsEmpty && animation.Length != jointCount))
                return Result.ErrorArgument;
            fixed (Tracker* rawTrackers = trackers)
            fixed (Trs* rawAnimation = animation, rawPose = pose)
            {
                frame.Trackers = rawTrackers;
                frame.Animation = rawAnimation;
                return Native.SolverStep((IntPtr)solver, &frame, rawPose, pose.Length, null);
            }
        }

        public Result GetStatus(out SolverStatus status)
        {
            status = default;
            fixed (SolverStatus* rawStatus = &status)
                return Native.SolverGetStatus((IntPtr)solver, rawStatus, sizeof(SolverStatus), null);
        }
    }

    /// <summary>A <see cref="Twister"/> for a job.</summary>
    public readonly unsafe struct BorrowedTwister
    {
        readonly long twister;

        public BorrowedTwister(Twister owner) => twister = owner.Address;

        public Result Apply(Span<Trs> pose)
        {
            fixed (Trs* rawPose = pose)
                return Native.TwisterApply((IntPtr)twister, rawPose, pose.Length, null);
        }
    }

    /// <summary><see cref="Hands"/> for any number of jobs at once.</summary>
    public readonly unsafe struct BorrowedHands
    {
        readonly long hands;

        public BorrowedHands(Hands owner) => hands = owner.Address;

        public Result Follow(Role hand, ReadOnlySpan<Tracker> joints, Span<Trs> pose)
        {
            if (joints.Length != Library.HandJointCount)
                return Result.ErrorArgument;
            fixed (Tracker* rawJoints = joints)
            fixed (Trs* rawPose = pose)
                return Native.HandsFollow((IntPtr)hands, hand, rawJoints, rawPose, pose.Length, null);
        }

        public Result Curl(Role hand, ReadOnlySpan<float> curls, Span<Trs> pose, ReadOnlySpan<float> splays = default)
        {
            if (curls.Length != Library.FingerCount || (!splays.IsEmpty && splays.Length != Library.FingerCount))
                return Result.ErrorArgument;
            fixed (float* rawCurls = curls, rawSplays = splays)
            fixed (Trs* rawPose = pose)
                return Native.HandsCurl((IntPtr)hands, hand, rawCurls, rawSplays, rawPose, pose.Length, null);
        }
    }

    /// <summary>An <see cref="Ik"/> for a job.</summary>
    public readonly unsafe struct BorrowedIk
    {
        readonly long ik;

        public BorrowedIk(Ik owner) => ik = owner.Address;

        public Result Solve(ReadOnlySpan<IkGoal> goals, Span<Trs> pose, Span<float> misses = default)
        {
            if (!misses.IsEmpty && misses.Length != goals.Length)
                return Result.ErrorArgument;
            fixed (IkGoal* rawGoals = goals)
            fixed (Trs* rawPose = pose)
            fixed (float* rawMisses = misses)
                return Native.IkSolve((IntPtr)ik, rawGoals, goals.Length, rawPose, pose.Length, rawMisses, null);
        }
    }

    /// <summary>A <see cref="Skeleton"/> for any number of jobs at once.</summary>
    public readonly unsafe struct BorrowedSkeleton
    {
        readonly long skeleton;

        public BorrowedSkeleton(Skeleton owner) => skeleton = owner.Address;

        public Result SolveLimb(IkGoal goal, Span<Trs> pose, LimbDesc desc)
        {
            fixed (Trs* rawPose = pose)
                return Native.LimbSolve((IntPtr)skeleton, &desc, &goal, rawPose, pose.Length, null);
        }

        public Result GetMatrices(ReadOnlySpan<Trs> pose, Span<Matrix> matrices)
        {
            if (!pose.IsEmpty && pose.Length != matrices.Length)
                return Result.ErrorArgument;
            fixed (Trs* rawPose = pose)
            fixed (Matrix* rawMatrices = matrices)
                return Native.SkeletonGetMatrices((IntPtr)skeleton, rawPose, rawMatrices, matrices.Length, null);
        }
    }

    /// <summary>A <see cref="Clip"/> for any number of jobs at once.</summary>
    public readonly unsafe struct BorrowedClip
    {
        readonly long clip;

        public BorrowedClip(Clip owner) => clip = owner.Address;

        public Result Sample(double time, Span<Trs> pose)
        {
            fixed (Trs* rawPose = pose)
                return Native.ClipSample((IntPtr)clip, time, rawPose, pose.Length, null);
        }
    }

    /// <summary>A <see cref="Palette"/> with a mesh's weights. Once it is posed, many jobs can skin at once.</summary>
    public readonly unsafe struct BorrowedSkin
    {
        readonly long palette, weights;

        public BorrowedSkin(Palette palette, Weights weights)
        {
            this.palette = palette.Address;
            this.weights = weights.Address;
        }

        public Result SetPose(ReadOnlySpan<Trs> pose)
        {
            fixed (Trs* rawPose = pose)
                return Native.PaletteSetPose((IntPtr)palette, rawPose, pose.Length, null);
        }

        public Result Skin(Vertices rest, Vertices posed, int first = 0, int end = int.MaxValue) =>
            Palette.Match(rest, posed) ? Palette.Skin((IntPtr)palette, (IntPtr)weights, rest, posed, first, end, null)
                                       : Result.ErrorArgument;
    }
}
