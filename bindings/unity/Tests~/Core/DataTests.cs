using System.IO;
using System.Linq;
using System.Text;
using Vrrig;

static class DataTests
{
    public static void AMeshKeepsWhatItIsGiven()
    {
        Float3[] corners = { new Float3(0, 0, 0), new Float3(1, 0, 0), new Float3(0, 2, 0) };
        Float2[] uvs = { new Float2(0, 0), new Float2(1, 0), new Float2(0, 1) };
        Float4[] tangents = Enumerable.Repeat(new Float4(1, 0, 0, -1), 3).ToArray();
        Float3[] normals = Enumerable.Repeat(new Float3(0, 0, 1), 3).ToArray();
        var mesh = TriangleMesh.Create(corners, default, normals, tangents, uvs);
        Check.SameBits(corners, mesh.GetPositions());
        Check.SameBits(uvs, mesh.GetUvs());
        Check.SameBits(tangents, mesh.GetTangents());
        Check.SameBits(new[] { 0, 1, 2 }, mesh.GetTriangles());
        mesh.GetBounds(out Float3 low, out Float3 high);
        Check.SameBits(new[] { corners[0], new Float3(1, 2, 0) }, new[] { low, high });
        Check.That(TriangleMesh.Create(corners, default).GetNormals() == null);
    }

    public static void ASkeletonKeepsWhatItIsGiven()
    {
        int[] humanoid = Enumerable.Repeat(Library.None, Library.BoneCount).ToArray();
        humanoid[(int)HumanoidBone.Hips] = 1;
        var skeleton = Skeleton.Create(new[] { Library.None, 0 }, new[] { Trs.Identity, Trs.Identity },
            new[] { null, "腰" }, new[] { false, true }, humanoid);
        Check.Equal("joint0", skeleton.Name(0));
        Check.Equal(1, skeleton.Find("腰"));
        Check.Equal(1, skeleton.Find(HumanoidBone.Hips));
        Check.Equal(0, skeleton.Parent(1));
        Check.That(!skeleton.Deforms(0) && skeleton.Deforms(1));
    }

    public static void BonesAndRolesHaveNames()
    {
        Check.Equal(HumanoidBone.LeftUpperArm, Library.FindBone(HumanoidBone.LeftUpperArm.Name()));
        Check.Equal(null, Library.FindBone("tail"));
        Check.Equal("leftFoot", Role.LeftFoot.Name());
        Check.Equal(HumanoidBone.Chest, Role.Chest.Bone());
        Check.Equal(Library.Version, Library.PluginVersion);
    }

    public static void WeightsAreSortedAndScaled()
    {
        var weights = Weights.Create(new ushort[] { 0, 2 }, new[] { 1f, 3f }, 5, 2);
        Check.SameBits(new[] { 1, 5, 2 }, new[] { weights.VertexCount, weights.JointCount, weights.Influences });
        Check.SameBits(new ushort[] { 2, 0 }, weights.GetJoints());
        Check.SameBits(new[] { 0.75f, 0.25f }, weights.GetWeights());
        Check.SameBits(new byte[] { 191, 64 }, weights.GetUnorm8());
        Check.SameBits(new ushort[] { 49151, 16384 }, weights.GetUnorm16());
    }

    public static void ClipsAndRecordingsKeepWhatTheyAreGiven()
    {
        Trs[] poses = { Trs.Identity, Trs.Identity };
        poses[1].Position.X = 4;
        var clip = Clip.Create(new[] { 1.0, 3.0 }, poses);
        Check.SameBits(poses, clip.GetPoses());
        Check.SameBits(new[] { 1, clip.Time(1) }, clip.GetTimes());
        var pose = new Trs[clip.JointCount];
        clip.Sample(1.5, pose);
        Check.Equal(1, pose[0].Position.X);
        clip.GetFrame(1, pose);
        Check.Equal(poses[1], pose[0]);

        var recording = Recording.Create(new[] { 2.5 }, Sample.TPose);
        Check.SameBits(new[] { recording.Time(0) }, recording.GetTimes());
        Check.Equal(Sample.TPose[4].Position, recording.GetTrackers()[4].Position);
    }

    public static void MotionIsRetargetedSimulatedAndCompared()
    {
        Clip moved = Sample.Truth.Retarget(Sample.Skeleton, Sample.Skeleton);
        Check.Equal(0, moved.Compare(Sample.Skeleton, moved).Joints);
        Recording recording = moved.Simulate(Sample.Skeleton, out Recording calibration);
        var solver = Solver.Create(Sample.Skeleton);
        solver.Calibrate(calibration.GetTrackers());
        MotionErrors errors = solver.Track(recording).Compare(Sample.Skeleton, moved);
        Check.That(errors.Joints > 0 && errors.Hands < 0.05);
    }

    public static void AModelIsEditedSavedAndRead()
    {
        var model = Model.Create(Sample.Mesh);
        Check.That(model.GetSkeleton() == null);
        model.SetRig(Sample.Skeleton, Sample.Weights);
        model.SetRestPose(Sample.Skeleton.GetTPose());
        model.SetMesh(model.GetMesh());
        model.AddClip(Clip.Create(new[] { 0.0, 1.0 }, Sample.PoseInC(0).Concat(Sample.PoseInC(40)).ToArray()), "wäve");
        model.Scale(2);
        model.Save("mödel.glb");

        var read = Model.Load("mödel.glb");
        Check.Equal(Format.Glb, read.Format);
        Check.Equal("", read.Warnings);
        Check.Equal("wäve", read.ClipName(read.ClipCount - 1));
        Check.Equal(2, read.ExtractClip(0).FrameCount);
        Check.Equal(Sample.Mesh.VertexCount, read.GetWeights().VertexCount);
        read.GetMesh().GetBounds(out Float3 low, out Float3 high);
        Check.Near(3.5, high.Y - low.Y, 0.02);

        byte[] vrm = model.Encode(Format.Vrm, "A title", "An author");
        Check.That(Encoding.UTF8.GetString(vrm).Contains("An author"));
        Check.Equal(Format.Vrm, Model.Decode(vrm).Format);
    }

    public static void EachOtherFormatIsTheSameInAFileAndInMemory()
    {
        Sample.Recording.Save("trackers.csv");
        Check.SameBits(File.ReadAllBytes("trackers.csv"), Sample.Recording.Encode());
        Check.SameBits(Recording.Load("trackers.csv").GetTrackers(),
            Recording.Decode(Sample.Recording.Encode()).GetTrackers());

        Sample.Weights.Save("weights.csv", Sample.Mesh, Sample.Skeleton);
        byte[] weights = Sample.Weights.Encode(Sample.Mesh, Sample.Skeleton);
        Check.SameBits(Weights.Load("weights.csv", Sample.Mesh, Sample.Skeleton).GetWeights(),
            Weights.Decode(weights, Sample.Mesh, Sample.Skeleton).GetWeights());

        Bvh.Save("rest.bvh", Sample.Skeleton, null);
        Files.Save("copy.bvh", Bvh.Encode(Sample.Skeleton, null));
        Check.SameBits(Bvh.Load("copy.bvh", out Skeleton loaded).GetPoses(),
            Bvh.Decode(File.ReadAllBytes("rest.bvh"), out Skeleton decoded).GetPoses());
        Check.SameBits(loaded.GetRest(), decoded.GetRest());
    }
}
