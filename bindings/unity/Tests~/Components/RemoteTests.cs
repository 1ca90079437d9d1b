using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Testing;
using Vrrig;

static class RemoteTests
{
    public static void ARemoteAvatarFollowsThroughLossAndInAnotherPlace()
    {
        Scene.Connect();
        var driver = Scene.Character(Sample.Skeleton).gameObject.AddComponent<BodyDriver>();
        var remote = Scene.Character(Sample.Skeleton).gameObject.AddComponent<RemoteAvatar>();
        remote.delay = 3 * Sample.Step;
        remote.space = Scene.Empty("table");
        remote.space.SetPositionAndRotation(Vector3.one, Quaternion.AngleAxis(50, Vector3.up));
        remote.space.localScale = Vector3.one / 2;
        Check.That(driver.TryCalibrate(out _));
        var skin = remote.GetComponentInChildren<Renderer>(true);
        var packet = new byte[Library.MaxPacketSize];
        Check.That(driver.WritePacket(packet) == 0 && !remote.Receive(packet));
        Player.FrameOf(remote)(Sample.Step);
        Check.That(skin.forceRenderingOff);

        string[] joints = { "head", "leftHand", "rightHand", "leftFoot" };
        var past = new List<Vector3[]>();
        var errors = new List<float>();
        for (int frame = 0; frame < 180; frame++)
        {
            Scene.Show(Sample.Frame(frame));
            Player.FrameOf(driver, remote)(Sample.Step);
            past.Add(Array.ConvertAll(joints, joint => remote.space.TransformPoint(driver.Find(joint).position)));
            if (frame % 7 != 3)
                Check.That(remote.Receive(packet.AsSpan(0, driver.WritePacket(packet, frame % 2 == 0))));
            if (frame > 30)
                errors.AddRange(joints.Zip(past[frame - 3], (joint, was) => Vector3.Distance(was, remote.Find(joint).position)));
        }
        Check.Near(0, errors.Average(), 0.005);
        Check.That(!skin.forceRenderingOff && remote.Status.Starved == 0);

        Action<float> run = Player.FrameOf(remote);
        Check.MakesNoGarbage(() => run(Sample.Step));
        Check.That(remote.Status.Starved > 1 && remote.enabled && Player.Log.Count == 0);
    }

    public static void ThePlaygroundWalksItsDollOverTheStairAndThenObeysTheStick()
    {
        Player.Clear();
        var sample = Scene.Empty("playground").gameObject.AddComponent<Playground>();
        Player.Await(async () =>
        {
            await sample.Build();
            return true;
        });
        Action<float> run = Player.FrameOf(sample, sample.Body, sample.Twin, sample.Body.GetComponent<SpringDriver>());
        for (int frame = 0; frame < 170; frame++)
            run(1.0f / 60);
        float sole = Math.Min(sample.Body.Status.Feet[0].Position.Y, sample.Body.Status.Feet[1].Position.Y);
        Check.Near(0.56, sole, 0.1);
        Scene.Near(sample.Body.Find("head").position + sample.Twin.space.position, sample.Twin.Find("head").position, 0.3);

        Player.Devices.Add(new Device
        {
            Position = Vector3.up * 1.6f, Rotation = Quaternion.identity, Tracking = (UnityEngine.XR.InputTrackingState)3,
        });
        Player.Devices.Add(new Device { Node = UnityEngine.XR.XRNode.LeftHand, Stick = new Vector2 { x = 1 } });
        for (int frame = 0; frame < 60; frame++)
        {
            Player.BeforeRender();
            run(1.0f / 60);
        }
        Check.Near(1.4, sample.Body.Find("head").position.x, 0.1);
        Check.Equal("", string.Concat(Player.Log));
    }
}
