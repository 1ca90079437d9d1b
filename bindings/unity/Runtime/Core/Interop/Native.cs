namespace Vrrig
{
    /// <summary>The C calls as they are. Burst can call each of them.</summary>
    public static unsafe partial class Native
    {
        // Where the package has no binary, IL2CPP compiles the library's source into the player.
#if !UNITY_EDITOR && (UNITY_IOS || (ENABLE_IL2CPP && !UNITY_STANDALONE_WIN && !UNITY_STANDALONE_LINUX && !UNITY_WSA))
        const string Name = "__Internal";
#else
        const string Name = "vrrig";
#endif
    }
}
