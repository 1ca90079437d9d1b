using System;
using System.Collections.Generic;
using System.IO;
using UnityEngine;
using Vrrig;

static class WorkflowTests
{
    static Model Rigged()
    {
        var model = Model.Create(Sample.Mesh);
        model.SetRig(Sample.Skeleton, Sample.Weights);
        return model;
    }

    static string SourcePath(string name) => Path.Combine(Environment.GetEnvironmentVariable("VRRIG_SOURCE_DIR"), name);

    public static void AModelIsRiggedPreparedAndTracked()
    {
        var model = Model.Create(Sample.Mesh);
        var prepare = PrepareDesc.Default;
        prepare.Flags = PrepareFlags.SetNames;
        prepare.Names = Names.Mixamo;
        Check.That(model.Rig(prepare: prepare).Confidence > 0.7);
        Check.Equal(model.GetSkeleton().Find("mixamorig:Head"), model.GetSkeleton().Lookup("head"));
        Check.Fails(Result.ErrorArgument, "did you mean", () => model.GetSkeleton().Lookup("haed"));
        prepare.Names = Names.Unreal;
        model.Prepare(prepare);
        Check.That(model.MakeTemplate().Find("pelvis") >= 0);

        var solver = Solver.Create(model.GetSkeleton());
        model.Track(solver, Sample.Recording, "dance");
        Check.Equal("dance", model.ClipName(0));
        var points = new Tracker[Library.RoleCount];
        solver.GetGuide(Guide.Goals, points);
        Check.That(points[(int)Role.Head].Position.Y > points[(int)Role.LeftFoot].Position.Y + 0.5);
    }

    public static void AModelTellsItsStatureAndWhatSavingMended()
    {
        var model = Rigged();
        model.AddClip(Sample.Truth);
        Check.Equal(Sample.Truth.FrameCount, model.MeasureClip(0, out double seconds));
        Check.That(seconds > 0);
        model.Turn(new Float3(0, 0, 1), new Float3(0, -1, 0));
        Check.That(model.GetStature().IsUpright == 0);
        model.Encode(Format.Vrm, flags: SaveFlags.NoSecondary);
        Check.That(model.Warnings.Contains("upright"));
    }

    public static void ABuildSaysWhichReadersItHas()
    {
        string path = SourcePath("tests/io/samples/draco.glb");
        if ((Files.OptionalReaders & Readers.Draco) != 0)
            Check.Equal("", Model.Load(path).Warnings);
        else
            Check.Fails(Result.ErrorUnsupported, "Draco", () => Model.Load(path));
    }

    public static void LinkedFilesComeFromTheFolderOrFromMemory()
    {
        string path = SourcePath("tests/io/samples/house.obj"), library = Model.Load(path).LinkedFile(0);
        Check.Fails(Result.ErrorArgument, "would destroy", () => Files.CheckOutput(library, library));
        var files = new Dictionary<string, byte[]> { ["house.mtl"] = File.ReadAllBytes(library) };
        Check.That(Model.Decode(File.ReadAllBytes(path), files: files).Warnings.Contains("dot.png"));
        Check.Equal("é", Files.DecodeText(new byte[] { 0xFF, 0xFE, 0xE9, 0 }));
    }

    public static void AnEditIsAppliedAndASolverScored()
    {
        var model = Rigged();
        var editor = SkeletonEditor.Create(model.GetSkeleton());
        editor.Rename(Sample.Skeleton.Lookup("head"), "skull");
        model.Apply(editor, Sample.Weights.Round(8));
        Check.That(model.GetSkeleton().Find("skull") >= 0);
        model.FitPlayer(1);
        Check.Near(1, Solver.Create(Rigged().GetSkeleton()).Evaluate(Sample.Truth, out Clip solved).Jitter, 0.9);
        Check.Equal(Sample.Truth.FrameCount, solved.FrameCount);
    }

    public static void AModelIsReshapedByABodyOfModels()
    {
        var model = Rigged();
        var fit = Body.FromModels(new[] { model }).Fit(Sample.Mesh);
        float[] measures = model.Reshape(fit, new Dictionary<Measure, float> { [Measure.Height] = 1.9f });
        Check.Near(1.9, measures[(int)Measure.Height], 0.01);
    }

    public static void NetworksGoToTheirOwnJobs()
    {
        var prior = NeuralNetwork.Load(SourcePath("lib/track/prior.network"));
        var blend = NeuralNetwork.Decode(File.ReadAllBytes(SourcePath("lib/weights/learned/blend.network")));
        Check.Equal(NetworkKind.Prior, prior.Kind);
        Check.Equal(Sample.Skeleton.JointCount, Solver.Create(Sample.Skeleton, network: prior).JointCount);
        Check.Fails(Result.ErrorArgument, "skin weights", () => Solver.Create(Sample.Skeleton, network: blend));
        Check.Fails(Result.ErrorArgument, "pose prior", () => Weights.Bind(Sample.Mesh, Sample.Skeleton, network: prior));
    }
}
