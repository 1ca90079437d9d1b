using System;

namespace Vrrig
{
    /// <summary>Steps many solvers, which it does not own, in parallel. One thread uses it at a time.</summary>
    public sealed unsafe class Crowd
    {
        readonly Context context;
        readonly Solver[] solvers;
        readonly int[] jointCounts, firstJoints;
        readonly FrameDesc[] frames;
        readonly Tracker[] trackers;
        readonly Trs[] poses;

        // What one step hands to C, kept so that stepping makes no garbage.
        readonly Lease[] leases;
        readonly IntPtr[] pointers;

        public Crowd(Solver[] solvers, Context context = null)
        {
            this.context = context;
            this.solvers = Array.ConvertAll(solvers, solver => Require.NotNull(solver, nameof(solvers)));
            jointCounts = Array.ConvertAll(solvers, solver => solver.JointCount);
            frames = Array.ConvertAll(solvers, _ => FrameDesc.Default);
            firstJoints = new int[Count + 1];
            for (int i = 0; i < Count; i++)
                firstJoints[i + 1] = firstJoints[i] + jointCounts[i];
            trackers = new Tracker[Count * Library.RoleCount];
            poses = new Trs[firstJoints[Count]];
            leases = new Lease[Count];
            pointers = new IntPtr[3 * Count];
        }

        public int Count => solvers.Length;

        /// <summary>A member's stage, ground and weights.</summary>
        public ref FrameDesc Frame(int member) => ref frames[member];

        /// <summary>To fill before each step: one for each <see cref="Role"/>.</summary>
        public Span<Tracker> Trackers(int member) => trackers.AsSpan(member * Library.RoleCount, Library.RoleCount);

        /// <summary>A member's solved pose.</summary>
        public Span<Trs> Pose(int member) => poses.AsSpan(firstJoints[member], jointCounts[member]);

        /// <summary>Gives the results of stepping each in turn. If any is at fault, none is stepped.</summary>
        /// <param name="animated">Whether each pose has been filled with the game's own animation.</param>
        public void Step(float deltaTime, bool animated = false)
        {
            int leased = 0;
            try
            {
                for (; leased < Count; leased++)
                    leases[leased] = new Lease(solvers[leased]);
                StepLeased(deltaTime, animated);
            }
            finally
            {
                while (leased > 0)
                    leases[--leased].Dispose();
            }
        }

        void StepLeased(float deltaTime, bool animated)
        {
            fixed (IntPtr* rawSolvers = pointers)
            fixed (FrameDesc* firstFrame = frames)
            fixed (Tracker* firstTracker = trackers)
            fixed (Trs* firstPose = poses)
            {
                var rawFrames = (FrameDesc**)(rawSolvers + Count);
                var rawPoses = (Trs**)(rawSolvers + 2 * Count);
                for (int i = 0; i < Count; i++)
                {
                    rawSolvers[i] = leases[i].Pointer;
                    rawFrames[i] = firstFrame + i;
                    rawPoses[i] = firstPose + firstJoints[i];
                    frames[i].DeltaTime = deltaTime;
                    frames[i].Trackers = firstTracker + i * Library.RoleCount;
                    frames[i].Animation = animated ? rawPoses[i] : null;
                }
                Checked.SolverStepMany(context, rawSolvers, rawFrames, rawPoses, jointCounts, Count);
            }
        }
    }
}
