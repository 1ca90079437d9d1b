using System.Collections.Generic;
using System.Linq;
using Vrrig;

static class RiggingTests
{
    public static void PartsGiveACharacterItsOwnRig()
    {
        var own = new Parts.Source
        {
            Name = "own", Mesh = Sample.Mesh, Skeleton = Sample.Skeleton, Weights = Sample.Weights,
        };
        string path = System.IO.Path.GetTempFileName();
        Parts.Create(new[] { own }).Save(path);
        Parts parts = Parts.Decode(Parts.Load(path).Encode());
        System.IO.File.Delete(path);
        PartsFit fit = parts.Fit(Sample.Mesh);
        Check.Equal("own", parts.SourceName(fit.Source(Part.LeftArm)));
        Check.That(fit.Error(Part.Torso, 0) < 0.005 && fit.Assemble().Confidence > 0.9);
        var desc = AssemblyDesc.Default;
        desc.Sources[(int)Part.Torso] = 1;
        Check.Fails(Result.ErrorArgument, Parts.PartName(Part.Torso), () => fit.Assemble(desc));
    }

    public static void AMeshIsRiggedWithAHint()
    {
        Float3 elbow = Sample.Skeleton.Place(null, (int)HumanoidBone.LeftLowerArm);
        elbow.X += 0.04f;
        var bind = BindDesc.Default;
        bind.MaxInfluences = 2;
        var hints = new Dictionary<string, Float3> { ["leftLowerArm"] = elbow };
        using (var rig = Rig.Create(Sample.Mesh, bind: bind, hints: hints))
        {
            Skeleton skeleton = rig.GetSkeleton();
            skeleton.CheckHumanoid();
            Check.Near(elbow, skeleton.Place(null, skeleton.Find(HumanoidBone.LeftLowerArm)), 1e-3);
            Check.Equal(Sample.Mesh.VertexCount, rig.GetWeights().VertexCount);
            Check.That(rig.Confidence > Library.Doubtful && rig.JointConfidence(0) > 0 && rig.Doubt != "");
            Check.That(rig.GetPenalty(Penalty.Asymmetry) >= 0);
            rig.GetAxes(out Float3 up, out Float3 forward);
            Check.Near(new Float3(0, 1, 0), up, 0.05);
            Check.Near(new Float3(0, 0, 1), forward, 0.05);
        }
    }

    public static void ARiggedModelScoresTheRigger()
    {
        Check.Equal(Template.Humanoid, Rig.SuggestTemplate(Sample.Mesh));
        var model = Model.Create(Sample.Mesh);
        model.SetRig(Sample.Skeleton, Sample.Weights);
        var desc = RigDesc.Default;
        desc.Finder = Finder.Learned;
        desc.FingerCount = 2;
        var rig = model.EvaluateRig(out RigErrors errors, desc);
        Check.That(errors.Limbs > 0 && errors.Worst < 0.07 && rig.GetRemarks().Length == 0);
        Check.Equal(Library.None, rig.GetSkeleton().Find(HumanoidBone.LeftMiddleProximal));
        model.GetAxes(out Float3 up, out _);
        Check.Near(new Float3(0, 0, 0), up, 0);
    }

    public static void ACustomSkeletonKeepsItsJoints()
    {
        var desc = RigDesc.Default;
        desc.TemplateKind = Template.Custom;
        desc.Flags = RigFlags.NoWeights;
        var rig = Rig.Create(Sample.Mesh, desc, custom: Sample.Skeleton);
        Check.Equal(Sample.Skeleton.JointCount, rig.GetSkeleton().JointCount);
        Check.That(rig.GetWeights() == null);
    }

    public static void PenaltiesAreFitted()
    {
        PenaltyExample[] examples = { new PenaltyExample { Good = 1 }, new PenaltyExample() };
        examples[1].Penalties[(int)Penalty.ShortCut] = 1;
        Check.Near(1, Rig.FitPenalties(examples, out float margin)[(int)Penalty.ShortCut], 0.05);
        Check.Near(1, margin, 0.05);
    }

    public static void ASilhouetteLabelsEveryVertex()
    {
        using (var silhouette = Silhouette.Create(Sample.Mesh))
        {
            Check.That(silhouette.PartCount >= 5 && silhouette.GetLabels().Distinct().Count() >= 5);
            Check.Equal(Library.None, silhouette.GetPoints()[0].Parent);
            Check.Equal("root", silhouette.GetSkeleton().Name(0));
            Check.That(silhouette.Confidence > 0 && silhouette.JointConfidence(0) > 0);
        }
    }

    public static void BindingKeepsLocksAndGeodesicsGiveTheVoxelWeights()
    {
        var desc = BindDesc.Default;
        desc.Method = BindMethod.Voxel;
        desc.Resolution = 48;
        Weights voxel = Weights.Bind(Sample.Mesh, Sample.Skeleton, desc);
        using (var geodesics = Geodesics.Create(Sample.Mesh, Sample.Skeleton, desc))
            Check.SameBits(voxel.GetWeights(), geodesics.Bind(desc.Alpha).GetWeights());

        var locks = new Locks { Previous = voxel, Vertices = Enumerable.Repeat(true, voxel.VertexCount).ToArray() };
        float[] kept = Weights.Bind(Sample.Mesh, Sample.Skeleton, locks: locks).GetWeights();
        Check.Near(0, kept.Zip(voxel.GetWeights(), (a, b) => System.Math.Abs(a - b)).Max(), 1e-5);
    }

    public static void BindingReportsAPieceThatNoBoneSees()
    {
        // A speck in the air, beside the hip.
        Float3[] speck = { new Float3(0.3f, 0.9f, 0), new Float3(0.3f, 0.91f, 0), new Float3(0.3f, 0.9f, 0.01f) };
        int first = Sample.Mesh.VertexCount;
        var mesh = TriangleMesh.Create(Sample.Mesh.GetPositions().Concat(speck).ToArray(),
            Sample.Mesh.GetTriangles().Concat(Enumerable.Range(first, 3)).ToArray());
        var desc = BindDesc.Default;
        desc.Method = BindMethod.Heat;
        Weights.Bind(mesh, Sample.Skeleton, out Piece[] unseen, desc);
        Check.Equal(first, unseen.Single().FirstVertex);
    }

    public static void TheWeightToolsChangeWhatTheySay()
    {
        Weights weights = Sample.Weights;
        TriangleMesh mesh = Sample.Mesh;
        foreach (float weight in weights.Limit(1).GetWeights())
            Check.Near(1, weight, 1e-6);
        Check.That(weights.Prune(0.2f).GetWeights().All(weight => weight == 0 || weight >= 0.2f));
        Check.That(weights.BindPiece(mesh, 0, 5).GetJoints().All(joint => joint == 5 || joint == 0));
        int rigid = weights.GetWeights().Count(weight => weight == 1);
        Check.That(weights.Smooth(mesh).GetWeights().Count(weight => weight == 1) < rigid);
        Weights mirrored = weights.BindPiece(mesh, 0, (int)HumanoidBone.LeftHand).Mirror(mesh, Sample.Skeleton);
        Check.That(mirrored.GetJoints().Contains((ushort)HumanoidBone.RightHand));

        using (var lod = Lod.Create(mesh, Sample.Skeleton, weights))
        {
            TriangleMesh coarse = lod.GetMesh();
            Check.That(coarse.TriangleCount < mesh.TriangleCount && lod.Error > 0);
            Check.Equal(mesh.GetPositions()[lod.GetSources()[7]], coarse.GetPositions()[7]);
            Check.Equal(lod.GetWeights().VertexCount, weights.Transfer(mesh, coarse, out float matched).VertexCount);
            Check.That(matched > 0.5);
        }
    }

    public static void TwistJointsAreAddedAndFound()
    {
        Twister.AddJoints(Sample.Mesh, Sample.Skeleton, Sample.Weights, out Skeleton skeleton, out Weights weights);
        Check.Equal(skeleton.JointCount, weights.JointCount);
        var twister = Twister.Create(skeleton);
        twister.Reset();
        Check.Equal("leftLowerArmTwist rightLowerArmTwist",
            string.Join(" ", twister.GetJoints().Select(skeleton.Name)));
    }

    public static void ASkeletonIsEdited()
    {
        using (var editor = SkeletonEditor.Create(Sample.Skeleton))
        {
            int added = Sample.Skeleton.JointCount;
            editor.Add("leftWing", (int)HumanoidBone.Hips, new Float3(0.2f, 1.4f, -0.1f));
            editor.Move(added, new Float3(0.1f, 0, 0), EditFlags.Relative);
            editor.Reparent(added, (int)HumanoidBone.Chest);
            editor.Mirror(editor.GetSkeleton().Find("leftWing"), new Float4(1, 0, 0, 0));
            editor.Remove(editor.GetSkeleton().Find("jaw"));
            editor.SetNames(Names.Unreal);
            editor.SetAxes(JointAxes.Bone);

            Skeleton edited = editor.GetSkeleton();
            int wing = edited.Find("rightWing");
            Check.Near(new Float3(-0.3f, 1.4f, -0.1f), edited.Place(null, wing), 1e-4);
            Check.Equal(edited.Find(HumanoidBone.Chest), edited.Parent(wing));
            Check.Equal("pelvis", edited.Name(0));
            Check.Equal(Library.None, editor.GetSources()[wing]);
            Check.Equal(edited.JointCount, editor.CarryWeights(Sample.Weights).JointCount);
        }
    }
}
