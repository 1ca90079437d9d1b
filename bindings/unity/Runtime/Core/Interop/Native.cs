namespace Vrrig
{
    /// <summary>The C calls as they are. Burst can call each of them.</summary>
    public static unsafe partial class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        const string Name = "__Internal";
#else
        const string Name = "vrrig";
#endif
    }
}
