namespace Vrrig
{
    /// <summary>What binding again must keep of earlier weights. Either array may be null.</summary>
    public struct Locks
    {
        public Weights Previous;
        /// <summary>One a vertex. Those round a locked one blend into it.</summary>
        public bool[] Vertices;
        /// <summary>One a joint. A locked one keeps its weight at every vertex.</summary>
        public bool[] Joints;
    }

    public sealed unsafe partial class Weights
    {
        /// <summary>Finds weights for the skeleton's rest pose.</summary>
        public static Weights Bind(TriangleMesh mesh, Skeleton skeleton, BindDesc? desc = null, Locks locks = default,
            ProgressHandler progress = null, Context context = null, NeuralNetwork network = null) =>
            Bind(mesh, skeleton, out _, desc, locks, progress, context, network);

        /// <param name="unseen">The connected pieces that no bone could see, and what they were given.</param>
        public static Weights Bind(TriangleMesh mesh, Skeleton skeleton, out Piece[] unseen, BindDesc? desc = null,
            Locks locks = default, ProgressHandler progress = null, Context context = null,
            NeuralNetwork network = null)
        {
            Require.LengthIfGiven(locks.Vertices?.Length ?? 0, Checked.MeshVertexCount(mesh), nameof(locks));
            Require.LengthIfGiven(locks.Joints?.Length ?? 0, Checked.SkeletonJointCount(skeleton), nameof(locks));
            var options = desc ?? BindDesc.Default;
            using (Lease previous = new Lease(locks.Previous), layers = new Lease(network))
            using (var relay = new ProgressRelay(progress))
            fixed (bool* vertices = locks.Vertices, joints = locks.Joints)
            {
                options.Network = layers.Pointer;
                options.Previous = previous.Pointer;
                options.LockedVertices = (byte*)vertices;
                options.LockedJoints = (byte*)joints;
                options.Progress = relay.Function;
                options.ProgressUser = relay.User;
                Checked.WeightsBind(context, mesh, skeleton, options, out Weights weights, out BindReport report);
                using (report)
                {
                    unseen = new Piece[Checked.BindReportPieceCount(report)];
                    if (unseen.Length > 0)
                        Checked.BindReportGetPieces(report, unseen, unseen.Length);
                }
                return weights;
            }
        }
    }

    public sealed partial class Geodesics
    {
        /// <summary>Does the voxel method's search. Of the options it reads the resolution.</summary>
        public static Geodesics Create(TriangleMesh mesh, Skeleton skeleton, BindDesc? desc = null,
            ProgressHandler progress = null, Context context = null)
        {
            var options = desc ?? BindDesc.Default;
            using (var relay = new ProgressRelay(progress))
            {
                options.Progress = relay.Function;
                options.ProgressUser = relay.User;
                return Checked.GeodesicsCreate(context, mesh, skeleton, options);
            }
        }

        /// <param name="alpha">From 0, the softest, to 1.</param>
        public Weights Bind(float alpha, int maxInfluences = 4) => Checked.GeodesicsBind(this, alpha, maxInfluences);
    }
}
