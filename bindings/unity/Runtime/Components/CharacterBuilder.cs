using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Vrrig
{
    /// <summary>Makes Unity's objects of a rig. Main thread only.</summary>
    public static class CharacterBuilder
    {
        /// <summary>
        /// Makes a character, with joints, a SkinnedMeshRenderer on a copy of the mesh and an Animator, that lies where
        /// the mesh does in the space of `parent`. A humanoid also gets an Avatar, and a TwistDriver if it has twist
        /// joints. The caller destroys the copy and the Avatar along with the character.
        /// </summary>
        /// <param name="rig">Found for this mesh, with weights.</param>
        public static Animator Build(Rig rig, Mesh mesh, Material[] materials, Transform parent = null,
            bool humanoid = true)
        {
            var part = new MeshPart { Mesh = mesh, Materials = materials };
            using (var found = new FoundRig(rig))
            {
                Animator character = Build(found, new[] { part }, $"{mesh.name} rigged", humanoid);
                character.transform.SetParent(parent, false);
                return character;
            }
        }

        /// <summary>
        /// The same for several meshes, with a SkinnedMeshRenderer each and a SpringDriver for any springs. The
        /// character has no parent, and lies where the parts' placements put them in the world.
        /// </summary>
        /// <param name="rig">Found for what MeshPart.Combine made of the parts.</param>
        public static Animator Build(FoundRig rig, IReadOnlyList<MeshPart> parts, string name, bool humanoid = true)
        {
            Skeleton skeleton = rig.Skeleton;
            if (rig.Weights.VertexCount != parts.Sum(part => part.Mesh.vertexCount))
                throw new ArgumentException("the rig has no weights for this mesh");
            Trs[] tPose = humanoid ? skeleton.GetTPose() : null;

            // An Avatar is built on a top-level object that stands upright at the origin, in a T-pose.
            Transform character = new GameObject(name).transform;
            Transform[] joints = AddJoints(skeleton, character);
            var animator = character.gameObject.AddComponent<Animator>();
            if (humanoid)
                animator.avatar = BuildAvatar(skeleton, tPose, character, joints);

            SetPose(joints, skeleton.GetRest());
            BoneWeight[] weights = ToBoneWeights(rig.Weights);
            int first = 0;
            foreach (MeshPart part in parts)
            {
                AddSkin(part, weights.AsSpan(first, part.Mesh.vertexCount).ToArray(), character, joints);
                first += part.Mesh.vertexCount;
            }

            // Only the roots differ between the parts' space and the character's, which is upright and on its feet.
            FindFooting(rig, parts, joints[0].position, out Vector3 position, out Quaternion rotation);
            Quaternion back = Quaternion.Inverse(rotation);
            foreach (Transform root in joints.Where(joint => joint.parent == character))
                root.SetPositionAndRotation(back * (root.position - position), back * root.rotation);
            character.SetPositionAndRotation(position, rotation);

            if (HasTwistJoints(skeleton))
                character.gameObject.AddComponent<TwistDriver>();
            if (rig.Springs?.Count > 0)
                character.gameObject.AddComponent<SpringDriver>().Assign(rig.Springs, joints);
            return animator;
        }

        static Transform[] AddJoints(Skeleton skeleton, Transform character)
        {
            var joints = new Transform[skeleton.JointCount];
            for (int i = 0; i < joints.Length; i++)
            {
                joints[i] = new GameObject(skeleton.Name(i)).transform;
                joints[i].SetParent(skeleton.Parent(i) == Library.None ? character : joints[skeleton.Parent(i)], false);
            }
            return joints;
        }

        static void SetPose(Transform[] joints, Trs[] pose)
        {
            for (int i = 0; i < joints.Length; i++)
            {
                joints[i].localPosition = pose[i].Position.ToUnity();
                joints[i].localRotation = pose[i].Rotation.ToUnity();
                joints[i].localScale = UnitySpace.Copy(pose[i].Scale);
            }
        }

        static Avatar BuildAvatar(Skeleton skeleton, Trs[] tPose, Transform character, Transform[] joints)
        {
            SetPose(joints, tPose);
            var human = new List<HumanBone>();
            foreach (HumanoidBone bone in Enum.GetValues(typeof(HumanoidBone)))
                if (skeleton.Find(bone) != Library.None)
                    human.Add(new HumanBone
                    {
                        humanName = HumanTrait.BoneName[(int)bone.ToUnity()],
                        boneName = skeleton.Name(skeleton.Find(bone)),
                        limit = new HumanLimit { useDefaultValues = true },
                    });

            // Unity's defaults, except that twist joints want all of a forearm's roll at the wrist.
            Avatar avatar = AvatarBuilder.BuildHumanAvatar(character.gameObject, new HumanDescription
            {
                human = human.ToArray(),
                skeleton = joints.Prepend(character).Select(Describe).ToArray(),
                upperArmTwist = 0.5f,
                lowerArmTwist = HasTwistJoints(skeleton) ? 1 : 0.5f,
                upperLegTwist = 0.5f,
                lowerLegTwist = 0.5f,
                armStretch = 0.05f,
                legStretch = 0.05f,
            });
            avatar.name = character.name;
            if (avatar.isValid)
                return avatar;
            var failure = new InvalidOperationException($"Unity could not make a humanoid Avatar of {character.name}");
            Object.DestroyImmediate(avatar);
            Object.DestroyImmediate(character.gameObject);
            throw failure;
        }

        static SkeletonBone Describe(Transform joint) => new SkeletonBone
        {
            name = joint.name,
            position = joint.localPosition,
            rotation = joint.localRotation,
            scale = joint.localScale,
        };

        /// <summary>The joints must be at rest, with the world as the space that the part is placed in.</summary>
        static void AddSkin(MeshPart part, BoneWeight[] weights, Transform character, Transform[] joints)
        {
            // The placement goes into the bind poses, so that the vertices and their blend shapes stay as they are.
            Mesh copy = Object.Instantiate(part.Mesh);
            copy.name = part.Mesh.name;
            copy.boneWeights = weights;
            copy.bindposes = Array.ConvertAll(joints, joint => joint.worldToLocalMatrix * part.Placement);
            for (int i = 0; part.IsMirrored && i < copy.subMeshCount; i++)
                copy.SetTriangles(Enumerable.Reverse(copy.GetTriangles(i)).ToArray(), i);

            var skin = new GameObject(part.Name) { layer = part.Layer }.AddComponent<SkinnedMeshRenderer>();
            skin.sharedMaterials = part.Materials;
            skin.transform.SetParent(character, false);
            skin.sharedMesh = copy;
            skin.bones = joints;
            skin.rootBone = joints[0];
            // The bounds then follow the pose, which a player can take anywhere.
            skin.updateWhenOffscreen = true;
        }

        static BoneWeight[] ToBoneWeights(Weights weights)
        {
            using (Weights limited = weights.Influences > 4 ? weights.Limit(4) : null)
            {
                Weights source = limited ?? weights;
                ushort[] joints = source.GetJoints();
                float[] shares = source.GetWeights();
                int places = source.Influences;
                Func<int, int, int> joint = (vertex, place) => place < places ? joints[vertex * places + place] : 0;
                Func<int, int, float> share = (vertex, place) => place < places ? shares[vertex * places + place] : 0;
                return Enumerable.Range(0, source.VertexCount).Select(v => new BoneWeight
                {
                    boneIndex0 = joint(v, 0), weight0 = share(v, 0),
                    boneIndex1 = joint(v, 1), weight1 = share(v, 1),
                    boneIndex2 = joint(v, 2), weight2 = share(v, 2),
                    boneIndex3 = joint(v, 3), weight3 = share(v, 3),
                }).ToArray();
            }
        }

        /// <summary>Gives the point under the root, level with the soles, and the way that the mesh faces.</summary>
        static void FindFooting(FoundRig rig, IEnumerable<MeshPart> parts, Vector3 root, out Vector3 position,
            out Quaternion rotation)
        {
            Vector3 up = rig.Up.ToUnity();
            position = root + up * parts.SelectMany(part => part.PlacedVertices).Min(at => Vector3.Dot(at - root, up));
            rotation = Quaternion.LookRotation(rig.Forward.ToUnity(), up);
        }

        static bool HasTwistJoints(Skeleton skeleton)
        {
            using (var twister = Twister.Create(skeleton))
                return twister.GetJoints().Length > 0;
        }
    }
}
