using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Testing;
using Vrrig;

/// <summary>A game that moves the XR Origin, and tells the Body Driver nothing.</summary>
static class TravelTests
{
    const float Step = 1.0f / 90;

    static readonly List<Vector3> footsteps = new List<Vector3>();

    /// <summary>A player with three devices, who stands off the origin's centre and faces +Z.</summary>
    public static BodyDriver Wearer()
    {
        Scene.Connect();
        Player.Devices.RemoveRange(3, 3);
        var driver = Scene.Character(Sample.Skeleton).gameObject.AddComponent<BodyDriver>();
        driver.input.origin = Scene.Empty("origin");
        Check.That(driver.TryCalibrate(out _));
        Quaternion about = Quaternion.AngleAxis(180, Vector3.up);
        foreach (Device device in Player.Devices)
        {
            device.Position = about * device.Position + new Vector3(0.5f, 0, 0);
            device.Rotation = about * device.Rotation;
        }
        driver.FootLanded += (foot, place) => footsteps.Add(place);
        Run(driver, 1, origin => { });
        footsteps.Clear();
        return driver;
    }

    static void Run(BodyDriver driver, float seconds, Action<Transform> move, Action after = null)
    {
        Action<float> run = Player.FrameOf(driver);
        for (float time = 0; time < seconds; time += Step)
        {
            move(driver.input.origin);
            run(Step);
            Player.BeforeRender();
            after?.Invoke();
        }
        Check.Equal("", string.Concat(Player.Log));
    }

    static void Advance(Transform moved) => moved.position += Vector3.forward * (1.2f * Step);

    static void TurnAboutTheHead(Transform origin, float degrees)
    {
        Vector3 head = origin.TransformPoint(Player.Devices[0].Position);
        origin.rotation *= Quaternion.AngleAxis(degrees, Vector3.up);
        origin.position += head - origin.TransformPoint(Player.Devices[0].Position);
    }

    public static void MovingTheOriginWalksWithoutSliding()
    {
        BodyDriver driver = Wearer();
        Run(driver, 1, Advance);
        Foot was = driver.Status.Feet[0];
        Run(driver, 2, Advance, () =>
        {
            Foot now = driver.Status.Feet[0];
            if (now.Flags == FootFlags.Planted && was.Flags == FootFlags.Planted)
                Check.Near(was.Position, now.Position, 0.03 * Step);
            was = now;
        });
        Check.That(footsteps.Count >= 4 && footsteps.Count <= 8);
        Check.Equal(Support.Ground, driver.Status.Locomotion.Support);
        Scene.Near(Vector3.forward * 1.2f, driver.Status.Locomotion.Velocity.ToUnity(), 0.01);
    }

    public static void AStageThatStaysWalksTooAndOneThatMovesCarries()
    {
        BodyDriver driver = Wearer();
        driver.stage = Scene.Empty("stage");
        Run(driver, 3, Advance);
        Check.That(footsteps.Count >= 4);

        driver = Wearer();
        driver.travel.walks = false;
        Run(driver, 2, Advance);
        Check.Equal(0, footsteps.Count);
    }

    public static void FeetLandOnAStairAndOnNothingOfThePlayers()
    {
        BodyDriver driver = Wearer();
        Func<float, float> height = z => 0.18f * Math.Max(0, (float)Math.Ceiling((z - 1) / 0.3f));
        Scene.Box(-Vector3.up / 2, new Vector3(20, 1, 20));
        for (int step = 0; step < 14; step++)
            Scene.Box(new Vector3(0, 0.18f * (step + 1) - 0.5f, 1.15f + 0.3f * step), new Vector3(4, 1, 0.3f));
        Scene.Box(new Vector3(0.5f, 0.1f, 0), new Vector3(3, 0.1f, 3)).SetParent(driver.input.origin, false);
        Scene.Box(Vector3.zero, new Vector3(3, 0.3f, 1.8f)).GetComponent<Collider>().isTrigger = true;
        Run(driver, 3.4f, origin =>
        {
            Advance(origin);
            origin.position = new Vector3(0, height(origin.position.z), origin.position.z);
        }, () => Check.Equal(Support.Ground, driver.Status.Locomotion.Support));
        Check.That(footsteps.Count >= 5 && footsteps.Last().y > 1.5f && footsteps[0].y < 0.02f);
        // A foot that straddles an edge stands on the higher step.
        foreach (Vector3 place in footsteps)
            Check.Near(0, Math.Min(Math.Abs(place.y - height(place.z)), Math.Abs(place.y - height(place.z + 0.2f))), 0.02);
    }

    public static void APlatformCarriesThePlayer()
    {
        BodyDriver driver = Wearer();
        Transform deck = Scene.Box(-Vector3.up / 2, new Vector3(4, 1, 4));
        Run(driver, 0.1f, origin => { });
        Run(driver, 2, origin =>
        {
            Advance(deck);
            Advance(origin);
        });
        Check.Equal(0, footsteps.Count);
        Run(driver, 1, Advance);
        Check.That(footsteps.Count > 0);
    }

    public static void TeleportsAndSnapTurnsTakeNoStepButASmoothTurnDoes()
    {
        BodyDriver driver = Wearer();
        int teleports = driver.Status.Teleports + 2;
        Run(driver, Step, origin => origin.position += Vector3.right * 0.8f);
        Run(driver, Step, origin => TurnAboutTheHead(origin, 30));
        Run(driver, 1, origin => { });
        Check.That(footsteps.Count == 0 && driver.Status.Teleports == teleports);

        Run(driver, 2, origin => TurnAboutTheHead(origin, 90 * Step));
        Check.That(footsteps.Count >= 2 && driver.Status.Teleports == teleports);
        Check.Near(-Math.PI / 2, driver.Status.Locomotion.Turn, 0.01);
        Check.Near(default, driver.Status.Locomotion.Velocity, 0.01);
    }

    public static void AFallIsInTheAirAndALedgeIsNot()
    {
        BodyDriver driver = Wearer();
        Scene.Box(-Vector3.up * 3.5f, new Vector3(20, 1, 20));
        Run(driver, 0.5f, origin => { }, () => Check.Equal(Support.Ground, driver.Status.Locomotion.Support));
        float speed = 0;
        Action<Transform> fall = origin =>
            origin.position = Vector3.up * Math.Max(-3, origin.position.y - (speed += 9.81f * Step) * Step);
        Run(driver, 0.7f, fall);
        Check.Equal(Support.Air, driver.Status.Locomotion.Support);
        Run(driver, 1, fall);
        Check.That(driver.Status.Locomotion.Support == Support.Ground && driver.Status.Posture == Posture.Standing);
        Check.Near(-3, driver.Status.Feet[0].Position.Y, 0.02);

        driver.travel.support = Support.Climb;
        Run(driver, Step, origin => { });
        Check.Equal(Support.Climb, driver.Status.Locomotion.Support);
    }

    public static void APinnedHandStaysAndAnotherAvatarTakesOver()
    {
        BodyDriver driver = Wearer();
        Vector3 handle = driver.Find("chest").position + Vector3.forward * 0.4f;
        driver.Pin(Role.LeftHand, handle);
        Run(driver, 1, origin => { });
        Scene.Near(handle, driver.Find("leftHand").position, 0.1);
        Check.Throws<ArgumentException>(() => driver.Pin(Role.Head, handle));

        Run(driver, 1, Advance);
        var next = Scene.Character(Sample.Skeleton).gameObject.AddComponent<BodyDriver>();
        next.input.origin = driver.input.origin;
        next.TakeOver(driver);
        Advance(driver.input.origin);
        Player.FrameOf(driver, next)(Step);
        Scene.Near(driver.Find("leftFoot").position, next.Find("leftFoot").position, 0.01);
        Check.SameBits(driver.Calibration, next.Calibration);
    }

    public static void AtItsOwnSizeTheDevicesAreSizedToTheAvatar()
    {
        BodyDriver driver = Wearer();
        driver.enabled = false;
        driver.options.ownSize = true;
        driver.deviceParent = Scene.Empty("devices");
        driver.enabled = true;
        Run(driver, 1, origin => { });
        Check.Near(1, driver.transform.lossyScale.y, 1e-4);
        Vector3 eyes = (driver.Find("leftEye").position + driver.Find("rightEye").position) / 2;
        Scene.Near(eyes, driver.deviceParent.TransformPoint(Player.Devices[0].Position), 0.02);
    }
}
