using System;

namespace Vrrig
{
    /// <summary>The headers' constants, and the names of bones and roles.</summary>
    public static partial class Library
    {
        /// <summary>The plugin's version, in the form of <see cref="Version"/>.</summary>
        public static int PluginVersion => Checked.Version();

        /// <summary>Why the plugin cannot be used and what to do about it, or null if it can.</summary>
        public static string PluginProblem => problem.Value?.Message;

        internal static readonly Lazy<Exception> problem = new Lazy<Exception>(() =>
        {
            try
            {
                // The editor keeps a plugin loaded across an update of its package.
                return PluginVersion >= Version ? null : new VrrigException(Result.ErrorUnsupported,
                    $"the plugin is version {PluginVersion} and the package {Version}: restart Unity");
            }
            catch (DllNotFoundException missing)
            {
                return new DllNotFoundException("libvrrig has no plugin here. The released package has one for " +
                    "Windows and Linux on x64; for any other player, set the scripting backend to IL2CPP. For the " +
                    "macOS editor, see Install in the package's documentation.", missing);
            }
        });

        /// <summary>The VRM 1.0 name, such as "leftUpperArm".</summary>
        public static string Name(this HumanoidBone bone) => Checked.BoneName(bone);

        public static string Name(this Role role) => Checked.RoleName(role);

        /// <summary>The bone with that VRM 1.0 name, or null.</summary>
        public static HumanoidBone? FindBone(string name) => BoneOrNull(Checked.BoneFind(name));

        /// <summary>The bone that a role is worn on.</summary>
        public static HumanoidBone? Bone(this Role role) => BoneOrNull(Checked.RoleBone(role));

        static HumanoidBone? BoneOrNull(int bone) => bone == None ? (HumanoidBone?)null : (HumanoidBone)bone;
    }

    public sealed partial class Context
    {
        static readonly Lazy<Context> shared = new Lazy<Context>(() => Create());

        /// <summary>What a call uses when it is given no context. Do not dispose it.</summary>
        public static Context Shared => shared.Value;

        /// <summary>The hooks are C function pointers, such as Burst's, and must outlast every handle.</summary>
        public static Context Create(ContextDesc? desc = null) =>
            Library.problem.Value == null ? Checked.ContextCreate(desc) : throw Library.problem.Value;

        /// <summary>Bytes held now by the context's handles and running calls.</summary>
        public long MemoryUsed => Checked.ContextMemoryUsed(this);
    }
}
