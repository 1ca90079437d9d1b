using System;
using System.IO;
using System.Runtime.InteropServices;
using Vrrig;

/// <summary>The coarsest mannequin, and the performance that reference.c solves.</summary>
static class Sample
{
    public const float Step = 1.0f / 30;

    public static readonly TriangleMesh Mesh;
    public static readonly Skeleton Skeleton;
    public static readonly Weights Weights;
    public static readonly Clip Truth;
    public static readonly Recording Recording;
    public static readonly Tracker[] TPose;

    static readonly Trs[] solvedInC =
        MemoryMarshal.Cast<byte, Trs>(File.ReadAllBytes("reference.bin").AsSpan()).ToArray();

    static Sample()
    {
        var body = MannequinDesc.Default;
        body.Detail = 0;
        Mannequin.Create(out Mesh, out Skeleton, out Weights, body);
        body.Height = 1.6f;
        var performance = PerformanceDesc.Default;
        performance.Roles = Library.SixTrackers;
        performance.FrameRate = 30;
        Mannequin.Perform(out Truth, out Recording, out Recording standing, body, performance);
        TPose = standing.GetTrackers();
    }

    public static Tracker[] Frame(int frame)
    {
        var trackers = new Tracker[Library.RoleCount];
        Recording.GetFrame(frame, trackers);
        return trackers;
    }

    public static Trs RootInC(int frame) => solvedInC[frame * (1 + Skeleton.JointCount)];

    public static Trs[] PoseInC(int frame) =>
        solvedInC.AsSpan(frame * (1 + Skeleton.JointCount) + 1, Skeleton.JointCount).ToArray();

    public static Solver CalibratedSolver()
    {
        var solver = Solver.Create(Skeleton);
        solver.Calibrate(TPose);
        return solver;
    }

    /// <summary>Where a joint is in model space.</summary>
    public static Float3 Place(this Skeleton skeleton, Trs[] pose, int joint)
    {
        var matrices = new Matrix[skeleton.JointCount];
        skeleton.GetMatrices(pose, matrices);
        return new Float3(matrices[joint].M[12], matrices[joint].M[13], matrices[joint].M[14]);
    }
}
