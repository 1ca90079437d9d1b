using System;

namespace Vrrig
{
    // Each tool makes new weights, and leaves these as they were.
    public sealed unsafe partial class Weights
    {
        /// <summary>Keeps so many weights a vertex, in a way that leaves no step in the skin.</summary>
        public Weights Limit(int maxInfluences, Context context = null) =>
            Checked.WeightsLimit(context, this, maxInfluences);

        /// <summary>Drops weights below a threshold, but never a vertex's heaviest.</summary>
        public Weights Prune(float threshold, Context context = null) => Checked.WeightsPrune(context, this, threshold);

        /// <summary>Rounds to steps of 8 or 16 bits.</summary>
        public Weights Round(int bits, Context context = null) => Checked.WeightsRound(context, this, bits);

        /// <summary>Blurs along the surface.</summary>
        /// <param name="selected">One a vertex. Empty: all.</param>
        public Weights Smooth(TriangleMesh mesh, SmoothDesc? desc = null, ReadOnlySpan<bool> selected = default,
            ProgressHandler progress = null, Context context = null)
        {
            Require.LengthIfGiven(selected.Length, VertexCount, nameof(selected));
            var options = desc ?? SmoothDesc.Default;
            using (var relay = new ProgressRelay(progress))
            fixed (bool* rawSelected = selected)
            {
                options.Selected = (byte*)rawSelected;
                options.Progress = relay.Function;
                options.ProgressUser = relay.User;
                return Checked.WeightsSmooth(context, mesh, this, options);
            }
        }

        /// <summary>Makes the two sides alike.</summary>
        public Weights Mirror(TriangleMesh mesh, Skeleton skeleton, MirrorDesc? desc = null, Context context = null) =>
            Checked.WeightsMirror(context, mesh, skeleton, this, desc);

        /// <summary>Binds the piece that holds a vertex rigidly: by default to the joint that has most of it.</summary>
        public Weights BindPiece(TriangleMesh mesh, int vertex, int joint = Library.None, Context context = null) =>
            Checked.WeightsBindPiece(context, mesh, this, vertex, joint);

        /// <summary>Makes weights for a garment, or another level of detail, in the same space and pose.</summary>
        /// <param name="matched">The part of the target's area that lay near the source; the rest is filled in.</param>
        public Weights Transfer(TriangleMesh source, TriangleMesh target, out float matched, TransferDesc? desc = null,
            ProgressHandler progress = null, Context context = null)
        {
            var options = desc ?? TransferDesc.Default;
            using (var relay = new ProgressRelay(progress))
            fixed (float* rawMatched = &matched)
            {
                options.Progress = relay.Function;
                options.ProgressUser = relay.User;
                return Checked.WeightsTransfer(context, source, this, target, options, new Span<float>(rawMatched, 1));
            }
        }
    }
}
