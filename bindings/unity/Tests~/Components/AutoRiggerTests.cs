using System;
using System.Linq;
using UnityEngine;
using UnityEngine.Testing;
using Vrrig;

static class AutoRiggerTests
{
    /// <summary>A mannequin in an A-pose, whose mesh lies on its back and off its origin, in centimetres.</summary>
    static AutoRigger Statue()
    {
        var body = MannequinDesc.Default;
        body.Detail = 0;
        body.ArmAngle = 0.7f;
        Mannequin.Create(out TriangleMesh shape, out _, out _, body);
        Quaternion lying = Quaternion.AngleAxis(-90, Vector3.right);
        var offset = new Vector3(30, 0, 50);
        var mesh = new Mesh
        {
            name = "statue",
            vertices = shape.GetPositions().Select(p => lying * Scene.Import(p) * 100 + offset).ToArray(),
            triangles = Enumerable.Reverse(shape.GetTriangles()).ToArray(),
        };
        Transform statue = Scene.Empty("statue");
        statue.SetPositionAndRotation(new Vector3(1, 0, 2), Quaternion.Inverse(lying));
        statue.gameObject.layer = 7;
        statue.localScale = Vector3.one * 0.01f;
        statue.gameObject.AddComponent<MeshFilter>().sharedMesh = mesh;
        statue.gameObject.AddComponent<MeshRenderer>().sharedMaterials = new[] { new Material() };
        return statue.gameObject.AddComponent<AutoRigger>();
    }

    /// <summary>Linear blend skinning in the world, as a SkinnedMeshRenderer does it.</summary>
    static Vector3[] Skin(Animator character)
    {
        var skin = character.GetComponentInChildren<SkinnedMeshRenderer>(true);
        Func<int, Vector3, Vector3> move = (bone, vertex) =>
            skin.bones[bone].TransformPoint(skin.sharedMesh.bindposes[bone].MultiplyPoint3x4(vertex));
        return skin.sharedMesh.vertices.Zip(skin.sharedMesh.boneWeights, (vertex, w) =>
            move(w.boneIndex0, vertex) * w.weight0 + move(w.boneIndex1, vertex) * w.weight1 +
            move(w.boneIndex2, vertex) * w.weight2 + move(w.boneIndex3, vertex) * w.weight3).ToArray();
    }

    public static void TheCharacterTakesTheMeshsPlace()
    {
        AutoRigger rigger = Statue();
        Animator character = Player.Await(rigger.RigAsync);
        Mesh original = rigger.GetComponent<MeshFilter>().sharedMesh;
        Vector3[] before = original.vertices, after = Skin(character);
        for (int i = 0; i < before.Length; i++)
            Scene.Near(rigger.transform.TransformPoint(before[i]), after[i], 1e-4);
        Check.That(original.boneWeights == null && !rigger.GetComponent<MeshRenderer>().enabled);
        Check.Equal(7, character.Find("skin").gameObject.layer);
        Check.That(rigger.Confidence > Library.Doubtful && character.GetComponent<TwistDriver>().enabled);
        Check.Near(0, character.transform.position.y - after.Min(vertex => vertex.y), 0.01);
        Check.Near(0, Quaternion.Angle(Quaternion.identity, character.transform.rotation), 3);

        // In Unity a character that faces +Z has its left at -X, and the Avatar holds a T-pose.
        Check.That((character.GetBoneTransform(HumanBodyBones.LeftHand).position - character.transform.position).x < 0);
        character.transform.SetParent(null, false);
        foreach (SkeletonBone bone in character.avatar.humanDescription.skeleton)
        {
            character.Find(bone.name).localPosition = bone.position;
            character.Find(bone.name).localRotation = bone.rotation;
        }
        Vector3 arm = character.Find("leftHand").position - character.Find("leftUpperArm").position;
        Scene.Near(new Vector3(-1, 0, 0), arm.normalized, 1e-3);

        Mesh skinned = character.GetComponentInChildren<SkinnedMeshRenderer>(true).sharedMesh;
        UnityEngine.Object.Destroy(rigger);
        Check.That(character == null && character.avatar == null && skinned == null && original != null);
    }

    public static void TheCharacterCanBeDriven()
    {
        Scene.Connect();
        Animator character = Player.Await(Statue().RigAsync);
        var driver = character.gameObject.AddComponent<BodyDriver>();
        Check.That(driver.TryCalibrate(out _));
        for (int frame = 0; frame < 50; frame++)
        {
            Scene.Show(Sample.Frame(frame));
            Player.FrameOf(driver)(Sample.Step);
        }
        Scene.Near(Player.Devices[1].Position, character.GetBoneTransform(HumanBodyBones.LeftHand).position, 0.12);
        Scene.Near(Player.Devices[2].Position, character.GetBoneTransform(HumanBodyBones.RightHand).position, 0.12);
        Check.Near(0, Skin(character).Min(vertex => vertex.y), 0.05);
    }

    public static void DisablingCancelsAndAnUnreadableMeshIsNamed()
    {
        AutoRigger rigger = Statue();
        Check.Throws<OperationCanceledException>(() => Player.Await(() =>
        {
            var task = rigger.RigAsync();
            rigger.enabled = false;
            return task;
        }));
        Check.That(rigger.Character == null && rigger.GetComponent<MeshRenderer>().enabled);

        rigger.GetComponent<MeshFilter>().sharedMesh.UploadMeshData(true);
        Check.That(Check.Throws<ArgumentException>(() => Player.Await(rigger.RigAsync)).Message.Contains("Read/Write"));
    }

    public static void EachBoneHasOneOfUnitys()
    {
        HumanoidBone[] bones = (HumanoidBone[])Enum.GetValues(typeof(HumanoidBone));
        Check.Equal((int)HumanBodyBones.LastBone, bones.Select(bone => bone.ToUnity()).Distinct().Count());
        Check.Equal(HumanBodyBones.LeftThumbProximal, HumanoidBone.LeftThumbMetacarpal.ToUnity());
        Check.Equal(HumanBodyBones.RightThumbIntermediate, HumanoidBone.RightThumbProximal.ToUnity());
    }
}
