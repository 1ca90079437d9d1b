using System;
using System.Collections.Generic;

// Whole jobs on a model, with the results of the vrrig command. A failed one leaves the model as it was.
namespace Vrrig
{
    public sealed unsafe partial class Model
    {
        /// <summary>Rigs the mesh as <see cref="Vrrig.Rig.Create"/> does, takes the result, and prepares it.</summary>
        public Rig Rig(RigDesc? desc = null, PrepareDesc? prepare = null, BindDesc? bind = null, Skeleton custom = null,
            IReadOnlyDictionary<string, Float3> hints = null, ProgressHandler progress = null,
            NeuralNetwork network = null, NeuralNetwork finder = null) =>
            Vrrig.Rig.WithOptions(desc, bind, custom, hints, progress, network, finder,
                options => Checked.ModelRig(this, options, prepare));

        /// <summary>Rigs the mesh of a rigged humanoid anew, and compares the result with its own rig.</summary>
        public Rig EvaluateRig(out RigErrors errors, RigDesc? desc = null,
            IReadOnlyDictionary<string, Float3> hints = null, NeuralNetwork finder = null)
        {
            var found = new RigErrors[1];
            var rig = Vrrig.Rig.WithOptions(desc, null, null, hints, null, null, finder,
                options => Checked.ModelEvaluateRig(this, options, found, sizeof(RigErrors)));
            errors = found[0];
            return rig;
        }

        /// <summary>Up and forward where the format fixes them, as VRM does, and else zeros.</summary>
        public void GetAxes(out Float3 up, out Float3 forward)
        {
            fixed (Float3* rawUp = &up, rawForward = &forward)
                Checked.ModelGetAxes(this, new Span<float>(rawUp, 3), new Span<float>(rawForward, 3));
        }

        /// <summary>Gives the rig the rest pose, size, names and axes that an engine expects.</summary>
        public void Prepare(PrepareDesc desc, ProgressHandler progress = null)
        {
            using (var relay = new ProgressRelay(progress))
            {
                desc.Progress = relay.Function;
                desc.ProgressUser = relay.User;
                Checked.ModelPrepare(this, desc);
            }
        }

        /// <summary>The skeleton as a template: only the joints that bend this mesh take weight.</summary>
        public Skeleton MakeTemplate() => Checked.ModelMakeTemplate(this);

        /// <summary>Takes an edited skeleton. Null weights carry the model's over.</summary>
        public void Apply(SkeletonEditor editor, Weights weights = null) =>
            Checked.ModelApplyEditor(this, editor, weights);

        /// <summary>Appends the solved recording as an animation, and scales the model to the player.</summary>
        public void Track(Solver solver, Recording recording, string name = null, ProgressHandler progress = null)
        {
            var options = TrackDesc.Default;
            using (var relay = new ProgressRelay(progress))
            {
                options.Progress = relay.Function;
                options.ProgressUser = relay.User;
                Checked.ModelTrack(this, solver, recording, options, name);
            }
        }

        /// <summary>Scales a humanoid until its eyes are that many metres up.</summary>
        public void FitPlayer(float eyeHeight) => Checked.ModelFitPlayer(this, eyeHeight);

        /// <summary>Gives a fitted scan other measures, as <see cref="Reshaper.Apply"/> does.</summary>
        public float[] Reshape(BodyFit fit, IReadOnlyDictionary<Measure, float> wanted)
        {
            float[] values = Reshaper.Values(wanted);
            Checked.ModelReshape(this, fit, null, values, values.Length, values);
            return values;
        }
    }

    public sealed unsafe partial class Body
    {
        /// <summary>Builds a model from files of one mesh in one pose. The first gives the rig.</summary>
        public static Body FromModels(IReadOnlyList<Model> models, BodyDesc? desc = null, Context context = null)
        {
            var leases = new List<Lease>();
            try
            {
                foreach (Model model in Require.NotNull(models, nameof(models)))
                    leases.Add(new Lease(model));
                fixed (IntPtr* pointers = leases.ConvertAll(lease => lease.Pointer).ToArray())
                    return Checked.BodyCreateFromModels(context, pointers, leases.Count, desc);
            }
            finally
            {
                leases.ForEach(lease => lease.Dispose());
            }
        }
    }
}
