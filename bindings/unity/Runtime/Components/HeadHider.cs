using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Rendering;

namespace Vrrig
{
    /// <summary>
    /// Shrinks a head, with all that hangs from it, while a camera at its eyes draws. Mirrors and other cameras see it
    /// whole. This needs no layers and no readable mesh, and serves the built-in and the scriptable render pipelines.
    /// </summary>
    sealed class HeadHider : IDisposable
    {
        const float Shrunk = 1e-4f; // Zero would leave matrices without an inverse.
        const float Reach = 0.25f;  // Metres from the eyes.

        readonly Transform head;
        readonly Stack<bool> outer = new Stack<bool>(); // A mirror draws in the middle of another camera.
        Vector3 scale, eyes;
        float reach;
        bool isHidden;

        public HeadHider(Transform character, Transform head)
        {
            this.head = head;
            foreach (var skin in character.GetComponentsInChildren<SkinnedMeshRenderer>(true))
                skin.forceMatrixRecalculationPerRender = true;
            Camera.onPreCull += Begin;
            Camera.onPostRender += End;
            RenderPipelineManager.beginCameraRendering += Begin;
            RenderPipelineManager.endCameraRendering += End;
        }

        public void Dispose()
        {
            Camera.onPreCull -= Begin;
            Camera.onPostRender -= End;
            RenderPipelineManager.beginCameraRendering -= Begin;
            RenderPipelineManager.endCameraRendering -= End;
            Hide(false);
        }

        /// <summary>Call it between frames. It also mends what a camera that never finished has left.</summary>
        public void Aim(Vector3 newEyes, float worldScale)
        {
            eyes = newEyes;
            reach = Reach * worldScale;
            outer.Clear();
            Hide(false);
        }

        void Begin(ScriptableRenderContext context, Camera camera) => Begin(camera);
        void End(ScriptableRenderContext context, Camera camera) => End(camera);

        void Begin(Camera camera)
        {
            outer.Push(isHidden);
            Hide(Vector3.Distance(camera.transform.position, eyes) < reach);
        }

        void End(Camera camera) => Hide(outer.Count > 0 && outer.Pop());

        void Hide(bool hide)
        {
            if (hide == isHidden || head == null)
                return;
            if (hide)
                scale = head.localScale;
            head.localScale = hide ? scale * Shrunk : scale;
            isHidden = hide;
        }
    }
}
