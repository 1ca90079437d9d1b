using System;
using System.Linq;
using Vrrig;

static class WardrobeTests
{
    /// <summary>The mannequin's shins, taken for a skirt.</summary>
    static Garb[] Garbs()
    {
        Garb[] garbs = Wardrobe.FindGarbs(Sample.Mesh, Sample.Skeleton);
        Check.That(garbs.All(garb => garb == Garb.Body));
        return Array.ConvertAll(Sample.Mesh.GetPositions(), at => at.Y < 0.5f ? Garb.Skirt : Garb.Body);
    }

    public static void AddedJointsSwingAndAreSaved()
    {
        Springs added = Wardrobe.AddJoints(Sample.Mesh, Sample.Skeleton, Sample.Weights, out Skeleton skeleton,
            out Weights weights, Garbs());
        var model = Model.Create(Sample.Mesh);
        model.SetRig(skeleton, weights);
        model.SetSprings(Springs.Create(skeleton, added.GetSprings(), added.GetColliders(), added.GetContacts()));
        Check.Equal(added.Count, Model.Decode(model.Encode(Format.Vrm)).ExtractSprings().Count);

        var swinger = Swinger.Create(added);
        Trs[] pose = skeleton.GetRest();
        Trs placement = Trs.Identity;
        for (int frame = 0; frame < 10; frame++, placement.Position.Z += 0.05f)
            swinger.Step(placement, Sample.Step, pose);
        int tip = added.GetSprings()[1].TailJoint;
        float atRest = skeleton.Place(skeleton.GetRest(), tip).Z;
        Check.That(skeleton.Place(pose, tip).Z < atRest - 0.01f);
        swinger.Reset();
        swinger.Step(placement, 0, pose);
        Check.Near(atRest, skeleton.Place(pose, tip).Z, 0.001);

        Clip clip = Clip.Create(new[] { 0.0, 1.0 }, skeleton.GetRest().Concat(pose).ToArray());
        Check.Equal(clip.JointCount, added.Bake(clip).JointCount);
        model.AddClip(clip);
        model.BakeSprings(0);
        Check.Equal(1, model.ClipCount);
    }

    public static void CapsulesFitTheBody()
    {
        Capsule head = Wardrobe.FitCapsules(Sample.Mesh, Sample.Skeleton, Sample.Weights)[0];
        Check.Equal(Sample.Skeleton.Lookup("head"), head.Joint);
        Check.Near(0.09, head.Radius, 0.03);

        Solver solver = Sample.CalibratedSolver();
        solver.SetCapsules(new[] { head });
        head.Radius = -1;
        Check.Fails(Result.ErrorData, "radius", () => solver.SetCapsules(new[] { head }));
        solver.SetFloor(0.1f);
        Check.Near(0.1, solver.Status.Floor, 1e-6);
    }

    public static void TheWearerLooksAndSeesNoHead()
    {
        var model = Model.Create(Sample.Mesh);
        model.SetRig(Sample.Skeleton, Sample.Weights);
        GazeDesc desc = model.GetGaze();
        Check.Equal(GazeDesc.Default.Limits.X, desc.Limits.X);
        desc.ByExpression = 1;
        Float4 looks = Gaze.Create(Sample.Skeleton, desc).Apply(new Float3(1, 1.6f, 1), Sample.Skeleton.GetRest());
        Check.That(looks.X > 0 && looks.Y == 0);

        byte[] mask = model.GetFirstPerson();
        Check.That(mask.SequenceEqual(Sample.Weights.GetFirstPerson(Sample.Skeleton)));
        Float3[] positions = Sample.Mesh.GetPositions();
        Check.Near(1.5, Sample.Mesh.SelectTriangles(mask).Max(vertex => positions[vertex].Y), 0.1);
    }
}
