using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace Vrrig
{
    /// <summary>A character file in memory. Edits change only what they name.</summary>
    public sealed unsafe partial class Model
    {
        /// <summary>Reads glTF, GLB, VRM, OBJ, STL, PLY or BVH.</summary>
        /// <param name="folder">Where buffers and textures lie. Null: beside the file.</param>
        public static Model Load(string path, LoadDesc? desc = null, string folder = null,
            ProgressHandler progress = null, Context context = null)
        {
            var options = desc ?? LoadDesc.Default;
            using (var relay = new ProgressRelay(progress))
            fixed (byte* rawFolder = Utf8.Encode(folder))
            {
                options.Folder = rawFolder;
                options.Progress = relay.Function;
                options.ProgressUser = relay.User;
                return Checked.ModelLoad(context, path, options);
            }
        }

        /// <param name="files">Buffers, materials and textures by name, which are tried before the folder.</param>
        public static Model Decode(ReadOnlySpan<byte> data, LoadDesc? desc = null, string folder = null,
            ProgressHandler progress = null, Context context = null, IReadOnlyDictionary<string, byte[]> files = null)
        {
            var options = desc ?? LoadDesc.Default;
            var given = files?.ToArray() ?? new KeyValuePair<string, byte[]>[0];
            var pins = Array.ConvertAll(given, file => GCHandle.Alloc(file.Value, GCHandleType.Pinned));
            try
            {
                var entries = new NamedFile[given.Length];
                using (var names = new PinnedStrings(Array.ConvertAll(given, file => file.Key)))
                using (var relay = new ProgressRelay(progress))
                fixed (byte* rawFolder = Utf8.Encode(folder))
                fixed (NamedFile* rawEntries = entries)
                {
                    for (int i = 0; i < given.Length; i++)
                        entries[i] = new NamedFile
                        {
                            Name = (byte*)names.Pointers[i],
                            Length = Require.NotNull(given[i].Value, nameof(files)).Length,
                            Data = (void*)pins[i].AddrOfPinnedObject(),
                        };
                    options.Folder = rawFolder;
                    options.Files = rawEntries;
                    options.FileCount = entries.Length;
                    options.Progress = relay.Function;
                    options.ProgressUser = relay.User;
                    return Checked.ModelDecode(context, data, data.Length, options);
                }
            }
            finally
            {
                Array.ForEach(pins, pin => pin.Free());
            }
        }

        /// <summary>With a null mesh it is empty, and <see cref="SetRig"/> makes it a bare skeleton.</summary>
        public static Model Create(TriangleMesh mesh, Context context = null) => Checked.ModelCreate(context, mesh);

        /// <summary>Writes GLB, glTF, VRM or BVH, whole or not at all. Title and author are for a new VRM.</summary>
        public void Save(string path, Format format = Format.Auto, string title = null, string author = null,
            SaveFlags flags = 0, ProgressHandler progress = null)
        {
            using (var relay = new ProgressRelay(progress))
            fixed (byte* rawTitle = Utf8.Encode(title), rawAuthor = Utf8.Encode(author))
            {
                SaveDesc desc = Describe(format, rawTitle, rawAuthor, flags);
                desc.Progress = relay.Function;
                desc.ProgressUser = relay.User;
                Checked.ModelSave(this, path, desc);
            }
        }

        public byte[] Encode(Format format = Format.Glb, string title = null, string author = null, SaveFlags flags = 0)
        {
            fixed (byte* rawTitle = Utf8.Encode(title), rawAuthor = Utf8.Encode(author))
            {
                SaveDesc desc = Describe(format, rawTitle, rawAuthor, flags);
                return Buffers.Encode((buffer, size) => Checked.ModelEncode(this, desc, buffer, buffer.Length, size));
            }
        }

        /// <summary>What the model was read from; Auto if it was created.</summary>
        public Format Format => Checked.ModelFormat(this);

        /// <summary>What reading, editing and saving have dropped or guessed so far, a line each.</summary>
        public string Warnings => Checked.ModelWarnings(this);

        /// <summary>The path of another file that was read with it, such as a texture; null past the last.</summary>
        public string LinkedFile(int index) => Checked.ModelLinkedFile(this, index);

        /// <summary>How tall a rigged humanoid is, and whether it stands as engines expect.</summary>
        public Stature GetStature()
        {
            var stature = new Stature[1];
            Checked.ModelGetStature(this, stature, sizeof(Stature));
            return stature[0];
        }

        /// <summary>Null if there is none, like the skeleton and weights. Later edits leave all three alone.</summary>
        public TriangleMesh GetMesh() => Checked.ModelMesh(this);
        public Skeleton GetSkeleton() => Checked.ModelSkeleton(this);
        public Weights GetWeights() => Checked.ModelWeights(this);

        public int ClipCount => Checked.ModelClipCount(this);

        public string ClipName(int index) => Checked.ModelClipName(this, Require.Index(index, ClipCount));

        /// <summary>An animation's frames and seconds, without the cost of making its clip.</summary>
        public int MeasureClip(int index, out double seconds)
        {
            var frames = new int[1];
            var length = new double[1];
            Checked.ModelMeasureClip(this, index, frames, length);
            seconds = length[0];
            return frames[0];
        }

        public Clip ExtractClip(int index) => Checked.ModelExtractClip(this, index);

        public void AddClip(Clip clip, string name = null) => Checked.ModelAddClip(this, clip, name);

        /// <param name="sources">For each joint, the old one that it continues, or None. Empty: by name.</param>
        public void SetRig(Skeleton skeleton, Weights weights, ReadOnlySpan<int> sources = default)
        {
            Require.LengthIfGiven(sources.Length, Checked.SkeletonJointCount(skeleton), nameof(sources));
            Checked.ModelSetRig(this, skeleton, weights, sources);
        }

        /// <summary>Skins the model into a pose, and makes that the rest pose.</summary>
        public void SetRestPose(ReadOnlySpan<Trs> pose) => Checked.ModelSetRestPose(this, pose, pose.Length);

        /// <param name="sources">For each vertex, the old one. Empty: only positions and normals changed.</param>
        public void SetMesh(TriangleMesh mesh, ReadOnlySpan<int> sources = default)
        {
            Require.LengthIfGiven(sources.Length, Checked.MeshVertexCount(mesh), nameof(sources));
            Checked.ModelSetMesh(this, mesh, sources);
        }

        /// <summary>Scales the scene and its animations. This may add a joint, so add clips first.</summary>
        public void Scale(float factor) => Checked.ModelScale(this, factor);

        /// <summary>Turns the scene and its animations so that those directions become +Y and +Z.</summary>
        public void Turn(Float3 up, Float3 forward) =>
            Checked.ModelTurn(this, new ReadOnlySpan<float>(&up, 3), new ReadOnlySpan<float>(&forward, 3));

        static SaveDesc Describe(Format format, byte* title, byte* author, SaveFlags flags)
        {
            var desc = SaveDesc.Default;
            desc.Format = format;
            desc.Title = title;
            desc.Author = author;
            desc.Flags = flags;
            return desc;
        }
    }
}
