// Written against release 1.0, and frozen: never edit it.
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
        Mannequin.Create(out TriangleMesh mesh, out Skeleton skeleton, out Weights weights);
        Mannequin.Perform(out Clip truth, out Recording recording, out Recording standing);
        var desc = RigDesc.Default;
        desc.Flags = RigFlags.NoFingers;
        var bind = BindDesc.Default;
        bind.Method = BindMethod.Heat;
        using (var context = Context.Create())
        using (var rig = Rig.Create(mesh, desc, bind, null, null, (stage, fraction) => true, context))
        using (var solver = Solver.Create(rig.GetSkeleton(), SolverDesc.Default, context))
        using (var model = Model.Create(mesh))
        {
            Check(rig.Confidence > Library.Doubtful, "confidence");
            solver.Calibrate(standing.GetTrackers());
            var trackers = new Tracker[Library.RoleCount];
            recording.GetFrame(0, trackers);
            solver.Step(1f / 60, trackers, new Trs[solver.JointCount]);
            Check(solver.Status.Posture == Posture.Standing, "posture");
            model.SetRig(rig.GetSkeleton(), Weights.Bind(mesh, rig.GetSkeleton(), bind));
            model.AddClip(solver.Track(recording), "tracked");
            Check(Model.Decode(model.Encode()).ClipName(0) == "tracked", "clip");
        }
    }
}
