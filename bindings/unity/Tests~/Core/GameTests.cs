using System;
using Vrrig;

static class GameTests
{
    public static void AStickWalksOnProbedGround()
    {
        var solver = Sample.CalibratedSolver();
        var pose = new Trs[Sample.Skeleton.JointCount];
        var frame = FrameDesc.Default;
        frame.DeltaTime = Sample.Step;
        frame.Locomotion = new Locomotion { Support = Support.Ground, Velocity = new Float3(0, 0, 1) };
        int landings = 0;
        for (int i = 0; i < 90; i++)
        {
            var trackers = Sample.Frame(0);
            for (int role = 0; role < trackers.Length; role++)
                trackers[role].Position.Z += i * Sample.Step;
            frame.Stage.Position.Z = i * Sample.Step;
            solver.Step(frame, trackers, pose);
            var status = solver.Status;
            for (int probe = 0; probe < Library.ProbeCount; probe++)
            {
                var above = status.Probes[probe].Origin;
                frame.Hits[probe] = new Hit { Point = new Float3(above.X, 0.1f, above.Z), Normal = new Float3(0, 1, 0) };
            }
            if ((status.Feet[0].Flags & FootFlags.Landed) == 0)
                continue;
            landings++;
            Check.Near(0.1, status.Feet[0].Position.Y, 0.01);
        }
        Check.That(landings >= 2);
    }

    public static void AnotherSolverTakesOver()
    {
        var first = Sample.CalibratedSolver();
        var second = Solver.Create(Sample.Skeleton);
        Trs[] one = new Trs[first.JointCount], other = new Trs[first.JointCount];
        first.Step(Sample.Step, Sample.Frame(0), one);
        second.TakeOver(first);
        first.Step(Sample.Step, Sample.Frame(1), one);
        second.Step(Sample.Step, Sample.Frame(1), other);
        Check.Near(one[0].Position, other[0].Position, 1e-4);
    }

    public static void PacketsDriveAFarAvatarWithoutGarbage()
    {
        Lod.ReduceJoints(Sample.Mesh, Sample.Skeleton, Sample.Weights, 20, out var fewer, out _);
        var packer = Packer.Create(Sample.Skeleton);
        var remote = Remote.Create(fewer);
        Trs[] sent = Sample.PoseInC(10), far = new Trs[fewer.JointCount], near = new Trs[sent.Length];
        var packet = new byte[Library.MaxPacketSize];
        var desc = PacketDesc.Default;
        int size = 0;
        Check.MakesNoGarbage(() =>
        {
            desc.Time += 0.05;
            size = packer.Encode(sent, desc, packet);
            remote.Receive(new ReadOnlySpan<byte>(packet, 0, size), desc.Time);
            remote.Sample(desc.Time, far);
        });
        Check.Equal(80, size);
        Check.Near(packer.Decode(new ReadOnlySpan<byte>(packet, 0, size), near).Position, remote.Status.Root.Position, 1e-3);
        packet[9] ^= 1;
        Check.Fails(Result.ErrorData, "damaged", () => remote.Receive(new ReadOnlySpan<byte>(packet, 0, size), 0));
    }
}
