using System;
using System.Linq;

namespace UnityEngine
{
    public enum HumanBodyBones
    {
        Hips, LeftUpperLeg, RightUpperLeg, LeftLowerLeg, RightLowerLeg, LeftFoot, RightFoot, Spine, Chest, Neck, Head,
        LeftShoulder, RightShoulder, LeftUpperArm, RightUpperArm, LeftLowerArm, RightLowerArm, LeftHand, RightHand,
        LeftToes, RightToes, LeftEye, RightEye, Jaw,
        LeftThumbProximal, LeftThumbIntermediate, LeftThumbDistal,
        LeftIndexProximal, LeftIndexIntermediate, LeftIndexDistal,
        LeftMiddleProximal, LeftMiddleIntermediate, LeftMiddleDistal,
        LeftRingProximal, LeftRingIntermediate, LeftRingDistal,
        LeftLittleProximal, LeftLittleIntermediate, LeftLittleDistal,
        RightThumbProximal, RightThumbIntermediate, RightThumbDistal,
        RightIndexProximal, RightIndexIntermediate, RightIndexDistal,
        RightMiddleProximal, RightMiddleIntermediate, RightMiddleDistal,
        RightRingProximal, RightRingIntermediate, RightRingDistal,
        RightLittleProximal, RightLittleIntermediate, RightLittleDistal,
        UpperChest, LastBone,
    }

    public static class HumanTrait
    {
        public static string[] BoneName => Enum.GetNames(typeof(HumanBodyBones));
    }

    public struct HumanLimit
    {
        public bool useDefaultValues { get; set; }
    }

    public struct HumanBone
    {
        public string boneName { get; set; }
        public string humanName { get; set; }
        public HumanLimit limit;
    }

    public struct SkeletonBone
    {
        public string name;
        public Vector3 position, scale;
        public Quaternion rotation;
    }

    public struct HumanDescription
    {
        public HumanBone[] human;
        public SkeletonBone[] skeleton;
        public float upperArmTwist { get; set; }
        public float lowerArmTwist { get; set; }
        public float upperLegTwist { get; set; }
        public float lowerLegTwist { get; set; }
        public float armStretch { get; set; }
        public float legStretch { get; set; }
    }

    public sealed class Avatar : Object
    {
        public bool isValid { get; internal set; }
        public HumanDescription humanDescription { get; internal set; }
    }

    public static class AvatarBuilder
    {
        public static Avatar BuildHumanAvatar(GameObject go, HumanDescription humanDescription)
        {
            string[] names = go.transform.GetComponentsInChildren<Transform>(true).Select(item => item.name).ToArray();
            bool valid = go.transform.parent == null && humanDescription.human.All(bone =>
                HumanTrait.BoneName.Contains(bone.humanName) && names.Count(name => name == bone.boneName) == 1);
            return new Avatar { isValid = valid, humanDescription = humanDescription };
        }
    }

    public sealed class Animator : Component
    {
        public Avatar avatar { get; set; }
        public bool isHuman => avatar != null && avatar.isValid;

        public Transform GetBoneTransform(HumanBodyBones humanBoneId)
        {
            if (!isHuman)
                throw new InvalidOperationException("the Avatar is no valid humanoid");
            string wanted = HumanTrait.BoneName[(int)humanBoneId];
            string joint = avatar.humanDescription.human.FirstOrDefault(bone => bone.humanName == wanted).boneName;
            return GetComponentsInChildren<Transform>(true).FirstOrDefault(item => item.name == joint);
        }
    }

    public struct BoneWeight
    {
        public int boneIndex0 { get; set; }
        public int boneIndex1 { get; set; }
        public int boneIndex2 { get; set; }
        public int boneIndex3 { get; set; }
        public float weight0 { get; set; }
        public float weight1 { get; set; }
        public float weight2 { get; set; }
        public float weight3 { get; set; }
    }

    /// <summary>As in Unity, reading an array gives a copy.</summary>
    public sealed class Mesh : Object
    {
        Vector3[] positions = { };
        int[][] submeshes = { new int[0] };

        public Vector3[] vertices { get => positions.ToArray(); set => positions = value; }
        public int[] triangles { get => submeshes.SelectMany(part => part).ToArray(); set => submeshes = new[] { value }; }
        public int subMeshCount { get => submeshes.Length; set => submeshes = new int[value][]; }
        public int vertexCount => positions.Length;
        public BoneWeight[] boneWeights { get; set; }
        public Matrix4x4[] bindposes { get; set; }
        public bool isReadable { get; private set; } = true;

        public int[] GetTriangles(int submesh) => submeshes[submesh].ToArray();
        public void SetTriangles(int[] triangles, int submesh) => (submeshes = submeshes.ToArray())[submesh] = triangles;
        public void RecalculateNormals() { }
        public void UploadMeshData(bool markNoLongerReadable) => isReadable &= !markNoLongerReadable;
    }


    public sealed class MeshFilter : Component
    {
        public Mesh sharedMesh { get; set; }
    }

    public class Renderer : Component
    {
        public bool enabled { get; set; } = true;
        public bool forceRenderingOff { get; set; }
        public Material sharedMaterial => sharedMaterials[0];
        public Material[] sharedMaterials { get; set; } = { };
    }

    public sealed class MeshRenderer : Renderer { }

    public sealed class SkinnedMeshRenderer : Renderer
    {
        public Mesh sharedMesh { get; set; }
        public Transform[] bones { get; set; } = { };
        public Transform rootBone { get; set; }
        public bool forceMatrixRecalculationPerRender { get; set; }
        public bool updateWhenOffscreen { get; set; }
    }
}
