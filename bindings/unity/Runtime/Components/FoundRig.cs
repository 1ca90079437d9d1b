using System;

namespace Vrrig
{
    /// <summary>A rig, and chains of joints with springs for what hangs from it. Any thread may make one.</summary>
    public sealed class FoundRig : IDisposable
    {
        /// <param name="rig">It stays the caller's, and must have weights.</param>
        /// <param name="withSprings">The mesh that was rigged, to add springs to an upright humanoid.</param>
        public FoundRig(Rig rig, TriangleMesh withSprings = null)
        {
            rig.GetAxes(out Float3 up, out Float3 forward);
            Up = up;
            Forward = forward;
            Confidence = rig.Confidence;
            Doubt = rig.Doubt;
            Weights = rig.GetWeights() ?? throw new ArgumentException("the rig has no weights");
            Skeleton = rig.GetSkeleton();
            if (withSprings != null)
                AddSprings(withSprings);
        }

        public Skeleton Skeleton { get; private set; }
        public Weights Weights { get; private set; }

        /// <summary>Null unless they were asked for and can be had.</summary>
        public Springs Springs { get; private set; }

        public Float3 Up { get; }
        public Float3 Forward { get; }
        public float Confidence { get; }
        public string Doubt { get; }

        public void Dispose()
        {
            Skeleton.Dispose();
            Weights.Dispose();
            Springs?.Dispose();
        }

        void AddSprings(TriangleMesh mesh)
        {
            try
            {
                Springs springs = Wardrobe.AddJoints(mesh, Skeleton, Weights, out Skeleton grown, out Weights shared);
                Dispose();
                Skeleton = grown;
                Weights = shared;
                Springs = springs;
            }
            catch (VrrigException refusal) when (refusal.Result == Result.ErrorUnsuitable)
            {
                // It is no upright humanoid, and keeps the rig that it has.
            }
        }
    }
}
