using System;

namespace Vrrig
{
    public sealed unsafe partial class Clip
    {
        /// <param name="times">Seconds, strictly rising.</param>
        /// <param name="poses">A whole pose for each time, one after another.</param>
        public static Clip Create(ReadOnlySpan<double> times, ReadOnlySpan<Trs> poses, Context context = null)
        {
            var desc = ClipDesc.Default;
            desc.FrameCount = times.Length;
            desc.JointCount = Require.Groups(poses.Length, times.Length, nameof(poses));
            fixed (double* rawTimes = times)
            fixed (Trs* rawPoses = poses)
            {
                desc.Times = rawTimes;
                desc.Poses = rawPoses;
                return Checked.ClipCreate(context, desc);
            }
        }

        public int JointCount => Checked.ClipJointCount(this);
        public int FrameCount => Checked.ClipFrameCount(this);

        public double Time(int frame) => Checked.ClipFrameTime(this, Require.Index(frame, FrameCount));

        public double[] GetTimes()
        {
            var times = new double[FrameCount];
            Checked.ClipGetTimes(this, times, FrameCount);
            return times;
        }

        /// <summary>Every frame's pose, one after another.</summary>
        public Trs[] GetPoses()
        {
            var poses = new Trs[checked(FrameCount * JointCount)];
            Checked.ClipGetPoses(this, poses, FrameCount);
            return poses;
        }

        public void GetFrame(int frame, Span<Trs> pose) => Checked.ClipGetFrame(this, frame, pose, pose.Length);

        /// <summary>Interpolates, and holds the first and last frames outside the clip.</summary>
        public void Sample(double time, Span<Trs> pose) => Checked.ClipSample(this, time, pose, pose.Length);

        /// <summary>Makes a clip for one humanoid of this clip for another.</summary>
        public Clip Retarget(Skeleton source, Skeleton target, RetargetDesc? desc = null,
            ProgressHandler progress = null, Context context = null)
        {
            var options = desc ?? RetargetDesc.Default;
            using (var relay = new ProgressRelay(progress))
            {
                options.Progress = relay.Function;
                options.ProgressUser = relay.User;
                return Checked.ClipRetarget(context, source, this, target, options);
            }
        }

        /// <summary>Straps trackers to a humanoid, and records them as it moves through this clip.</summary>
        /// <param name="calibration">One frame of the same trackers in a T-pose.</param>
        public Recording Simulate(Skeleton skeleton, out Recording calibration, SimulateDesc? desc = null,
            ProgressHandler progress = null, Context context = null)
        {
            var options = desc ?? SimulateDesc.Default;
            using (var relay = new ProgressRelay(progress))
            {
                options.Progress = relay.Function;
                options.ProgressUser = relay.User;
                Checked.ClipSimulate(context, skeleton, this, options, out Recording recording, out calibration);
                return recording;
            }
        }

        /// <summary>How far this clip is from the true motion of the same skeleton.</summary>
        public MotionErrors Compare(Skeleton skeleton, Clip truth, Context context = null)
        {
            MotionErrors errors = default;
            var into = new Span<MotionErrors>(&errors, 1);
            Checked.ClipCompare(context, skeleton, truth, this, into, sizeof(MotionErrors));
            return errors;
        }
    }
}
