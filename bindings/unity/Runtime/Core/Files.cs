using System;

namespace Vrrig
{
    public static unsafe class Files
    {
        /// <summary>Those that this build of the library has. The plugins have none.</summary>
        public static Readers OptionalReaders => Checked.OptionalReaders();

        /// <summary>Throws if the file cannot be written, or if writing it would destroy the other one.</summary>
        public static void CheckOutput(string path, string other = null, Context context = null) =>
            Checked.FileCheckOutput(context, path, other);

        /// <summary>The text of a file as the library reads it: UTF-8, UTF-16, UTF-32 or Windows-1252.</summary>
        public static string DecodeText(byte[] data, Context context = null) => System.Text.Encoding.UTF8.GetString(
            Buffers.Encode((buffer, size) => Checked.TextDecode(context, data, data.Length, buffer, buffer.Length, size)));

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
