using System;

namespace Vrrig
{
    /// <summary>The headers' constants, and the names of bones and roles.</summary>
    public static partial class Library
    {
        /// <summary>The plugin's version, in the form of <see cref="Version"/>.</summary>
        public static int PluginVersion => Checked.Version();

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
        public static Context Create(ContextDesc? desc = null)
        {
            // The editor keeps a plugin loaded across an update of its package.
            if (Library.PluginVersion < Library.Version)
                throw new VrrigException(Result.ErrorUnsupported,
                    $"the plugin is version {Library.PluginVersion} and the package {Library.Version}: restart Unity");
            return Checked.ContextCreate(desc);
        }

        /// <summary>Bytes held now by the context's handles and running calls.</summary>
        public long MemoryUsed => Checked.ContextMemoryUsed(this);
    }
}
