using System;

namespace Vrrig
{
    /// <summary>Poses a humanoid each frame from any subset of the roles. One thread uses it at a time.</summary>
    public sealed unsafe partial class Solver
    {
        public static Solver Create(Skeleton skeleton, SolverDesc? desc = null, Context context = null,
            NeuralNetwork network = null)
        {
            var options = desc ?? SolverDesc.Default;
            using (var layers = new Lease(network))
            {
                options.Network = layers.Pointer;
                var solver = Checked.SolverCreate(context, skeleton, options);
                solver.JointCount = skeleton.JointCount;
                return solver;
            }
        }

        public int JointCount { get; private set; }

        /// <summary>What the solver made of the last frame. Place the avatar at its Root.</summary>
        public SolverStatus Status
        {
            get
            {
                SolverStatus status = default;
                Checked.SolverGetStatus(this, new Span<SolverStatus>(&status, 1), sizeof(SolverStatus));
                return status;
            }
        }

        /// <summary>A stage of the last frame, as a point for each role, to draw when a pose looks wrong.</summary>
        public void GetGuide(Guide guide, Span<Tracker> points) =>
            Checked.SolverGetGuide(this, guide, points, points.Length);

        /// <summary>Straps trackers to a clip of the solver's skeleton, calibrates, solves, and compares.</summary>
        public MotionErrors Evaluate(Clip truth, out Clip solved, SimulateDesc? desc = null)
        {
            MotionErrors errors = default;
            solved = Checked.SolverEvaluate(this, truth, desc, new Span<MotionErrors>(&errors, 1), sizeof(MotionErrors));
            return errors;
        }

        /// <summary>Forgets all motion, as after a cut. The calibration stays.</summary>
        public void Reset() => Checked.SolverReset(this);

        /// <summary>Goes on where another solver is, so that a player can change avatars in mid-stride.</summary>
        public void TakeOver(Solver from) => Checked.SolverTakeOver(this, from);

        /// <summary>Gives the avatar a body that its hands and elbows stay out of.</summary>
        public void SetCapsules(ReadOnlySpan<Capsule> capsules) =>
            Checked.SolverSetCapsules(this, capsules, capsules.Length);

        /// <summary>Says that the real floor lies so many metres over the stage's, as the status may report.</summary>
        public void SetFloor(float height) => Checked.SolverSetFloor(this, height);

        /// <summary>Measures the player and the straps. The exception's message is fit to show the player.</summary>
        /// <param name="trackers">One for each <see cref="Role"/>, over a floor at y = 0. Height needs none.</param>
        /// <param name="eyeHeight">Standing, in metres, for Height and Seated. 0: estimated.</param>
        public void Calibrate(ReadOnlySpan<Tracker> trackers, CalibrationMethod method = CalibrationMethod.TPose,
            float eyeHeight = 0)
        {
            Require.LengthIfGiven(trackers.Length, Library.RoleCount, nameof(trackers));
            var desc = CalibrationDesc.Default;
            desc.Method = method;
            desc.EyeHeight = eyeHeight;
            fixed (Tracker* rawTrackers = trackers)
            {
                desc.Trackers = rawTrackers;
                Checked.SolverCalibrate(this, desc);
            }
        }

        /// <summary>The calibration describes the player, so it suits any avatar, platform and later version.</summary>
        public byte[] EncodeCalibration() =>
            Buffers.Encode((buffer, size) => Checked.SolverEncodeCalibration(this, buffer, buffer.Length, size));

        public void DecodeCalibration(ReadOnlySpan<byte> data) =>
            Checked.SolverDecodeCalibration(this, data, data.Length);

        /// <summary>Solves one frame on a level floor at the origin.</summary>
        public void Step(float deltaTime, ReadOnlySpan<Tracker> trackers, Span<Trs> pose)
        {
            var frame = FrameDesc.Default;
            frame.DeltaTime = deltaTime;
            Step(frame, trackers, pose);
        }

        /// <summary>Solves one frame: a parent-relative transform for each joint.</summary>
        /// <param name="trackers">One for each <see cref="Role"/>, in world space.</param>
        /// <param name="animation">The game's own pose, which may be `pose`. Empty: at rest.</param>
        public void Step(FrameDesc frame, ReadOnlySpan<Tracker> trackers, Span<Trs> pose,
            ReadOnlySpan<Trs> animation = default)
        {
            Require.Length(trackers.Length, Library.RoleCount, nameof(trackers));
            Require.LengthIfGiven(animation.Length, JointCount, nameof(animation));
            fixed (Tracker* rawTrackers = trackers)
            fixed (Trs* rawAnimation = animation)
            {
                frame.Trackers = rawTrackers;
                frame.Animation = rawAnimation;
                Checked.SolverStep(this, frame, pose, pose.Length);
            }
        }

        /// <summary>Resets the solver and solves a whole recording. Play the clip at the status's Scale.</summary>
        public Clip Track(Recording recording, ProgressHandler progress = null)
        {
            var options = TrackDesc.Default;
            using (var relay = new ProgressRelay(progress))
            {
                options.Progress = relay.Function;
                options.ProgressUser = relay.User;
                return Checked.SolverTrack(this, recording, options);
            }
        }
    }
}
