using System;
using System.Linq;
using System.Threading.Tasks;
using Vrrig;

static class PosingTests
{
    const int Hand = (int)HumanoidBone.LeftHand, Fingertip = (int)HumanoidBone.LeftIndexDistal;

    static IkGoal Reach => new IkGoal
    {
        Joint = Hand, Root = (int)HumanoidBone.LeftUpperArm,
        Position = new Float3(0.3f, 1.3f, 0.3f), PositionWeight = 1,
    };

    /// <summary>A flat hand whose fingers point along its wrist's -Z, or, beyond the knuckles, along its -Y.</summary>
    static Tracker[] TrackedHand(bool bent) => Enumerable.Range(0, Library.HandJointCount).Select(joint => new Tracker
    {
        Rotation = bent && joint > 6 ? new Float4(-0.7071068f, 0, 0, 0.7071068f) : Float4.Identity,
        Flags = joint < 2 ? TrackedFlags.Both : TrackedFlags.Rotation,
    }).ToArray();

    public static void PosesAreThoseOfCToTheBit()
    {
        Solver solver = Sample.CalibratedSolver();
        var pose = new Trs[solver.JointCount];
        for (int frame = 0; frame < Sample.Recording.FrameCount; frame++)
        {
            solver.Step(Sample.Step, Sample.Frame(frame), pose);
            Check.SameBits(Sample.PoseInC(frame), pose);
            Check.Equal(Sample.RootInC(frame), solver.Status.Root);
        }
    }

    public static void BorrowedSolversOnOtherThreadsGiveTheSamePoses()
    {
        Solver[] owners = Enumerable.Range(0, 4).Select(_ => Sample.CalibratedSolver()).ToArray();
        Parallel.ForEach(Array.ConvertAll(owners, owner => new BorrowedSolver(owner)), solver =>
        {
            var pose = new Trs[Sample.Skeleton.JointCount];
            for (int frame = 0; frame <= 60; frame++)
                Check.Equal(Result.Ok, solver.Step(Sample.Step, Sample.Frame(frame), pose));
            Check.SameBits(Sample.PoseInC(60), pose);
            Check.Equal(Result.Ok, solver.GetStatus(out SolverStatus status));
            Check.Equal(Sample.RootInC(60), status.Root);
            Check.Equal(Result.ErrorArgument, solver.Step(0, new Tracker[3], pose));
            Check.Equal(Result.ErrorCapacity, solver.Step(0, Sample.TPose, new Trs[3]));
        });
        GC.KeepAlive(owners);
    }

    public static void HandlesMakeAnAnimation()
    {
        Poser poser = Poser.Create(Sample.Skeleton);
        Timeline timeline = Timeline.Create(poser);
        var handles = new PoseHandle[poser.HandleCount];
        int wrist = poser.FindHandle("leftWrist");
        timeline.Add(0);
        poser.Move(wrist, Reach.Position);
        Check.Equal(1, timeline.Add(0));
        Check.That(poser.Undo() && !poser.Undo());

        Timeline read = Timeline.Decode(timeline.Encode(), poser);
        read.Recall(0, 1);
        poser.GetHandles(handles);
        Check.Near(Reach.Position, handles[wrist].Position, 1e-4);
        Check.Equal(13, read.Bake(0).FrameCount);
        Check.Fails(Result.ErrorArgument, "no key 2", () => read.Remove(0, 2));

        PoseCursor cursor = PoseCursor.Create(poser);
        var input = new CursorInput { Position = Reach.Position, Rotation = Float4.Identity, Radius = 0.01f };
        Check.Equal(wrist, cursor.Update(input).Handle);
        cursor.Place(new Float3(5, 0, 0), scale: 0.5f);
        Check.Near(5, cursor.Placement.Position.X, 1e-3);
        Check.Equal(CursorPhase.Idle, cursor.Update(input).Phase);
    }

    public static void PinsAndKeysAreEditedAndUndone()
    {
        Poser poser = Poser.Create(Sample.Skeleton);
        Timeline timeline = Timeline.Create(poser);
        Trs[] pose = new Trs[Sample.Skeleton.JointCount], played = new Trs[pose.Length];
        Check.Equal("hips", poser.HandleName(0));
        poser.Pin(poser.FindHandle("leftWrist"));
        poser.Move(0, new Float3(0, 0.8f, 0));
        poser.EndDrag();
        poser.GetPose(pose);
        poser.SetPose(default);
        Check.That(poser.Undo() && poser.UndoCount == 2 && poser.RedoCount == 1 && poser.Redo());

        timeline.Add(1);
        timeline.Add(1);
        poser.SetPose(pose);
        timeline.Replace(1, 0);
        Check.Equal(1, timeline.Retime(1, 0, 2));
        Check.That(timeline.Undo() && timeline.UndoCount == 3 && timeline.RedoCount == 1 && timeline.Redo());

        string path = System.IO.Path.GetTempFileName();
        timeline.Save(path);
        Timeline read = Timeline.Load(path, poser);
        System.IO.File.Delete(path);
        Check.That(read.KeyCount(1) == 2 && read.KeyTime(1, 1) == 2);
        read.Sample(1, 2, played);
        Check.Near(pose[0].Position, played[0].Position, 1e-6);
    }

    public static void ACrowdGivesTheSamePoses()
    {
        Solver[] solvers = { Sample.CalibratedSolver(), Sample.CalibratedSolver() };
        var crowd = new Crowd(solvers);
        crowd.Frame(0).Weights[(int)Region.LeftArm] = 0;
        for (int frame = 0; frame <= 30; frame++)
        {
            for (int member = 0; member < crowd.Count; member++)
                Sample.Recording.GetFrame(frame, crowd.Trackers(member));
            crowd.Step(Sample.Step);
        }
        Check.SameBits(Sample.PoseInC(30), crowd.Pose(1).ToArray());
        Check.That(!crowd.Pose(0)[Hand].Equals(crowd.Pose(1)[Hand]));
        solvers[1].Dispose();
        Check.Throws<ObjectDisposedException>(() => crowd.Step(Sample.Step));
    }

    public static void AStoredCalibrationSolvesAWholeRecording()
    {
        var solver = Solver.Create(Sample.Skeleton);
        solver.DecodeCalibration(Sample.CalibratedSolver().EncodeCalibration());
        Check.Equal(Sample.CalibratedSolver().Status.EyeHeight, solver.Status.EyeHeight);
        Check.Equal(Sample.Recording.FrameCount, solver.Track(Sample.Recording).FrameCount);
        solver.Calibrate(default, CalibrationMethod.Height, 1.9f);
        solver.Reset();
        Check.Equal(1.9f, solver.Status.EyeHeight);
    }

    public static void UnlabelledTrackersGetTheirRoles()
    {
        Role[] worn = { Role.RightFoot, Role.Hips, Role.LeftFoot };
        var known = new Tracker[Library.RoleCount];
        Array.Copy(Sample.TPose, known, 3);
        Check.SameBits(worn, Roles.Assign(known, Array.ConvertAll(worn, role => Sample.TPose[(int)role])));
    }

    public static void BothKindsOfIkReachTheirGoal()
    {
        Trs[] limb = Sample.Skeleton.GetRest(), chain = Sample.Skeleton.GetRest(), borrowed = Sample.Skeleton.GetRest();
        Ik.SolveLimb(Sample.Skeleton, Reach, limb);
        Check.Near(Reach.Position, Sample.Skeleton.Place(limb, Hand), 1e-4);
        new BorrowedSkeleton(Sample.Skeleton).SolveLimb(Reach, borrowed, LimbDesc.Default);
        Check.SameBits(limb, borrowed);

        float[] misses = { 1 };
        Ik.Create(Sample.Skeleton).Solve(new[] { Reach }, chain, misses);
        Check.Near(0, misses[0], 1e-3);
        IkLimit[] locked = { new IkLimit { Joint = (int)HumanoidBone.LeftLowerArm } };
        using (var stiff = Ik.Create(Sample.Skeleton, locked))
            new BorrowedIk(stiff).Solve(new[] { Reach }, Sample.Skeleton.GetRest(), misses);
        Check.That(misses[0] > 0.05);
    }

    public static void FingersCurlAndFollow()
    {
        var hands = Hands.Create(Sample.Skeleton);
        Trs[] curled = Sample.Skeleton.GetRest(), followed = Sample.Skeleton.GetRest();
        float level = Sample.Skeleton.Place(null, Fingertip).Y;
        hands.Curl(Role.LeftHand, new[] { 0, 0.5f, 0, 0, 0 }, curled);
        hands.Follow(Role.LeftHand, TrackedHand(true), followed);
        Check.That(Sample.Skeleton.Place(curled, Fingertip).Y < level - 0.02);
        Check.That(Sample.Skeleton.Place(followed, Fingertip).Y < level - 0.02);
        Check.Equal(TrackedFlags.Both, Hands.FindGrip(Role.LeftHand, TrackedHand(false)).Flags);
    }

    public static void SkinningFollowsThePoseWithinItsRange()
    {
        Trs[] pose = Sample.Skeleton.GetRest();
        pose[0].Position.Y += 1;
        var palette = Palette.Create(Sample.Skeleton, Skinning.DualQuat);
        palette.SetPose(pose);
        var matrices = new Matrix[pose.Length];
        palette.GetMatrices(matrices);
        Check.Near(1, matrices[Hand].M[13], 1e-5);

        Float3[] rest = Sample.Mesh.GetPositions(), posed = new Float3[rest.Length], normals = Sample.Mesh.GetNormals();
        palette.Skin(Sample.Weights, new Vertices(rest, normals), new Vertices(posed, normals), 10, 20);
        Check.Near(rest[10].Y + 1, posed[10].Y, 1e-5);
        Check.Equal(default(Float3), posed[20]);

        using (var skinner = Skinner.Create(Sample.Mesh, Sample.Weights))
        {
            skinner.Apply(palette, new Vertices(posed));
            Check.Near(rest[77].Y + 1, posed[skinner.GetRemap()[77]].Y, 1e-5);
        }
    }

    public static void UnitysAxesAreConverted()
    {
        Check.Equal(new Float3(-1, 2, 3), AxesConversion.ToUnity.Position(new Float3(1, 2, 3)));
        Check.Equal(new Float3(1, 3, 2), new AxesConversion(Axes.Gltf, Axes.Unreal).Direction(new Float3(1, 2, 3)));
        Check.Equal(new Float4(1, -2, -3, 4), AxesConversion.FromUnity.Rotation(new Float4(1, 2, 3, 4)));
        Check.Equal(new Float3(1, 1, 1), AxesConversion.ToUnity.Transform(Trs.Identity).Scale);
        int[] triangle = { 0, 1, 2 };
        AxesConversion.ToUnity.Triangles(triangle);
        Check.SameBits(new[] { 0, 2, 1 }, triangle);
        Check.Throws<ArgumentException>(() => new AxesConversion((Axes)9, Axes.Gltf));
    }

    public static void AFrameMakesNoGarbage()
    {
        Skeleton skeleton = Sample.Skeleton;
        Solver solver = Sample.CalibratedSolver();
        var crowd = new Crowd(new[] { Sample.CalibratedSolver(), Sample.CalibratedSolver() });
        var hands = Hands.Create(skeleton);
        var ik = Ik.Create(skeleton);
        var twister = Twister.Create(skeleton);
        var palette = Palette.Create(skeleton);
        Tracker[] trackers = Sample.Frame(0), joints = TrackedHand(true);
        Trs[] pose = skeleton.GetRest();
        Float3[] rest = Sample.Mesh.GetPositions(), posed = Sample.Mesh.GetPositions();
        var matrices = new Matrix[pose.Length];
        var curls = new float[Library.FingerCount];
        IkGoal[] goals = { Reach };

        Check.MakesNoGarbage(() =>
        {
            Sample.Recording.GetFrame(5, trackers);
            AxesConversion.ToUnity.Trackers(trackers);
            AxesConversion.FromUnity.Trackers(trackers);
            Sample.Truth.Sample(1, pose);
            solver.Step(FrameDesc.Default, trackers, pose, pose);
            Check.That(solver.Status.Feet[0].Position.Y < 1);
            crowd.Step(Sample.Step);
            hands.Curl(Role.LeftHand, curls, pose);
            hands.Follow(Role.RightHand, joints, pose);
            Hands.FindGrip(Role.RightHand, joints);
            ik.Solve(goals, pose);
            Ik.SolveLimb(skeleton, goals[0], pose);
            twister.Apply(pose);
            skeleton.GetMatrices(pose, matrices);
            palette.SetPose(pose);
            palette.Skin(Sample.Weights, new Vertices(rest), new Vertices(posed));
        });
        Check.MakesNoGarbage(() => Check.That(Result.Ok == (
            new BorrowedClip(Sample.Truth).Sample(1, pose) |
            new BorrowedSolver(solver).Step(Sample.Step, trackers, pose) |
            new BorrowedHands(hands).Curl(Role.LeftHand, curls, pose) |
            new BorrowedHands(hands).Follow(Role.RightHand, joints, pose) |
            new BorrowedTwister(twister).Apply(pose) |
            new BorrowedSkeleton(skeleton).GetMatrices(pose, matrices) |
            new BorrowedSkin(palette, Sample.Weights).SetPose(pose) |
            new BorrowedSkin(palette, Sample.Weights).Skin(new Vertices(rest), new Vertices(posed)))));

        // The measure itself must be able to fail.
        Check.Throws<Exception>(() => Check.MakesNoGarbage(() => skeleton.GetRest()));
    }
}
