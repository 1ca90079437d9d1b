namespace Vrrig
{
    /// <summary>Generated people, which let a program or a test run with no file.</summary>
    public static class Mannequin
    {
        /// <summary>Makes a body, with its true rig, that stands on y = 0 and faces +Z.</summary>
        public static void Create(out TriangleMesh mesh, out Skeleton skeleton, out Weights weights,
            MannequinDesc? desc = null, Context context = null) =>
            Checked.MannequinCreate(context, desc, out mesh, out skeleton, out weights);

        /// <summary>Has a body wave, walk, crouch and roll its wrists.</summary>
        /// <param name="calibration">One frame of the recording's trackers, in a T-pose.</param>
        public static void Perform(out Clip truth, out Recording recording, out Recording calibration,
            MannequinDesc? body = null, PerformanceDesc? desc = null, Context context = null) =>
            Checked.MannequinPerform(context, body, desc, out truth, out recording, out calibration);
    }
}
