using System;

namespace Vrrig
{
    public sealed unsafe partial class Recording
    {
        /// <param name="times">Seconds, strictly rising.</param>
        /// <param name="trackers">One for each <see cref="Role"/> at each time.</param>
        public static Recording Create(ReadOnlySpan<double> times, ReadOnlySpan<Tracker> trackers,
            Context context = null)
        {
            Require.Length(trackers.Length, (long)times.Length * Library.RoleCount, nameof(trackers));
            var desc = RecordingDesc.Default;
            desc.FrameCount = times.Length;
            fixed (double* rawTimes = times)
            fixed (Tracker* rawTrackers = trackers)
            {
                desc.Times = rawTimes;
                desc.Trackers = rawTrackers;
                return Checked.RecordingCreate(context, desc);
            }
        }

        /// <summary>Reads tracker CSV.</summary>
        public static Recording Load(string path, Context context = null) => Checked.RecordingLoad(context, path);

        public static Recording Decode(ReadOnlySpan<byte> data, Context context = null) =>
            Checked.RecordingDecode(context, data, data.Length);

        public void Save(string path, Context context = null) => Checked.RecordingSave(context, this, path);

        public byte[] Encode(Context context = null) =>
            Buffers.Encode((buffer, size) => Checked.RecordingEncode(context, this, buffer, buffer.Length, size));

        public int FrameCount => Checked.RecordingFrameCount(this);

        public double Time(int frame) => Checked.RecordingFrameTime(this, Require.Index(frame, FrameCount));

        public double[] GetTimes()
        {
            var times = new double[FrameCount];
            Checked.RecordingGetTimes(this, times, FrameCount);
            return times;
        }

        /// <summary>Every frame's trackers, one frame after another.</summary>
        public Tracker[] GetTrackers()
        {
            var trackers = new Tracker[FrameCount * Library.RoleCount];
            Checked.RecordingGetTrackers(this, trackers, FrameCount);
            return trackers;
        }

        public void GetFrame(int frame, Span<Tracker> trackers) =>
            Checked.RecordingGetFrame(this, frame, trackers, trackers.Length);
    }

    public static class Roles
    {
        /// <summary>
        /// Tells where unlabelled trackers are worn, by a player who stands on y = 0 with the arms away from the body.
        /// The exception's message is fit to show the player.
        /// </summary>
        /// <param name="known">One for each <see cref="Role"/>. The headset is needed.</param>
        public static Role[] Assign(ReadOnlySpan<Tracker> known, ReadOnlySpan<Tracker> unlabelled)
        {
            Require.Length(known.Length, Library.RoleCount, nameof(known));
            var roles = new Role[unlabelled.Length];
            Checked.RolesAssign(known, unlabelled, unlabelled.Length, roles);
            return roles;
        }
    }
}
