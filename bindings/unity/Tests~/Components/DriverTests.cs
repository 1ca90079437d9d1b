using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Testing;
using UnityEngine.XR;
using Vrrig;

static class DriverTests
{
    static BodyDriver Driver(Transform origin = null)
    {
        Scene.Connect();
        var driver = Scene.Character(Sample.Skeleton).gameObject.AddComponent<BodyDriver>();
        driver.input.origin = origin;
        return driver;
    }

    static void Calibrate(BodyDriver driver)
    {
        driver.TryCalibrate(out string problem);
        Check.Equal(null, problem);
    }

    static void Play(BodyDriver driver, int frames, Action<int> after = null)
    {
        Action<float> run = Player.FrameOf(driver);
        for (int frame = 0; frame < frames; frame++)
        {
            Scene.Show(Sample.Frame(frame));
            run(Sample.Step);
            after?.Invoke(frame);
        }
        Check.Equal("", string.Concat(Player.Log));
    }

    /// <summary>Every joint must be where C has it, with Z negated as the devices' is, in the origin's space.</summary>
    static void CheckAgainstC(BodyDriver driver, int frame, double tolerance)
    {
        var matrices = new Matrix[Sample.Skeleton.JointCount];
        Sample.Skeleton.GetMatrices(Sample.PoseInC(frame), matrices);
        for (int joint = 0; joint < matrices.Length; joint++)
        {
            FloatArray16 m = matrices[joint].M;
            Vector3 place = driver.Find(Sample.Skeleton.Name(joint)).position;
            Scene.Near(new Vector3(m[12], m[13], -m[14]) * Sample.RootInC(frame).Scale.X,
                driver.input.origin?.InverseTransformPoint(place) ?? place, tolerance);
        }
    }

    public static void DevicesGiveThePosesOfC()
    {
        BodyDriver driver = Driver();
        Calibrate(driver);
        var steps = new List<Role>();
        driver.FootLanded += (foot, place) =>
        {
            steps.Add(foot);
            Scene.Near(driver.Find(foot.Name()).position, place, 0.25);
        };
        Play(driver, Sample.Recording.FrameCount, frame =>
        {
            if (frame % 10 == 0)
                CheckAgainstC(driver, frame, 1e-3);
        });
        Check.That(steps.Contains(Role.LeftFoot) && steps.Contains(Role.RightFoot));
    }

    public static void TheOriginAndTheAvatarsParentMayBeMovedTurnedAndScaled()
    {
        Transform origin = Scene.Empty("origin");
        origin.SetPositionAndRotation(new Vector3(3, 2, -5), Quaternion.AngleAxis(70, Vector3.up));
        origin.localScale = Vector3.one * 2;
        BodyDriver driver = Driver(origin);
        driver.transform.SetParent(Scene.Empty("parent", origin), false);
        driver.transform.parent.localScale = Vector3.one * 0.1f;
        Calibrate(driver);
        Play(driver, 60);
        CheckAgainstC(driver, 59, 1e-3);
    }

    public static void AHandlerCanChangeThePose()
    {
        BodyDriver driver = Driver();
        Quaternion open = Quaternion.AngleAxis(20, Vector3.right);
        int jaw = driver.Skeleton.Find(HumanoidBone.Jaw);
        driver.Solved += pose => pose[jaw].Rotation = open.ToLibrary();
        Play(driver, 1);
        Check.Near(0, Quaternion.Angle(open, driver.Find("jaw").localRotation), 1e-3);
    }

    public static void TransformsStandInForDevices()
    {
        Transform origin = Scene.Empty("origin");
        origin.SetPositionAndRotation(new Vector3(1, 0, 2), Quaternion.AngleAxis(-40, Vector3.up));
        BodyDriver driver = Driver(origin);
        Transform[] objects = Enumerable.Range(0, 6).Select(i => Scene.Empty($"device{i}", origin)).ToArray();
        driver.input.useDevices = false;
        for (int i = 0; i < 3; i++)
        {
            driver.input.targets.Add(new TrackerInput.Target { role = (Role)i, transform = objects[i] });
            driver.input.unlabelled.Add(objects[5 - i]);
        }
        Action follow = () =>
        {
            for (int i = 0; i < objects.Length; i++)
            {
                objects[i].localPosition = Player.Devices[i].Position;
                objects[i].localRotation = Player.Devices[i].Rotation;
            }
        };
        follow();
        Calibrate(driver);
        for (int frame = 0; frame < 40; frame++)
        {
            Scene.Show(Sample.Frame(frame));
            follow();
            Player.FrameOf(driver)(Sample.Step);
        }
        CheckAgainstC(driver, 39, 1e-3);

        objects[1].gameObject.SetActive(false);
        var trackers = new Tracker[Library.RoleCount];
        driver.input.Read(trackers, true);
        Check.Equal(TrackedFlags.None, trackers[1].Flags);
    }

    public static void ADeviceThatLosesItsPositionKeepsItsRotation()
    {
        BodyDriver driver = Driver();
        Player.Devices[2].Tracking = InputTrackingState.Rotation;
        var trackers = new Tracker[Library.RoleCount];
        driver.input.Read(trackers, true);
        Check.Equal(TrackedFlags.Rotation, trackers[(int)Role.RightHand].Flags);
    }

    public static void ACalibrationIsRefusedInWordsAndOutlastsDisabling()
    {
        BodyDriver driver = Driver();
        Player.Devices[0].Tracking = InputTrackingState.None;
        Check.That(!driver.TryCalibrate(out string problem) && problem.Contains("head") && driver.Calibration == null);

        Scene.Connect();
        Calibrate(driver);
        Play(driver, 30);
        driver.enabled = false;
        driver.enabled = true;
        Play(driver, 30);
        CheckAgainstC(driver, 29, 1e-3);

        BodyDriver other = Driver();
        other.Calibration = driver.Calibration;
        Play(other, 1);
        Check.Equal(driver.Status.EyeHeight, other.Status.EyeHeight);
    }

    public static void AHalfWeightDoesNotCreepToAWholeOne()
    {
        BodyDriver whole = Driver(), half = Driver();
        half.weights.leftArm = 0.5f;
        Action<BodyDriver> hold = driver =>
        {
            Scene.Show(Sample.Frame(0));
            for (int i = 0; i < 60; i++)
                Player.FrameOf(driver)(Sample.Step);
        };
        hold(whole);
        hold(half);
        Func<BodyDriver, float> drop = driver =>
            driver.Find("leftUpperArm").position.y - driver.Find("leftLowerArm").position.y;
        Check.That(drop(half) > 0.3 * drop(whole) && drop(half) < 0.8 * drop(whole));
    }

    public static void TheGroundLiftsOneFootAndATriggerCurlsOneFinger()
    {
        BodyDriver driver = Driver();
        Player.Devices.RemoveRange(3, 3);
        Player.Devices[1].Grip = 0;
        Player.Devices[1].Trigger = 1;
        driver.SetGround(Role.LeftFoot, new Vector3(0, 0.15f, 0), Vector3.up);
        for (int i = 0; i < 60; i++)
            Player.FrameOf(driver)(Sample.Step);
        Check.Near(0.15, driver.Find("leftFoot").position.y - driver.Find("rightFoot").position.y, 0.03);
        Func<string, float> bend = name => Quaternion.Angle(Quaternion.identity, driver.Find(name).localRotation);
        Check.That(bend("leftIndexIntermediate") > 45 && bend("leftMiddleIntermediate") < 15);
    }

    public static void AGripsAnglesUndoATiltedController()
    {
        BodyDriver plain = Driver(), tilted = Driver();
        plain.options.grip = Grip.Hand;
        Player.FrameOf(plain)(Sample.Step);
        tilted.options.gripAngles = new Vector3(30, 20, -10);
        Player.Devices[1].Rotation *= Quaternion.Euler(tilted.options.gripAngles);
        Player.FrameOf(tilted)(Sample.Step);
        Check.Near(0, Quaternion.Angle(plain.Find("leftHand").rotation, tilted.Find("leftHand").rotation), 0.5);
    }

    public static void TheInspectorsDefaultsAreTheLibrarys()
    {
        SolverDesc mine = new BodyOptions().ToDesc(), theirs = SolverDesc.Default;
        Check.Equal(theirs.Estimator, mine.Estimator);
        Check.Equal(theirs.HipsPriority, mine.HipsPriority);
        Check.Equal(theirs.ShoulderMotion, mine.ShoulderMotion);
        Check.Near(theirs.ViewOffset, mine.ViewOffset, 0);
        Check.Near(theirs.GripOffset, mine.GripOffset, 0);
        Check.Equal(theirs.GripRotation.W, mine.GripRotation.W);
    }

    public static void ABadSetUpIsLoggedOnceAndStopsTheDriver()
    {
        BodyDriver looped = Driver(), boneless = Scene.Empty("crate").gameObject.AddComponent<BodyDriver>();
        looped.input.origin = Scene.Empty("origin", looped.transform);
        for (int i = 0; i < 2; i++)
        {
            Player.FrameOf(looped)(Sample.Step);
            Player.FrameOf(boneless)(Sample.Step);
        }
        Check.That(Player.Log.Count == 2 && Player.Log[0].Contains("origin") && Player.Log[1].Contains("no bones"));
    }

    public static void BadInputCostsOnlyItsOwnFrames()
    {
        BodyDriver driver = Driver(Scene.Empty("origin"));
        driver.input.targets.Add(new TrackerInput.Target { role = (Role)99, transform = driver.input.origin });
        Calibrate(driver);
        Action<float> run = Player.FrameOf(driver);
        run(Sample.Step);
        Player.Devices[1].Position = Vector3.one * float.NaN;
        driver.SetGround(Role.LeftFoot, Vector3.one * float.NaN, Vector3.up);
        run(Sample.Step);
        Check.Equal(0, Player.Log.Count);

        Vector3 before = driver.Find("head").position;
        driver.input.origin.localScale = Vector3.zero;
        for (int i = 0; i < 5; i++)
        {
            run(Sample.Step);
            Player.BeforeRender();
        }
        Check.That(driver.enabled && Player.Log.Count == 1 && Player.Log[0].Contains("stage"));
        Scene.Near(before, driver.Find("head").position, 0);

        Player.Log.Clear();
        driver.input.origin.localScale = Vector3.one;
        Play(driver, 60);
        CheckAgainstC(driver, 59, 0.05);
    }

    public static void TheDevicesAreReadAgainBeforeRendering()
    {
        BodyDriver driver = Driver();
        Calibrate(driver);
        Play(driver, 20);
        Vector3 before = driver.Find("leftHand").position, lift = Vector3.up * 0.04f;
        Player.Devices[1].Position += lift;
        driver.solveBeforeRender = false;
        Player.BeforeRender();
        Scene.Near(before, driver.Find("leftHand").position, 0);
        driver.solveBeforeRender = true;
        Player.BeforeRender();
        Scene.Near(before + lift, driver.Find("leftHand").position, 0.005);
    }

    public static void OnlyACameraAtTheEyesMissesTheHead()
    {
        BodyDriver driver = Driver();
        Play(driver, 10);
        Camera eyes = Scene.Empty("eyes").gameObject.AddComponent<Camera>();
        Camera mirror = Scene.Empty("mirror").gameObject.AddComponent<Camera>();
        eyes.transform.position = Player.Devices[0].Position;
        mirror.transform.position = Player.Devices[0].Position + Vector3.forward;
        Action<float> expect = size => Check.Near(size, driver.Find("head").localScale.x, 1e-3);
        foreach (bool scriptable in new[] { false, true })
        {
            Player.Render(eyes, scriptable, () =>
            {
                expect(0);
                Player.Render(mirror, scriptable, () => expect(1));
                expect(0);
            });
            expect(1);
        }
        Check.That(driver.GetComponentInChildren<SkinnedMeshRenderer>(true).forceMatrixRecalculationPerRender);
        driver.enabled = false;
        Player.Render(eyes, false, () => expect(1));
    }

    public static void ATwistDriverTurnsTheTwistJointAlone()
    {
        Twister.AddJoints(Sample.Mesh, Sample.Skeleton, Sample.Weights, out Skeleton skeleton, out _);
        var driver = Scene.Character(skeleton).gameObject.AddComponent<TwistDriver>();
        Quaternion roll = Quaternion.AngleAxis(80, Vector3.right);
        driver.Find("leftHand").localRotation = roll;
        Action<float> run = Player.FrameOf(driver);
        Check.MakesNoGarbage(() => run(Sample.Step));
        Quaternion half = Quaternion.AngleAxis(40, Vector3.right);
        Check.Near(0, Quaternion.Angle(half, driver.Find("leftLowerArmTwist").rotation), 1);
        Check.Equal(roll, driver.Find("leftHand").localRotation);
    }

    public static void ABodyDriverMakesNoGarbage()
    {
        BodyDriver driver = Driver(Scene.Empty("origin"));
        Calibrate(driver);
        driver.weights.rightArm = 0.5f;
        driver.input.targets.Add(new TrackerInput.Target { role = Role.Chest, transform = Scene.Empty("chest") });
        Player.Devices[1].Grip = Player.Devices[1].Trigger = 0.5f;
        Action<float> run = Player.FrameOf(driver);
        Scene.Box(-Vector3.up, Vector3.one * 2);
        var camera = Scene.Empty("camera").gameObject.AddComponent<Camera>();
        var packet = new byte[Library.MaxPacketSize];
        Action draw = () => { };
        Check.MakesNoGarbage(() =>
        {
            run(Sample.Step);
            Player.BeforeRender();
            Player.Render(camera, false, draw);
            driver.WritePacket(packet);
        });
        Check.That(driver.enabled);
    }
}
