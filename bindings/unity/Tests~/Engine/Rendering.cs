using System;

namespace UnityEngine
{
    public struct Color
    {
        public Color(float r, float g, float b) { }
    }

    public sealed class Material : Object
    {
        public Material() { }
        public Material(Material source) { }

        public Color color { get; set; }
    }

    public enum LightType { Spot, Directional }
    public enum LightShadows { None, Hard, Soft }

    public sealed class Light : Component
    {
        public LightType type { get; set; }
        public LightShadows shadows { get; set; }
    }

    public sealed class Camera : Component
    {
        public delegate void CameraCallback(Camera cam);

        public static CameraCallback onPreCull, onPostRender;

        public float nearClipPlane { get; set; }
    }
}

namespace UnityEngine.Rendering
{
    public struct ScriptableRenderContext { }

    public static class RenderPipelineManager
    {
        public static event Action<ScriptableRenderContext, Camera> beginCameraRendering, endCameraRendering;

        internal static void Forget() => beginCameraRendering = endCameraRendering = null;

        internal static void Render(Camera camera, Action draw)
        {
            beginCameraRendering?.Invoke(default, camera);
            draw();
            endCameraRendering?.Invoke(default, camera);
        }
    }
}
