using System;

namespace Vrrig
{
    /// <summary>What hangs from a humanoid. Where garbs are taken, null finds them.</summary>
    public static class Wardrobe
    {
        /// <summary>What each vertex is part of.</summary>
        public static Garb[] FindGarbs(TriangleMesh mesh, Skeleton skeleton, NeuralNetwork network = null,
            Context context = null)
        {
            var garbs = new byte[Checked.MeshVertexCount(mesh)];
            Checked.MeshFindGarbs(context, mesh, skeleton, network, garbs, garbs.Length);
            return Array.ConvertAll(garbs, garb => (Garb)garb);
        }

        /// <summary>Head, chest, belly and hips, and then upper arms, forearms, thighs and shins, left first.</summary>
        public static Capsule[] FitCapsules(TriangleMesh mesh, Skeleton skeleton, Weights weights, Garb[] garbs = null,
            Context context = null)
        {
            var capsules = new Capsule[Library.BodyCapsuleCount];
            Checked.CapsulesFit(context, mesh, skeleton, weights, Pack(garbs, mesh), capsules, capsules.Length);
            return capsules;
        }

        /// <summary>Makes a copy of a rig with chains through what hangs, and gives their springs.</summary>
        public static Springs AddJoints(TriangleMesh mesh, Skeleton skeleton, Weights weights, out Skeleton newSkeleton,
            out Weights newWeights, Garb[] garbs = null, Context context = null)
        {
            Checked.SecondaryAdd(context, mesh, skeleton, weights, Pack(garbs, mesh), out newSkeleton, out newWeights,
                out Springs springs);
            return springs;
        }

        static byte[] Pack(Garb[] garbs, TriangleMesh mesh)
        {
            if (garbs == null)
                return null;
            Require.Length(garbs.Length, Checked.MeshVertexCount(mesh), nameof(garbs));
            return Array.ConvertAll(garbs, garb => checked((byte)garb));
        }
    }
}
