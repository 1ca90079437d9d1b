using System;
using System.Threading.Tasks;
using UnityEngine;

namespace Vrrig
{
    /// <summary>Rigs this object's mesh at run time, into a character under it that takes the mesh's place.</summary>
    [AddComponentMenu("vrrig/Auto Rigger"), DisallowMultipleComponent]
    [RequireComponent(typeof(MeshFilter), typeof(MeshRenderer))]
    public sealed class AutoRigger : MonoBehaviour
    {
        [Tooltip("The skeleton to look for. Custom needs a script: see Rig.Create and CharacterBuilder.")]
        public Template template = Template.Humanoid;

        public BindMethod weights = BindMethod.Auto;
        public bool fingers = true;

        [Range(0, Library.MaxTwistJoints), Tooltip("On each forearm.")]
        public int twistJoints = 1;

        public bool rigOnStart = true;

        Mesh skinnedMesh;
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
            Mesh mesh = GetComponent<MeshFilter>().sharedMesh;
            if (mesh == null)
                throw new InvalidOperationException($"{name} has no mesh to rig");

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

            using (TriangleMesh triangles = mesh.ToLibrary())
            using (Rig rig = await Task.Run(() => Rig.Create(triangles, desc, bind, progress: report)))
            {
                if (attempt != mine)
                    throw new OperationCanceledException();
                Show(rig, mesh, desc.TemplateKind == Template.Humanoid);
            }
            Rigged?.Invoke(Character);
            return Character;
        }

        void Show(Rig rig, Mesh mesh, bool humanoid)
        {
            var still = GetComponent<MeshRenderer>();
            Animator character = CharacterBuilder.Build(rig, mesh, still.sharedMaterials, transform, humanoid);
            DestroyCharacter();
            Character = character;
            var skin = character.GetComponentInChildren<SkinnedMeshRenderer>(true);
            skin.gameObject.layer = gameObject.layer;
            skinnedMesh = skin.sharedMesh;
            avatar = character.avatar;
            Confidence = rig.Confidence;
            still.enabled = false;
        }

        async void Start()
        {
            try
            {
                if (rigOnStart)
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
            if (TryGetComponent(out MeshRenderer still))
                still.enabled = true;
        }

        void DestroyCharacter()
        {
            if (Character != null)
                Destroy(Character.gameObject);
            if (skinnedMesh != null)
                Destroy(skinnedMesh);
            if (avatar != null)
                Destroy(avatar);
        }
    }
}
