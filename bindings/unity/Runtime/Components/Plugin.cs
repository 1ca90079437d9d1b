using UnityEngine;

namespace Vrrig
{
    static class Plugin
    {
        static bool isReported;

        /// <summary>If the plugin cannot be used, turns a component off. Only the first of them says why.</summary>
        public static bool Serves(MonoBehaviour component)
        {
            if (Library.PluginProblem == null)
                return true;
            if (!isReported)
                Debug.LogError(Library.PluginProblem, component);
            isReported = true;
            component.enabled = false;
            return false;
        }

        // The editor may keep statics from one play to the next.
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        static void Forget() => isReported = false;
    }
}
