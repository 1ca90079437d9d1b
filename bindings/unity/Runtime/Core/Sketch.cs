using System;

namespace Vrrig
{
    public sealed unsafe partial class Sketch
    {
        public static Sketch Create(Context context = null) => Checked.SketchCreate(context);

        public int ShapeCount => Checked.SketchShapeCount(this);
        public int UndoCount => Checked.SketchUndoCount(this);
        public int RedoCount => Checked.SketchRedoCount(this);

        /// <summary>Inflates a stroke into a new last shape, and says what had to be mended in it.</summary>
        /// <param name="name">Joints are called this and a number.</param>
        public OutlineRepairs Draw(ReadOnlySpan<Float2> points, string name = null, OutlineDesc? desc = null,
            ProgressHandler progress = null)
        {
            var options = desc ?? OutlineDesc.Default;
            OutlineRepairs repairs = default;
            using (var relay = new ProgressRelay(progress))
            fixed (Float2* rawPoints = points)
            fixed (byte* rawName = Utf8.Encode(name))
            {
                options.Points = (float*)rawPoints;
                options.PointCount = points.Length;
                options.PointStride = 0;
                options.Name = rawName;
                options.Progress = relay.Function;
                options.ProgressUser = relay.User;
                Checked.SketchDraw(this, options, new Span<OutlineRepairs>(&repairs, 1));
            }
            return repairs;
        }

        /// <summary>Cuts the limb nearest to a point. The part before the plane becomes a new last shape.</summary>
        public void Cut(int shape, Float3 point, Float3 normal, CutStyle style = CutStyle.Smooth,
            ProgressHandler progress = null)
        {
            var desc = CutDesc.Default;
            desc.Shape = shape;
            desc.Point = point;
            desc.Normal = normal;
            desc.Style = style;
            using (var relay = new ProgressRelay(progress))
            {
                desc.Progress = relay.Function;
                desc.ProgressUser = relay.User;
                Checked.SketchCut(this, desc);
            }
        }

        /// <summary>Hangs one shape from another. The whole takes the lower of their two numbers.</summary>
        public void Merge(MergeDesc desc, ProgressHandler progress = null)
        {
            using (var relay = new ProgressRelay(progress))
            {
                desc.Progress = relay.Function;
                desc.ProgressUser = relay.User;
                Checked.SketchMerge(this, desc);
            }
        }

        /// <summary>Adds a copy of a shape, as posed.</summary>
        /// <param name="mirror">The plane Xx + Yy + Zz = W. Null: the copy is not mirrored.</param>
        public void Copy(int shape, Float4? mirror = null)
        {
            Float4 plane = mirror.GetValueOrDefault();
            Checked.SketchCopy(this, shape, new ReadOnlySpan<float>(&plane, mirror.HasValue ? 4 : 0));
        }

        public void Remove(int shape) => Checked.SketchRemove(this, shape);

        /// <summary>Joint 0 moves the whole shape.</summary>
        public void SetPose(int shape, ReadOnlySpan<Trs> pose, SketchPoseFlags flags = SketchPoseFlags.None) =>
            Checked.SketchSetPose(this, shape, pose, pose.Length, flags);

        public void GetPose(int shape, Span<Trs> pose) => Checked.SketchGetPose(this, shape, pose, pose.Length);

        public int NearestJoint(int shape, Float3 point) =>
            Checked.SketchNearestJoint(this, Require.Index(shape, ShapeCount), new ReadOnlySpan<float>(&point, 3));

        public bool Undo() => Checked.SketchUndo(this) != 0;
        public bool Redo() => Checked.SketchRedo(this) != 0;

        /// <summary>A shape's surface at rest. Later edits leave it as it is, as they do the next three.</summary>
        public TriangleMesh GetMesh(int shape) => Checked.SketchMesh(this, Require.Index(shape, ShapeCount));

        public TriangleMesh GetPosedMesh(int shape) => Checked.SketchPosedMesh(this, Require.Index(shape, ShapeCount));

        public Skeleton GetSkeleton(int shape) => Checked.SketchSkeleton(this, Require.Index(shape, ShapeCount));

        public Weights GetWeights(int shape) => Checked.SketchWeights(this, Require.Index(shape, ShapeCount));

        /// <summary>All shapes as one character, at rest in their poses.</summary>
        public void Extract(out TriangleMesh mesh, out Skeleton skeleton, out Weights weights) =>
            Checked.SketchExtract(this, out mesh, out skeleton, out weights);
    }
}
