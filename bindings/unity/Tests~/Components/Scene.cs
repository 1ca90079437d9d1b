using System.Linq;
using UnityEngine;
using UnityEngine.Testing;
using UnityEngine.XR;
using Vrrig;

/// <summary>Brings the samples into Unity's space by the importers' rules, not by the library's conversion.</summary>
static class Scene
{
    /// <summary>What a glTF importer does.</summary>
    public static Vector3 Import(Float3 v) => new Vector3(-v.X, v.Y, v.Z);
    public static Quaternion Import(Float4 q) => new Quaternion(q.X, -q.Y, -q.Z, q.W);

    public static Transform Empty(string name, Transform parent = null)
    {
        Transform transform = new GameObject(name).transform;
        transform.SetParent(parent, false);
        return transform;
    }

    public static Transform Find(this Component root, string name) =>
        root.GetComponentsInChildren<Transform>(true).Single(item => item.name == name);

    /// <summary>A character with a skin's bones and no Avatar.</summary>
    public static Transform Character(Skeleton skeleton)
    {
        Transform character = Empty("character");
        Trs[] rest = skeleton.GetRest();
        var joints = new Transform[rest.Length];
        for (int i = 0; i < joints.Length; i++)
        {
            joints[i] = Empty(skeleton.Name(i), skeleton.Parent(i) < 0 ? character : joints[skeleton.Parent(i)]);
            joints[i].localPosition = Import(rest[i].Position);
            joints[i].localRotation = Import(rest[i].Rotation);
        }
        Empty("skin", character).gameObject.AddComponent<SkinnedMeshRenderer>().bones = joints;
        return character;
    }

    /// <summary>Connects a headset, two controllers and three unlabelled trackers, in the order of the roles.</summary>
    public static void Connect()
    {
        Player.Clear();
        Add(XRNode.Head, InputDeviceCharacteristics.HeadMounted);
        Add(XRNode.LeftHand, InputDeviceCharacteristics.HeldInHand | InputDeviceCharacteristics.Controller);
        Add(XRNode.RightHand, InputDeviceCharacteristics.HeldInHand | InputDeviceCharacteristics.Controller);
        for (int i = 0; i < 3; i++)
            Add(XRNode.HardwareTracker, 0);
        Show(Sample.TPose);
        Add(XRNode.TrackingReference, InputDeviceCharacteristics.TrackingReference);
    }

    /// <summary>What Unity's OpenXR plugin does: it negates Z, so that devices look along their +Z.</summary>
    public static void Show(Tracker[] trackers)
    {
        for (int role = 0; role < 6; role++)
        {
            Float3 p = trackers[role].Position;
            Float4 q = trackers[role].Rotation;
            Player.Devices[role].Position = new Vector3(p.X, p.Y, -p.Z);
            Player.Devices[role].Rotation = new Quaternion(-q.X, -q.Y, q.Z, q.W);
        }
    }

    /// <summary>Linear blend skinning in the world, as a SkinnedMeshRenderer does it.</summary>
    public static Vector3[] Skinned(this SkinnedMeshRenderer skin)
    {
        Matrix4x4[] bones = skin.bones.Zip(skin.sharedMesh.bindposes, (bone, bind) => bone.localToWorldMatrix * bind)
            .ToArray();
        return skin.sharedMesh.vertices.Zip(skin.sharedMesh.boneWeights, (at, w) =>
            bones[w.boneIndex0].MultiplyPoint3x4(at) * w.weight0 + bones[w.boneIndex1].MultiplyPoint3x4(at) * w.weight1 +
            bones[w.boneIndex2].MultiplyPoint3x4(at) * w.weight2 + bones[w.boneIndex3].MultiplyPoint3x4(at) * w.weight3)
            .ToArray();
    }

    public static Transform Box(Vector3 centre, Vector3 size)
    {
        Transform box = GameObject.CreatePrimitive(PrimitiveType.Cube).transform;
        box.position = centre;
        box.localScale = size;
        return box;
    }

    public static void Near(Vector3 expected, Vector3 actual, double tolerance) =>
        Check.Near(0, Vector3.Distance(expected, actual), tolerance);

    static void Add(XRNode node, InputDeviceCharacteristics characteristics) => Player.Devices.Add(new Device
    {
        Node = node,
        Characteristics = characteristics | InputDeviceCharacteristics.TrackedDevice,
        Tracking = InputTrackingState.Position | InputTrackingState.Rotation,
    });
}
