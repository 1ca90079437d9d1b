using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Threading;
using Vrrig;

static class LifetimeTests
{
    static Skeleton OneJoint(Context context) =>
        Skeleton.Create(new[] { Library.None }, new[] { Trs.Identity }, new[] { "rôot" }, context: context);

    public static void HandlesOutliveTheirContextAndTheirLender()
    {
        Skeleton lent;
        using (var context = Context.Create())
        using (var skeleton = OneJoint(context))
        using (var editor = SkeletonEditor.Create(skeleton, context))
        {
            lent = editor.GetSkeleton();
            editor.Rename(0, "other");
        }
        Check.Equal("rôot", lent.Name(0));
    }

    public static void DisposingFreesAndMayBeRepeated()
    {
        using (var context = Context.Create())
        {
            long empty = context.MemoryUsed;
            Skeleton skeleton = OneJoint(context);
            Check.That(context.MemoryUsed > empty);
            skeleton.Dispose();
            skeleton.Dispose();
            Check.Equal(empty, context.MemoryUsed);
            Check.Throws<ObjectDisposedException>(() => skeleton.GetRest());
            Check.Throws<ObjectDisposedException>(() => Solver.Create(skeleton));
            Check.Throws<ObjectDisposedException>(() => new BorrowedSkeleton(skeleton));
        }
    }

    public static void TheCollectorFreesWhatIsDropped()
    {
        using (var context = Context.Create())
        {
            long empty = context.MemoryUsed;
            // Mono scans stacks conservatively, so the handle is made on one that goes away.
            var thread = new Thread(() => OneJoint(context));
            thread.Start();
            thread.Join();
            for (int i = 0; i < 100 && context.MemoryUsed != empty; i++)
            {
                Thread.Sleep(10);
                GC.Collect();
                GC.WaitForPendingFinalizers();
            }
            Check.Equal(empty, context.MemoryUsed);
        }
    }

    public static void AHandleThatIsDisposedDuringACallLastsThroughIt()
    {
        using (var context = Context.Create())
        {
            long empty = context.MemoryUsed;
            var mesh = TriangleMesh.Create(Sample.Mesh.GetPositions(), Sample.Mesh.GetTriangles(), context: context);
            long held = context.MemoryUsed;
            Sample.Weights.Smooth(mesh, progress: (stage, fraction) =>
            {
                mesh.Dispose();
                Check.Equal(held, context.MemoryUsed);
                return true;
            });
            Check.Equal(empty, context.MemoryUsed);
        }
    }

    public static void ProgressIsHeardOnTheCallingThreadAndCanCancel()
    {
        var fractions = new List<float>();
        Thread caller = Thread.CurrentThread;
        Sample.CalibratedSolver().Track(Sample.Recording, (stage, fraction) =>
        {
            Check.That(stage.Length > 0 && Thread.CurrentThread == caller);
            fractions.Add(fraction);
            return true;
        });
        Check.That(fractions.Count > 1 && fractions.SequenceEqual(fractions.OrderBy(fraction => fraction)));
        Check.Throws<OperationCanceledException>(() => Rig.Create(Sample.Mesh, progress: (stage, fraction) => false));
    }

    public static void AnExceptionInAHandlerComesOutOfTheCallAndLeaksNothing()
    {
        using (var context = Context.Create())
        {
            long empty = context.MemoryUsed;
            Check.Throws<FormatException>(() => Weights.Bind(Sample.Mesh, Sample.Skeleton, context: context,
                progress: (stage, fraction) => int.Parse(stage) > 0));
            Check.Equal(empty, context.MemoryUsed);
        }
    }

    public static void FailuresCarryTheLibrarysMessage()
    {
        Check.Fails(Result.ErrorData, "7", () => TriangleMesh.Create(new Float3[3], new[] { 0, 1, 7 }));
        Check.Fails(Result.ErrorFile, "nö-such.glb", () => Model.Load("nö-such.glb"));
        Check.Fails(Result.ErrorUnsuitable, "not a humanoid", () => OneJoint(null).CheckHumanoid());
        Check.Fails(Result.ErrorArgument, "skeleton", () => Solver.Create(null));
        Check.Fails(Result.ErrorCapacity, "", () => Sample.Skeleton.GetRest(new Trs[3]));
        var desc = ContextDesc.Default;
        desc.MemoryLimit = 20000;
        Check.Fails(Result.ErrorMemory, "", () => Rig.Create(Sample.Mesh, context: Context.Create(desc)));
    }

    public static void ArraysOfTheWrongLengthNeverReachC()
    {
        Trs[] pose = Sample.Skeleton.GetRest();
        Solver solver = Sample.CalibratedSolver();
        var hands = Hands.Create(Sample.Skeleton);
        Action[] calls =
        {
            () => TriangleMesh.Create(new Float3[3], new int[4]),
            () => TriangleMesh.Create(new Float3[3], new int[3], new Float3[2]),
            () => Skeleton.Create(new int[2], new Trs[1]),
            () => Skeleton.Create(new int[1], new Trs[1], humanoid: new int[3]),
            () => Skeleton.Create(new int[1], new Trs[1], new[] { "a\0b" }),
            () => Sample.Skeleton.GetMatrices(new Trs[1], new Matrix[pose.Length]),
            () => Weights.Create(new ushort[4], new float[3], 1),
            () => Weights.Bind(Sample.Mesh, Sample.Skeleton, locks: new Locks { Vertices = new bool[1] }),
            () => Sample.Weights.Smooth(Sample.Mesh, selected: new bool[1]),
            () => Clip.Create(new double[2], new Trs[3]),
            () => Recording.Create(new double[2], new Tracker[Library.RoleCount]),
            () => Roles.Assign(new Tracker[3], new Tracker[1]),
            () => solver.Calibrate(new Tracker[3]),
            () => solver.Step(0, new Tracker[3], pose),
            () => solver.Step(FrameDesc.Default, Sample.TPose, pose, new Trs[1]),
            () => hands.Curl(Role.LeftHand, new float[4], pose),
            () => hands.Follow(Role.LeftHand, new Tracker[25], pose),
            () => Ik.Create(Sample.Skeleton).Solve(new IkGoal[2], pose, new float[1]),
            () => Palette.Create(Sample.Skeleton).Skin(Sample.Weights, new Vertices(Sample.Mesh.GetPositions()),
                new Vertices(new Float3[1])),
            () => Model.Create(Sample.Mesh).SetRig(Sample.Skeleton, Sample.Weights, new int[1]),
            () => Model.Create(Sample.Mesh).SetMesh(Sample.Mesh, new int[1]),
            () => Solver.Create(Sample.Skeleton, new SolverDesc()),
        };
        foreach (Action call in calls)
            Check.Throws<ArgumentException>(call);
        Check.Throws<IndexOutOfRangeException>(() => Sample.Skeleton.Name(-1));
        Check.Throws<IndexOutOfRangeException>(() => FrameDesc.Default.Weights[Library.RegionCount].ToString());
    }

    // Burst passes no struct by value and marshals nothing, and IL2CPP calls back only to static methods so marked.
    public static void CallsSuitBurstAndCallbacksSuitIl2cpp()
    {
        Type[] plain = { typeof(int), typeof(long), typeof(float), typeof(double), typeof(IntPtr) };
        foreach (MethodInfo call in typeof(Native).GetMethods(BindingFlags.Public | BindingFlags.Static))
            foreach (Type type in call.GetParameters().Select(item => item.ParameterType).Append(call.ReturnType))
                Check.That(type.IsPointer || type.IsEnum || type == typeof(void) || plain.Contains(type));

        Type[] types = typeof(Native).Assembly.GetTypes();
        const BindingFlags hidden = BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance;
        foreach (Type borrowed in types.Where(type => type.Name.StartsWith("Borrowed")))
            Check.That(borrowed.GetFields(hidden).All(field => plain.Take(2).Contains(field.FieldType)));

        FieldInfo held = types.Single(type => type.Name == "ProgressRelay").GetField("callback", hidden);
        MethodInfo target = ((Delegate)held.GetValue(null)).Method;
        Check.That(target.IsStatic);
        Check.That(target.GetCustomAttributes().Any(item => item.GetType().Name == "MonoPInvokeCallbackAttribute"));
    }
}
