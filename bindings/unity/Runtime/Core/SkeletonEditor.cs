using System;

namespace Vrrig
{
    public sealed unsafe partial class SkeletonEditor
    {
        public static SkeletonEditor Create(Skeleton skeleton, Context context = null) =>
            Checked.EditorCreate(context, skeleton);

        /// <summary>The skeleton so far, which later edits leave as it is.</summary>
        public Skeleton GetSkeleton() => Checked.EditorSkeleton(this);

        /// <summary>Each joint's index in the first skeleton, or None: what <see cref="Model.SetRig"/> takes.</summary>
        public int[] GetSources()
        {
            using (var skeleton = GetSkeleton())
            {
                var sources = new int[skeleton.JointCount];
                Checked.EditorGetSources(this, sources, sources.Length);
                return sources;
            }
        }

        /// <summary>Carries weights over from the first skeleton, in place of binding again.</summary>
        public Weights CarryWeights(Weights weights) => Checked.EditorCarryWeights(this, weights);

        /// <summary>Adds a last joint, at a position in model space.</summary>
        public void Add(string name, int parent, Float3 position, EditFlags flags = EditFlags.None) =>
            Checked.EditorAdd(this, name, parent, new ReadOnlySpan<float>(&position, 3), flags);

        public void Move(int joint, Float3 position, EditFlags flags = EditFlags.None) =>
            Checked.EditorMove(this, joint, new ReadOnlySpan<float>(&position, 3), flags);

        /// <summary>The joint's children pass to its parent.</summary>
        public void Remove(int joint, EditFlags flags = EditFlags.None) => Checked.EditorRemove(this, joint, flags);

        public void Rename(int joint, string name) => Checked.EditorRename(this, joint, name);

        public void Reparent(int joint, int parent) => Checked.EditorReparent(this, joint, parent);

        /// <summary>Makes the twins of a joint, and of those below it, into their mirror images.</summary>
        /// <param name="plane">The mirror Xx + Yy + Zz = W. Null: found from the other twins.</param>
        public void Mirror(int joint, Float4? plane = null)
        {
            Float4 given = plane.GetValueOrDefault();
            Checked.EditorMirror(this, joint, new ReadOnlySpan<float>(&given, plane.HasValue ? 4 : 0));
        }

        public void SetNames(Names names) => Checked.EditorSetNames(this, names);

        public void SetAxes(JointAxes axes) => Checked.EditorSetAxes(this, axes);
    }
}
