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

    static Vector3[] Skin(Animator character) => character.GetComponentInChildren<SkinnedMeshRenderer>(true).Skinned();

    /// <summary>A dressed doll as an empty over a body, a stretched and mirrored dress, and hair in another space.</summary>
    public static Transform Doll()
    {
        var body = MannequinDesc.Default;
        body.Detail = 0;
        body.ArmAngle = 0.65f;
        body.Cartoon = body.Feminine = body.Dressed = 1;
        Mannequin.Create(out TriangleMesh shape, out _, out _, body);
        Transform doll = Scene.Empty("doll");
        Float3[] positions = shape.GetPositions();
        Float2[] uvs = shape.GetUvs();
        int[] corners = Enumerable.Reverse(shape.GetTriangles()).ToArray();
        int bodyCount = Sample.Mesh.VertexCount;
        Func<int, string> partOf = v => v < bodyCount ? "body"
            : (int)(uvs[v].X * Library.MannequinMaterialCount) == (int)MannequinMaterial.Hair ? "hair" : "dress";
        foreach (IGrouping<string, int> group in corners.GroupBy(partOf))
        {
            Transform part = Scene.Empty(group.Key, doll);
            part.localScale = group.Key == "dress" ? new Vector3(-2, 1, 0.5f) : Vector3.one;
            if (group.Key == "hair")
                part.SetPositionAndRotation(Vector3.up, Quaternion.AngleAxis(-90, Vector3.right));
            int[] used = group.Distinct().ToArray();
            var mesh = new Mesh
            {
                name = group.Key,
                vertices = used.Select(v => part.InverseTransformPoint(Scene.Import(positions[v]))).ToArray(),
                triangles = (group.Key == "dress" ? group.Reverse() : group).Select(v => Array.IndexOf(used, v)).ToArray(),
            };
            if (group.Key == "body") // As one with blend shapes is imported.
                part.gameObject.AddComponent<SkinnedMeshRenderer>().sharedMesh = mesh;
            else
                part.gameObject.AddComponent<MeshRenderer>().gameObject.AddComponent<MeshFilter>().sharedMesh = mesh;
        }
        doll.SetPositionAndRotation(new Vector3(4, 1, -2), Quaternion.AngleAxis(130, Vector3.up));
        return doll;
    }

    static float Volume(Vector3[] points, int[] corners) => Enumerable.Range(0, corners.Length / 3).Sum(t => Vector3.Dot(
        points[corners[3 * t]] - points[0],
        Vector3.Cross(points[corners[3 * t + 1]] - points[0], points[corners[3 * t + 2]] - points[0])));

    public static void SeveralMeshesMakeOneCharacterWithSprings()
    {
        Scene.Connect();
        Transform doll = Doll();
        Renderer[] parts = doll.GetComponentsInChildren<Renderer>(true);
        var rigger = doll.gameObject.AddComponent<AutoRigger>();
        Animator first = Player.Await(rigger.RigAsync), character = Player.Await(rigger.RigAsync);
        Check.That(first == null && rigger.Confidence > Library.Doubtful);
        Check.Equal(parts.Length, character.GetComponentsInChildren<Renderer>(true).Length);
        foreach (Renderer part in parts)
        {
            var skin = character.Find($"{part.name} skin").GetComponent<SkinnedMeshRenderer>();
            Vector3[] before = skin.sharedMesh.vertices, after = skin.Skinned();
            for (int i = 0; i < before.Length; i++)
                Scene.Near(part.transform.TransformPoint(before[i]), after[i], 1e-4);
            Check.That(!part.enabled && Volume(after, skin.sharedMesh.triangles) > 0);
        }
        Check.That(character.GetComponent<SpringDriver>().links.Any(link => link.joint.name.StartsWith("hair")));

        UnityEngine.Object.Destroy(rigger);
        Check.That(parts.All(part => part.enabled));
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

    public static void TheHandsOfARiggedCharacterStayOutOfItsBody()
    {
        Func<bool, float> reach = selfContact =>
        {
            Scene.Connect();
            Player.Devices.RemoveRange(3, 3);
            var driver = Player.Await(Statue().RigAsync).gameObject.AddComponent<BodyDriver>();
            driver.options.selfContact = selfContact;
            for (int frame = 0; frame < 40; frame++)
            {
                Player.FrameOf(driver)(Sample.Step);
                Player.Devices[1].Position = driver.Find("spine").position - Vector3.forward * 0.07f;
            }
            Check.Equal("", string.Concat(Player.Log));
            return Vector3.Distance(driver.Find("leftMiddleProximal").position, Player.Devices[1].Position);
        };
        Check.Near(0.06, reach(true) - reach(false), 0.04);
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
