using System;
using System.Collections.Generic;
using System.Linq;

namespace Vrrig
{
    public sealed unsafe partial class Parts
    {
        /// <summary>A rigged biped of any size and pose.</summary>
        public struct Source
        {
            public string Name;
            public TriangleMesh Mesh;
            public Skeleton Skeleton;
            public Weights Weights;
        }

        /// <summary>Cuts rigged bipeds into a database or, with none, generated mannequins.</summary>
        public static Parts Create(IReadOnlyList<Source> sources = null, ProgressHandler progress = null,
            Context context = null)
        {
            sources = sources ?? Array.Empty<Source>();
            var leases = new List<Lease>();
            Func<NativeHandle, IntPtr> lend = handle =>
            {
                leases.Add(new Lease(handle));
                return leases[leases.Count - 1].Pointer;
            };
            try
            {
                using (var names = new PinnedStrings(sources.Select(source => source.Name).ToArray()))
                using (var relay = new ProgressRelay(progress))
                fixed (PartSource* rawSources = new PartSource[sources.Count])
                {
                    for (int i = 0; i < sources.Count; i++)
                        rawSources[i] = new PartSource
                        {
                            Name = (byte*)names.Pointers[i], Mesh = lend(sources[i].Mesh),
                            Skeleton = lend(sources[i].Skeleton), Weights = lend(sources[i].Weights),
                        };
                    var desc = PartsDesc.Default;
                    desc.SourceCount = sources.Count;
                    desc.Sources = rawSources;
                    desc.Progress = relay.Function;
                    desc.ProgressUser = relay.User;
                    return Checked.PartsCreate(context, desc);
                }
            }
            finally
            {
                leases.ForEach(lease => lease.Dispose());
            }
        }

        public static Parts Load(string path, Context context = null) => Checked.PartsLoad(context, path);

        public static Parts Decode(ReadOnlySpan<byte> data, Context context = null) =>
            Checked.PartsDecode(context, data, data.Length);

        public void Save(string path) => Checked.PartsSave(this, path);

        public byte[] Encode() =>
            Buffers.Encode((buffer, size) => Checked.PartsEncode(this, buffer, buffer.Length, size));

        public int SourceCount => Checked.PartsSourceCount(this);

        public string SourceName(int source) => Checked.PartsSourceName(this, Require.Index(source, SourceCount));

        /// <summary>Such as "torso" or "leftArm".</summary>
        public static string PartName(Part part) => Checked.PartName(part);

        /// <summary>Fits every part to a mesh, and ranks them.</summary>
        public PartsFit Fit(TriangleMesh mesh, RigDesc? desc = null, BindDesc? bind = null,
            IReadOnlyDictionary<string, Float3> hints = null, ProgressHandler progress = null,
            Context context = null) =>
            Rig.WithOptions(desc, bind, null, hints, progress, null, null,
                options => Checked.PartsFitCreate(context, this, mesh, options));
    }

    public sealed unsafe partial class PartsFit
    {
        /// <summary>The source whose part takes that rank, from 0 for the best; -1 past the last.</summary>
        public int Source(Part part, int rank = 0) => Checked.PartsFitSource(this, part, rank);

        /// <summary>As a share of the mesh's height.</summary>
        public float Error(Part part, int source) => Checked.PartsFitError(this, part, source);

        /// <summary>Joins the best parts, or those that the options choose. A poor fit is refused.</summary>
        public Rig Assemble(AssemblyDesc? desc = null, ProgressHandler progress = null)
        {
            var options = desc ?? AssemblyDesc.Default;
            using (var relay = new ProgressRelay(progress))
            {
                options.Progress = relay.Function;
                options.ProgressUser = relay.User;
                return Checked.PartsFitAssemble(this, options);
            }
        }
    }
}
