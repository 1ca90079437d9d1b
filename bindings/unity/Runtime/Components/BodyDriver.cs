using System;
using UnityEngine;

namespace Vrrig
{
    /// <summary>
    /// Poses, places and scales a humanoid from VR trackers each frame, over what its Animator plays. The pose that the
    /// character is in when this is first enabled is taken as its rest pose.
    /// </summary>
    [AddComponentMenu("vrrig/Body Driver"), DisallowMultipleComponent, DefaultExecutionOrder(1000)]
    public sealed class BodyDriver : MonoBehaviour
    {
        public TrackerInput input = new TrackerInput();

        [Tooltip("The floor that planted feet stay put on. None: the origin. To walk by stick, move the origin alone.")]
        public Transform stage;

        public PartWeights weights = new PartWeights();

        [Tooltip("Curl the fingers with the controllers' triggers and grips.")]
        public bool curlFingers = true;

        [Tooltip("Read when solving starts: disable and enable the component after a change.")]
        public BodyOptions options = new BodyOptions();

        readonly Tracker[] trackers = new Tracker[Library.RoleCount];
        readonly float[] curls = new float[Library.FingerCount];
        JointTree tree;
        Skeleton skeleton;
        Solver solver;
        Hands hands;
        FrameDesc frame;
        Trs[] animated, solved;
        byte[] calibration;

        /// <summary>Gives the foot, and where it came down in the world.</summary>
        public event Action<Role, Vector3> FootLanded;

        /// <summary>Lends each frame's pose for changes, such as tracked fingers, before the joints take it.</summary>
        public event Action<Trs[]> Solved;

        /// <summary>The skeleton of that pose. It belongs to the driver, and lasts until that is disabled.</summary>
        public Skeleton Skeleton
        {
            get
            {
                Prepare();
                return skeleton;
            }
        }

        /// <summary>Posture, balance and feet in the last frame, in the library's space.</summary>
        public SolverStatus Status { get; private set; }

        /// <summary>What was measured of the player, to store or to send; null before a calibration.</summary>
        public byte[] Calibration
        {
            get => calibration == null || calibration.Length == 0 ? null : (byte[])calibration.Clone();
            set
            {
                Prepare();
                solver.DecodeCalibration(value);
                calibration = solver.EncodeCalibration();
            }
        }

        /// <summary>Measures the player and, in a T-pose, finds the roles of unlabelled trackers.</summary>
        /// <param name="problem">Why nothing was changed, in words fit to show the player.</param>
        /// <param name="eyeHeight">Standing, in metres, for Height and Seated. 0: estimated.</param>
        public bool TryCalibrate(out string problem, CalibrationMethod method = CalibrationMethod.TPose,
            float eyeHeight = 0)
        {
            Prepare();
            problem = null;
            try
            {
                TrackerInput.Source[] straps = method == CalibrationMethod.TPose ? input.FindStraps() : input.Straps;
                input.Read(trackers, straps, false);
                solver.Calibrate(trackers, method, eyeHeight);
                input.Straps = straps;
                calibration = solver.EncodeCalibration();
            }
            catch (VrrigException refusal) when (refusal.Result == Result.ErrorUnsuitable)
            {
                problem = refusal.Message;
            }
            return problem == null;
        }

        /// <summary>Sets the ground under Role.LeftFoot or Role.RightFoot, in the world, from now on.</summary>
        public void SetGround(Role foot, Vector3 point, Vector3 normal)
        {
            Prepare();
            float height = Stage == null ? point.y : Stage.InverseTransformPoint(point).y;
            frame.Ground[foot - Role.LeftFoot] = new Ground { Height = height, Normal = normal.ToLibrary() };
        }

        /// <summary>Forgets all motion, as after a cut. The calibration stays.</summary>
        public void ResetMotion() => solver?.Reset();

        Transform Stage => stage != null ? stage : input.origin;

        bool Carries(Transform other) => other != null && other.IsChildOf(transform);

        // The joints are read now, before the Animator moves them. The solver waits for its first use, so that a script
        // can add this component and then set its options.
        void OnEnable() => tree = tree ?? new JointTree(transform);

        void OnDisable()
        {
            solver?.Dispose();
            hands?.Dispose();
            skeleton?.Dispose();
            solver = null;
        }

        void Prepare()
        {
            if (solver != null)
                return;
            if (Carries(input.origin) || Carries(stage))
                throw new InvalidOperationException("the avatar moves, so the origin and stage must not hang from it");
            tree = tree ?? new JointTree(transform);
            skeleton = tree.CreateSkeleton();
            hands = Hands.Create(skeleton);
            frame = FrameDesc.Default;
            animated = skeleton.GetRest();
            solved = skeleton.GetRest();
            solver = Solver.Create(skeleton, options.ToDesc());
            if (Calibration != null)
                solver.DecodeCalibration(calibration);
        }

        // Where the Animator does not write a joint, the last solution would otherwise be blended in again.
        void Update()
        {
            if (solver != null && !weights.AllSolved)
                tree.Write(animated);
        }

        void LateUpdate()
        {
            try
            {
                Prepare();
                Solve();
            }
            catch (Exception error) when (error is VrrigException || error is InvalidOperationException)
            {
                Debug.LogException(error, this);
                enabled = false;
                return;
            }
            Solved?.Invoke(solved);
            tree.Write(solved);
            UnitySpace.SetWorld(transform, Status.Root);
            for (int side = 0; side < 2; side++)
                if ((Status.Feet[side].Flags & FootFlags.Landed) != 0)
                    FootLanded?.Invoke(Role.LeftFoot + side, Status.Feet[side].Position.ToUnity());
        }

        void Solve()
        {
            // The player keeps moving while the game is slowed or paused.
            frame.DeltaTime = Time.unscaledDeltaTime;
            frame.Stage = UnitySpace.GetWorld(Stage);
            weights.CopyTo(ref frame);
            input.Read(trackers, true);
            tree.Read(animated);
            solver.Step(frame, trackers, solved, animated);
            Status = solver.Status;
            for (Role hand = Role.LeftHand; curlFingers && hand <= Role.RightHand; hand++)
                if (input.ReadCurls(hand, curls))
                    hands.Curl(hand, curls, solved);
        }
    }
}
