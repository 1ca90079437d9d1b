using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using UnityEngine;

namespace Vrrig
{
    /// <summary>Rigs meshes at run time, into a character under this object that takes their place.</summary>
    [AddComponentMenu("vrrig/Auto Rigger"), DisallowMultipleComponent]
    [RequireComponent(typeof(MeshFilter), typeof(MeshRenderer))]
    public sealed class AutoRigger : MonoBehaviour
    {
        [Tooltip("The character's meshes. Empty: this object's own, or if it has none, all that are below it.")]
        public List<Renderer> parts = new List<Renderer>();

        [Tooltip("The skeleton to look for. Custom needs a script: see Rig.Create and CharacterBuilder.")]
        public Template template = Template.Humanoid;

        public BindMethod weights = BindMethod.Auto;
        public bool fingers = true;

        [Range(0, Library.MaxTwistJoints), Tooltip("On each forearm.")]
        public int twistJoints = 1;

        [Tooltip("Give a humanoid's long hair, skirt or tail joints that swing.")]
        public bool springs = true;

        public bool rigOnStart = true;

        Renderer[] replaced = { };
        Mesh[] skinnedMeshes = { };
        Avatar avatar;
        volatile float progress;
        volatile int attempt;

        /// <summary>Gives each new character, to add a BodyDriver or an animator controller to.</summary>
        public event Action<Animator> Rigged;

        /// <summary>Null until the mesh is rigged.</summary>
        public Animator Character { get; private set; }

        /// <summary>Of the latest attempt, from 0 to 1.</summary>
        public float Progress => progress;

        /// <summary>From 0, a guess, to 1. Below <see cref="Library.Doubtful"/> it deserves a look.</summary>
        public float Confidence { get; private set; }

        /// <summary>
        /// Finds the rig on another thread, and then replaces any earlier character. Call it on the main thread. It is
        /// cancelled by a later call, and when this component is disabled or destroyed.
        /// </summary>
        public async Task<Animator> RigAsync()
        {
            int mine = ++attempt;
            progress = 0;
            Renderer[] renderers = FindParts();
            if (renderers.Length == 0)
                throw new InvalidOperationException($"{name} has no mesh to rig");
            if (Library.PluginProblem != null)
                throw new DllNotFoundException(Library.PluginProblem);

            // They are rigged as they stand in the world, where up is up and a unit is a metre.
            MeshPart[] meshes = MeshPart.Of(renderers, transform);
            Quaternion turn = transform.rotation;
            float scale = transform.lossyScale.y;
            bool humanoid = template == Template.Humanoid, swings = springs && humanoid;

            var desc = RigDesc.Default;
            desc.TemplateKind = template;
            desc.Flags = fingers ? RigFlags.None : RigFlags.NoFingers;
            desc.TwistJoints = twistJoints;
            var bind = BindDesc.Default;
            bind.Method = weights;
            ProgressHandler report = (stage, fraction) =>
            {
                if (attempt == mine)
                    progress = fraction;
                return attempt == mine;
            };

            using (TriangleMesh triangles = MeshPart.Combine(meshes))
            using (FoundRig rig = await Task.Run(() =>
            {
                using (Rig bare = Rig.Create(triangles, desc, bind, progress: report))
                    return new FoundRig(bare, swings ? triangles : null);
            }))
            {
                if (attempt != mine)
                    throw new OperationCanceledException();
                Animator character = CharacterBuilder.Build(rig, meshes, $"{name} rigged", humanoid);
                Adopt(character.transform, turn, scale);
                Show(character, renderers);
                Confidence = rig.Confidence;
            }
            Rigged?.Invoke(Character);
            return Character;
        }

        Renderer[] FindParts()
        {
            if (parts.Count > 0)
                return parts.Where(part => part != null).Distinct().ToArray();
            if (TryGetComponent(out Renderer own) && MeshPart.MeshOf(own) != null)
                return new[] { own };
            return MeshPart.FindRenderers(transform)
                .Where(part => Character == null || !part.transform.IsChildOf(Character.transform))
                .Union(replaced.Where(part => part != null)).ToArray();
        }

        // This object had that rotation and scale when the work began, and may have moved since.
        void Adopt(Transform character, Quaternion turn, float scale)
        {
            character.SetParent(transform, false);
            character.localPosition = Quaternion.Inverse(turn) * character.localPosition / scale;
            character.localRotation = Quaternion.Inverse(turn) * character.localRotation;
            character.localScale /= scale;
        }

        void Show(Animator character, Renderer[] renderers)
        {
            DestroyCharacter();
            Character = character;
            avatar = character.avatar;
            skinnedMeshes = character.GetComponentsInChildren<SkinnedMeshRenderer>(true)
                .Select(skin => skin.sharedMesh).ToArray();
            replaced = renderers;
            SetReplacedEnabled(false);
        }

        void SetReplacedEnabled(bool value)
        {
            foreach (Renderer part in replaced.Where(item => item != null))
                part.enabled = value;
        }

        async void Start()
        {
            try
            {
                if (rigOnStart && Plugin.Serves(this))
                    await RigAsync();
            }
            catch (OperationCanceledException)
            {
                // Nobody is waiting for the character.
            }
        }

        void OnDisable() => attempt++;

        void OnDestroy()
        {
            attempt++;
            DestroyCharacter();
        }

        void DestroyCharacter()
        {
            if (Character != null)
                Destroy(Character.gameObject);
            foreach (Mesh mesh in skinnedMeshes.Where(item => item != null))
                Destroy(mesh);
            SetReplacedEnabled(true);
            if (avatar != null)
                Destroy(avatar);
        }
    }
}
