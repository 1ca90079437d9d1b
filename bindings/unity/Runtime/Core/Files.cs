using System;

namespace Vrrig
{
    public static class Files
    {
        /// <summary>Writes whole or not at all: after a full disk or a kill, the old file is still there.</summary>
        public static void Save(string path, ReadOnlySpan<byte> data, Context context = null) =>
            Checked.FileSave(context, path, data, data.Length);
    }

    /// <summary>BVH motion, which is read in metres with +Y up.</summary>
    public static unsafe class Bvh
    {
        public static Clip Load(string path, out Skeleton skeleton, LoadDesc? desc = null,
            ProgressHandler progress = null, Context context = null)
        {
            var options = desc ?? LoadDesc.Default;
            using (var relay = new ProgressRelay(progress))
            {
                options.Progress = relay.Function;
                options.ProgressUser = relay.User;
                Checked.BvhLoad(context, path, options, out skeleton, out Clip clip);
                return clip;
            }
        }

        public static Clip Decode(ReadOnlySpan<byte> data, out Skeleton skeleton, LoadDesc? desc = null,
            ProgressHandler progress = null, Context context = null)
        {
            var options = desc ?? LoadDesc.Default;
            using (var relay = new ProgressRelay(progress))
            {
                options.Progress = relay.Function;
                options.ProgressUser = relay.User;
                Checked.BvhDecode(context, data, data.Length, options, out skeleton, out Clip clip);
                return clip;
            }
        }

        /// <summary>A null clip gives one frame of the rest pose.</summary>
        public static void Save(string path, Skeleton skeleton, Clip clip, Context context = null) =>
            Checked.BvhSave(context, skeleton, clip, path);

        public static byte[] Encode(Skeleton skeleton, Clip clip, Context context = null) =>
            Buffers.Encode((buffer, size) => Checked.BvhEncode(context, skeleton, clip, buffer, buffer.Length, size));
    }
}
