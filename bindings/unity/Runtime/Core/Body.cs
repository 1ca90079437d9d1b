using System;
using System.Collections.Generic;

namespace Vrrig
{
    public sealed unsafe partial class Body
    {
        /// <summary>Builds a model from examples of one mesh and pose or, with none, from mannequins.</summary>
        /// <param name="mesh">The first example. Every scan gets its rig, which is found unless it is given.</param>
        /// <param name="positions">The vertices of each other example in turn.</param>
        /// <param name="joints">Likewise the skeleton's joints. By default they follow the skin.</param>
        public static Body Create(TriangleMesh mesh = null, ReadOnlySpan<Float3> positions = default,
            Skeleton skeleton = null, Weights weights = null, ReadOnlySpan<Float3> joints = default,
            BodyDesc? desc = null, ProgressHandler progress = null, Context context = null)
        {
            var options = desc ?? BodyDesc.Default;
            options.ExampleCount = Require.Groups(positions.Length, mesh?.VertexCount ?? 1, nameof(positions));
            Require.LengthIfGiven(joints.Length, (long)options.ExampleCount * (skeleton?.JointCount ?? 0),
                nameof(joints));
            using (Lease first = new Lease(mesh), bones = new Lease(skeleton), skin = new Lease(weights))
            using (var relay = new ProgressRelay(progress))
            fixed (Float3* rawPositions = positions, rawJoints = joints)
            {
                options.Mesh = first.Pointer;
                options.Skeleton = bones.Pointer;
                options.Weights = skin.Pointer;
                options.Positions = (float*)rawPositions;
                options.Joints = (float*)rawJoints;
                options.Progress = relay.Function;
                options.ProgressUser = relay.User;
                return Checked.BodyCreate(context, options);
            }
        }

        public static Body Load(string path, Context context = null) => Checked.BodyLoad(context, path);

        public static Body Decode(ReadOnlySpan<byte> data, Context context = null) =>
            Checked.BodyDecode(context, data, data.Length);

        public void Save(string path) => Checked.BodySave(this, path);

        public byte[] Encode() =>
            Buffers.Encode((buffer, size) => Checked.BodyEncode(this, buffer, buffer.Length, size));

        public int ComponentCount => Checked.BodyComponentCount(this);

        /// <summary>Such as "height" or "upper-arm".</summary>
        public static string MeasureName(Measure measure) => Checked.MeasureName(measure);

        /// <summary>Fits shape and pose to a scan, and rigs it. A poor fit is refused.</summary>
        public BodyFit Fit(TriangleMesh scan, RigDesc? desc = null, BindDesc? bind = null,
            IReadOnlyDictionary<string, Float3> hints = null, ProgressHandler progress = null,
            Context context = null) =>
            Rig.WithOptions(desc, bind, null, hints, progress, null, null,
                options => Checked.BodyFitCreate(context, this, scan, options));
    }

    public sealed partial class BodyFit
    {
        /// <summary>The scan's rig, whose confidence and doubt are the fit's.</summary>
        public Rig GetRig() => Checked.BodyFitRig(this);

        /// <summary>The model in the shape and pose that were found.</summary>
        public TriangleMesh GetMesh() => Checked.BodyFitMesh(this);

        /// <summary>The mean distance between that mesh and the scan.</summary>
        public float Error => Checked.BodyFitError(this);

        /// <summary>A measure of the scan, in metres or kilograms.</summary>
        public float this[Measure measure] => Checked.BodyFitMeasure(this, measure);
    }

    public sealed partial class Reshaper
    {
        /// <param name="skeleton">The joints to move, such as the scan's own; by default the fit's.</param>
        public static Reshaper Create(BodyFit fit, Skeleton skeleton = null, ProgressHandler progress = null,
            Context context = null)
        {
            var options = ReshaperDesc.Default;
            using (var joints = new Lease(skeleton))
            using (var relay = new ProgressRelay(progress))
            {
                options.Skeleton = joints.Pointer;
                options.Progress = relay.Function;
                options.ProgressUser = relay.User;
                return Checked.ReshaperCreate(context, fit, options);
            }
        }

        /// <summary>Copies the scan with other measures. Those left out follow, but the height stays.</summary>
        /// <returns>The measures of the result, by <see cref="Measure"/>.</returns>
        public float[] Apply(IReadOnlyDictionary<Measure, float> wanted, out TriangleMesh mesh, out Skeleton skeleton)
        {
            float[] values = Values(wanted);
            Checked.ReshaperApply(this, values, values.Length, values, out mesh, out skeleton);
            return values;
        }

        internal static float[] Values(IReadOnlyDictionary<Measure, float> wanted)
        {
            var values = new float[Library.MeasureCount];
            foreach (var pair in Require.NotNull(wanted, nameof(wanted)))
                values[Require.Index((int)pair.Key, values.Length)] = pair.Value;
            return values;
        }
    }
}
