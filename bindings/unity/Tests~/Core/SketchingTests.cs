using Vrrig;

static class SketchingTests
{
    static readonly Float2[] Plank =
        { new Float2(-0.4f, -0.1f), new Float2(0.4f, -0.1f), new Float2(0.4f, 0.1f), new Float2(-0.4f, 0.1f) };

    public static void AShapeIsDrawnCutAndMergedAgain()
    {
        using (var sketch = Sketch.Create())
        {
            int reports = 0;
            Check.Equal(OutlineRepairs.Closed, sketch.Draw(Plank, "plank", progress: (stage, part) => ++reports > 0));
            Check.That(reports > 0 && sketch.GetSkeleton(0).Find("plank1") == 1);
            sketch.Cut(0, default, new Float3(1, 0, 0), CutStyle.Sharp);
            var desc = MergeDesc.Default;
            desc.Shape = 1;
            desc.Joint = sketch.NearestJoint(1, default);
            desc.TargetJoint = sketch.NearestJoint(0, default);
            sketch.Merge(desc);
            Check.Equal(1, sketch.ShapeCount);
            Check.Equal(sketch.GetMesh(0).VertexCount, sketch.GetWeights(0).VertexCount);

            sketch.Copy(0, new Float4(0, 1, 0, 1));
            sketch.Extract(out TriangleMesh mesh, out Skeleton skeleton, out Weights weights);
            Check.Equal(2 * sketch.GetPosedMesh(1).VertexCount, mesh.VertexCount);
            Check.Equal(skeleton.JointCount, weights.JointCount);
        }
    }

    public static void APoseIsUndone()
    {
        using (var sketch = Sketch.Create())
        {
            sketch.Draw(Plank);
            var pose = new Trs[sketch.GetSkeleton(0).JointCount];
            sketch.GetPose(0, pose);
            pose[0].Position.Z = 2;
            sketch.SetPose(0, pose, SketchPoseFlags.Continue);
            sketch.Remove(0);
            Check.That(sketch.Undo() && sketch.Undo() && sketch.Redo());
            Check.That(sketch.UndoCount == 2 && sketch.RedoCount == 1);
            sketch.GetPose(0, pose);
            Check.Equal(2f, pose[0].Position.Z);
        }
    }
}
