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

        public Travel travel = new Travel();

        [Tooltip("A floor that planted feet stay put on, such as a deck without a collider. Most games need none.")]
        public Transform stage;

        [Tooltip("Is placed where devices meet the avatar. Hang the camera from it for a seated player or Own Size.")]
        public Transform deviceParent;

        [Tooltip("Solve again with the devices' latest poses just before rendering, as the camera does.")]
        public bool solveBeforeRender = true;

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
        Packer packer;
        HeadHider hider;
        FrameDesc frame;
        Capsule[] capsules;
        Trs[] animated, solved;
        byte[] calibration;
        bool isPosed, isFailing, hasOwnGround;
        double posedAt;

        /// <summary>Gives the foot, and where it came down in the world.</summary>
        public event Action<Role, Vector3> FootLanded;

        /// <summary>
        /// Lends each pose for changes, such as tracked fingers, before the joints take it. A frame has a second one
        /// just before rendering.
        /// </summary>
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
            problem = Library.PluginProblem;
            if (problem != null)
                return false;
            Prepare();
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

        /// <summary>Sets the ground under Role.LeftFoot or Role.RightFoot, in the world. No ray is cast then.</summary>
        public void SetGround(Role foot, Vector3 point, Vector3 normal)
        {
            if (Library.PluginProblem != null)
                return;
            Prepare();
            float height = Stage == null ? point.y : Stage.InverseTransformPoint(point).y;
            hasOwnGround = true;
            frame.Ground[foot - Role.LeftFoot] = new Ground { Height = height, Normal = normal.ToLibrary() };
        }

        /// <summary>Holds a hand's grip or a foot's sole at a point in the world. A weight of 0 lets it go.</summary>
        public void Pin(Role limb, Vector3 point, float weight = 1)
        {
            if (Library.PluginProblem != null)
                return;
            Prepare();
            var pin = new Pin { Position = point.ToLibrary(), Weight = weight };
            if (limb == Role.LeftHand || limb == Role.RightHand)
                frame.HandPins[limb - Role.LeftHand] = pin;
            else if (limb == Role.LeftFoot || limb == Role.RightFoot)
                frame.FootPins[limb - Role.LeftFoot] = pin;
            else
                throw new ArgumentException($"{limb} is no hand or foot", nameof(limb));
        }

        /// <summary>Goes on in mid-stride where the player's last avatar is. Disable that one afterwards.</summary>
        public void TakeOver(BodyDriver from)
        {
            Prepare();
            from.Prepare();
            solver.TakeOver(from.solver);
            calibration = from.calibration;
            input.Straps = from.input.Straps;
            travel.TakeOver(from.travel);
            Status = from.Status;
        }

        /// <summary>Writes the latest pose for a RemoteAvatar, and returns its size: 0 if there is none.</summary>
        /// <param name="buffer">Of <see cref="Library.MaxPacketSize"/> bytes.</param>
        public int WritePacket(Span<byte> buffer, bool fingers = false)
        {
            if (!isPosed)
                return 0;
            var desc = PacketDesc.Default;
            desc.Fingers = fingers ? 1 : 0;
            desc.Time = posedAt;
            desc.Root = Status.Root;
            desc.Teleports = Status.Teleports;
            packer = packer ?? Packer.Create(skeleton);
            return packer.Encode(solved, desc, buffer);
        }

        /// <summary>Forgets all motion, as after a cut. The calibration stays.</summary>
        public void ResetMotion()
        {
            solver?.Reset();
            travel.Reset(transform);
        }

        Transform Stage => stage != null ? stage : input.origin;

        bool Carries(Transform other) => other != null && other.IsChildOf(transform);

        // The joints are read now, before the Animator moves them. The solver waits for its first use, so that a script
        // can add this component and then set its options.
        void OnEnable()
        {
            if (!Plugin.Serves(this))
                return;
            tree = tree ?? new JointTree(transform);
            Application.onBeforeRender += SolveAgain;
        }

        void OnDisable()
        {
            Application.onBeforeRender -= SolveAgain;
            hider?.Dispose();
            packer?.Dispose();
            solver?.Dispose();
            hands?.Dispose();
            skeleton?.Dispose();
            solver = null;
            packer = null;
            hider = null;
            isPosed = false;
        }

        void Prepare()
        {
            if (solver != null)
                return;
            if (Library.PluginProblem != null)
                throw new DllNotFoundException(Library.PluginProblem);
            if (Carries(input.origin) || Carries(stage))
                throw new InvalidOperationException("the avatar moves, so the origin and stage must not hang from it");
            tree = tree ?? new JointTree(transform);
            skeleton = tree.CreateSkeleton();
            hands = Hands.Create(skeleton);
            frame = FrameDesc.Default;
            hasOwnGround = false;
            travel.Reset(transform);
            animated = skeleton.GetRest();
            solved = skeleton.GetRest();
            solver = Solver.Create(skeleton, options.ToDesc());
            if (Calibration != null)
                solver.DecodeCalibration(calibration);
            Status = solver.Status;
            if (options.selfContact)
                solver.SetCapsules(capsules = capsules ?? FitCapsules());
            if (options.hideHead)
                hider = new HeadHider(transform, tree.Joints[skeleton.Find(HumanoidBone.Head)]);
        }

        Capsule[] FitCapsules()
        {
            try
            {
                return SkinReader.FitCapsules(transform, tree, skeleton);
            }
            catch (Exception error) when (error is VrrigException || error is ArgumentException)
            {
                Debug.LogWarning($"The hands of {name} may sink into its body: {error.Message}", this);
                return Array.Empty<Capsule>();
            }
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
            }
            catch (Exception error) when (error is VrrigException || error is InvalidOperationException)
            {
                Debug.LogException(error, this);
                enabled = false;
                return;
            }

            // The player keeps moving while the game is slowed or paused.
            frame.DeltaTime = Time.unscaledDeltaTime;
            weights.CopyTo(ref frame);
            tree.Read(animated);
            input.Read(trackers, true);
            Tracker head = trackers[(int)Role.Head];
            bool hasHead = (head.Flags & TrackedFlags.Position) != 0;
            frame.Locomotion = travel.Measure(stage == null ? input.origin : null,
                hasHead ? head.Position.ToUnity() : Status.Camera.Position.ToUnity(), frame.DeltaTime);
            for (int i = 0; i < Library.ProbeCount; i++)
                frame.Hits[i] = hasOwnGround ? default : travel.Cast(Status.Probes[i], input.origin);
            if (!Solve())
                return;
            posedAt = Time.unscaledTimeAsDouble;
            for (int side = 0; side < 2; side++)
                if ((Status.Feet[side].Flags & FootFlags.Landed) != 0)
                    FootLanded?.Invoke(Role.LeftFoot + side, Status.Feet[side].Position.ToUnity());
        }

        // After a Tracked Pose Driver, whose Transform may be a target.
        [BeforeRenderOrder(1000)]
        void SolveAgain()
        {
            if (!solveBeforeRender || !isPosed || isFailing)
                return;
            frame.DeltaTime = 0;
            for (int i = 0; i < Library.ProbeCount; i++)
                frame.Hits[i] = default; // They answered the probes before the last.
            input.Read(trackers, true);
            Solve();
        }

        // A frame that the solver refuses leaves the avatar as it was. Only the first of a run of them is logged.
        bool Solve()
        {
            try
            {
                frame.Stage = UnitySpace.GetWorld(Stage);
                solver.Step(frame, trackers, solved, animated);
                for (Role hand = Role.LeftHand; curlFingers && hand <= Role.RightHand; hand++)
                    if (input.ReadCurls(hand, curls))
                        hands.Curl(hand, curls, solved);
            }
            catch (VrrigException error)
            {
                if (!isFailing)
                    Debug.LogWarning($"{name} keeps its pose while {error.Message}", this);
                isFailing = true;
                return false;
            }
            isFailing = false;
            isPosed = true;
            Status = solver.Status;
            Solved?.Invoke(solved);
            tree.Write(solved);
            UnitySpace.SetWorld(transform, Status.Root);
            if (deviceParent != null)
                UnitySpace.SetWorld(deviceParent, Status.Origin);
            hider?.Aim(Status.Camera.Position.ToUnity(), Status.WorldScale);
            return true;
        }
    }
}
