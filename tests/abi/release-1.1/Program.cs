// Written against release 1.1, and frozen: never edit it.
using System;
using Vrrig;

static class Program
{
    static void Check(bool holds, string what)
    {
        if (!holds)
            throw new Exception(what);
    }

    static void Main()
    {
        Check(Library.PluginProblem == null, "plugin");
        var doll = MannequinDesc.Default;
        doll.Detail = 0;
        doll.Cartoon = doll.Feminine = doll.Dressed = 1;
        doll.ArmAngle = 0.65f;
        Mannequin.Create(out TriangleMesh mesh, out Skeleton trueSkeleton, out Weights trueWeights, doll);
        Mannequin.Perform(out Clip truth, out Recording recording, out Recording standing);
        using (var rig = Rig.Create(mesh))
        using (var springs = Wardrobe.AddJoints(mesh, rig.GetSkeleton(), rig.GetWeights(), out Skeleton skeleton,
            out Weights weights))
        using (var solver = Solver.Create(skeleton))
        using (var swinger = Swinger.Create(springs))
        using (var packer = Packer.Create(skeleton))
        using (var remote = Remote.Create(skeleton))
        {
            solver.SetCapsules(Wardrobe.FitCapsules(mesh, skeleton, weights));
            var trackers = new Tracker[Library.RoleCount];
            recording.GetFrame(0, trackers);
            var frame = FrameDesc.Default;
            frame.DeltaTime = 1f / 60;
            frame.Locomotion = new Locomotion { Support = Support.Air };
            Trs[] pose = skeleton.GetRest();
            solver.Step(frame, trackers, pose);
            swinger.Step(solver.Status.Root, frame.DeltaTime, pose);
            Check(springs.Count > 0 && solver.Status.Locomotion.Support == Support.Air, "support");

            var packet = new byte[Library.MaxPacketSize];
            remote.Receive(packet.AsSpan(0, packer.Encode(pose, PacketDesc.Default, packet)), 0);
            remote.Sample(0, pose);
            Check(remote.Status.HasPose == 1, "packet");
        }
    }
}
