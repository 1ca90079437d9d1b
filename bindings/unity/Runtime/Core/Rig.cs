using System;
using System.Collections.Generic;
using System.Linq;

namespace Vrrig
{
    public sealed unsafe partial class Rig
    {
        /// <summary>Finds a skeleton, in the mesh's space, and weights. An unsuitable shape is refused.</summary>
        /// <param name="custom">The skeleton for <see cref="Template.Custom"/>.</param>
        /// <param name="hints">Pins joints, by their names in the result, to positions in the mesh's space.</param>
        /// <param name="network">Your own for the weights, as <paramref name="finder"/> is for the joints.</param>
        public static Rig Create(TriangleMesh mesh, RigDesc? desc = null, BindDesc? bind = null, Skeleton custom = null,
            IReadOnlyDictionary<string, Float3> hints = null, ProgressHandler progress = null, Context context = null,
            NeuralNetwork network = null, NeuralNetwork finder = null) =>
            WithOptions(desc, bind, custom, hints, progress, network, finder,
                options => Checked.RigCreate(context, mesh, options));

        /// <summary>The built-in template that suits a mesh best.</summary>
        public static Template SuggestTemplate(TriangleMesh mesh, NeuralNetwork finder = null, Context context = null)
        {
            Template suited;
            Checked.TemplateSuggest(context, mesh, finder, new Span<Template>(&suited, 1));
            return suited;
        }

        /// <summary>Makes a call with options whose pointers are good for as long as it lasts.</summary>
        internal static T WithOptions<T>(RigDesc? desc, BindDesc? bind, Skeleton custom,
            IReadOnlyDictionary<string, Float3> hints, ProgressHandler progress, NeuralNetwork network,
            NeuralNetwork finder, Func<RigDesc, T> call)
        {
            var options = desc ?? RigDesc.Default;
            var binding = bind ?? BindDesc.Default;
            Require.SetUp(binding.Size, nameof(BindDesc));
            string[] joints = hints?.Keys.ToArray() ?? Array.Empty<string>();
            using (var names = new PinnedStrings(joints))
            using (Lease template = new Lease(custom), layers = new Lease(network), sight = new Lease(finder))
            using (var relay = new ProgressRelay(progress))
            fixed (Hint* rawHints = new Hint[joints.Length])
            {
                for (int i = 0; i < joints.Length; i++)
                    rawHints[i] = new Hint { Joint = (byte*)names.Pointers[i], Position = hints[joints[i]] };
                options.Hints = rawHints;
                options.HintCount = joints.Length;
                options.Custom = template.Pointer;
                options.Network = sight.Pointer;
                binding.Network = layers.Pointer;
                options.Bind = &binding;
                options.Progress = relay.Function;
                options.ProgressUser = relay.User;
                return call(options);
            }
        }

        public Skeleton GetSkeleton() => Checked.RigSkeleton(this);

        /// <summary>Null after <see cref="RigFlags.NoWeights"/>.</summary>
        public Weights GetWeights() => Checked.RigWeights(this);

        /// <summary>From 0, a guess, to 1. Below <see cref="Library.Doubtful"/> it deserves a look.</summary>
        public float Confidence => Checked.RigConfidence(this);

        public float JointConfidence(int joint) => Checked.RigJointConfidence(this, joint);

        /// <summary>What cost the most confidence, such as "it has no neck"; null if nothing stands out.</summary>
        public string Doubt => Checked.RigDoubt(this);

        /// <summary>The doubt, and then the likes of "it stands on a pedestal".</summary>
        public string[] GetRemarks() => Enumerable.Range(0, int.MaxValue).Select(i => Checked.RigRemark(this, i))
            .TakeWhile(remark => remark != null).ToArray();

        /// <summary>The character's own directions in the mesh's space.</summary>
        public void GetAxes(out Float3 up, out Float3 forward)
        {
            fixed (Float3* rawUp = &up, rawForward = &forward)
                Checked.RigGetAxes(this, new Span<float>(rawUp, 3), new Span<float>(rawForward, 3));
        }

        /// <summary>One penalty of the embedding that was chosen, before weighting.</summary>
        public float GetPenalty(Penalty penalty) => Checked.RigPenalty(this, penalty);

        /// <summary>Finds the <see cref="RigDesc.PenaltyWeights"/> that best tell good embeddings from bad.</summary>
        public static FloatArray9 FitPenalties(ReadOnlySpan<PenaltyExample> examples, out float margin,
            Context context = null)
        {
            FloatArray9 weights = default;
            fixed (float* rawMargin = &margin)
                Checked.PenaltyFit(context, examples, examples.Length, new Span<float>(&weights, Library.PenaltyCount),
                    new Span<float>(rawMargin, 1));
            return weights;
        }
    }

    public sealed partial class Silhouette
    {
        /// <summary>Finds the curve skeleton, the parts and the joints of any shape.</summary>
        /// <param name="jointTemplate">A skeleton to lay along the curves, in place of down-sampling them.</param>
        public static Silhouette Create(TriangleMesh mesh, SilhouetteDesc? desc = null, Skeleton jointTemplate = null,
            ProgressHandler progress = null, Context context = null)
        {
            var options = desc ?? SilhouetteDesc.Default;
            using (var template = new Lease(jointTemplate))
            using (var relay = new ProgressRelay(progress))
            {
                options.JointTemplate = template.Pointer;
                options.Progress = relay.Function;
                options.ProgressUser = relay.User;
                var silhouette = Checked.SilhouetteCreate(context, mesh, options);
                silhouette.vertexCount = mesh.VertexCount;
                return silhouette;
            }
        }

        int vertexCount;

        public int PartCount => Checked.SilhouettePartCount(this);

        public CurvePoint[] GetPoints()
        {
            var points = new CurvePoint[Checked.SilhouettePointCount(this)];
            Checked.SilhouetteGetPoints(this, points, points.Length);
            return points;
        }

        /// <summary>The part of each of the mesh's vertices.</summary>
        public int[] GetLabels()
        {
            var labels = new int[vertexCount];
            Checked.SilhouetteGetLabels(this, labels, labels.Length, 0);
            return labels;
        }

        public Skeleton GetSkeleton() => Checked.SilhouetteSkeleton(this);

        /// <summary>From 0, a guess, to 1.</summary>
        public float Confidence => Checked.SilhouetteConfidence(this);

        public float JointConfidence(int joint) => Checked.SilhouetteJointConfidence(this, joint);
    }
}
