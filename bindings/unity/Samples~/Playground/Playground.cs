using System.Linq;
using System.Threading.Tasks;
using UnityEngine;
using UnityEngine.XR;
using Vrrig;

/// <summary>
/// Put this on an object in an empty scene, and play. It builds a floor and a stair, generates a doll and rigs it, and
/// has you wear it: the left stick walks. A second doll copies you through pose packets. Without a headset, the doll
/// walks over the stair by itself.
/// </summary>
public class Playground : MonoBehaviour
{
    const float Speed = 1.4f, PacketInterval = 0.05f, Riser = 0.16f, Tread = 0.35f, FarEnd = 8;

    // For each MannequinMaterial.
    static readonly Color[] paints =
    {
        new Color(1, 0.86f, 0.77f), new Color(0.95f, 0.53f, 0.3f), new Color(0.25f, 0.45f, 0.7f), new Color(1, 1, 1),
        new Color(0.88f, 0.32f, 0.36f), new Color(0.48f, 0.3f, 0.23f), new Color(0.15f, 0.2f, 0.25f),
    };

    readonly byte[] packet = new byte[Library.MaxPacketSize];
    Transform origin, eyes, standIn;
    Material plain;
    float sinceSent;

    public BodyDriver Body { get; private set; }
    public RemoteAvatar Twin { get; private set; }

    async void Start() => await Build();

    public async Task Build()
    {
        plain = AddBox(new Vector3(0, -0.5f, 0), new Vector3(40, 1, 40)).sharedMaterial;
        for (int step = 1; step <= 4; step++)
            AddBox(new Vector3(0, Riser * step / 2, 4), new Vector3(6, Riser * step, 4 - 2 * Tread * step));
        var sun = new GameObject("Sun").AddComponent<Light>();
        sun.type = LightType.Directional;
        sun.shadows = LightShadows.Soft;
        sun.transform.rotation = Quaternion.Euler(new Vector3(50, 150, 0));

        origin = new GameObject("Origin").transform;
        eyes = Child(origin, "Camera", new Vector3(3, 1.4f, 1));
        eyes.localRotation = Quaternion.AngleAxis(-100, Vector3.up);
        eyes.gameObject.AddComponent<Camera>().nearClipPlane = 0.05f;
        standIn = Child(origin, "Head without a headset", new Vector3(0, 1.55f, 0));

        Body = (await RigDoll("Player")).gameObject.AddComponent<BodyDriver>();
        Body.input.origin = origin;
        Body.input.targets.Add(new TrackerInput.Target { role = Role.Head, transform = standIn });
        Twin = (await RigDoll("Twin")).gameObject.AddComponent<RemoteAvatar>();
        Twin.space = Child(null, "The twin's world", new Vector3(-1.2f, 0, 0));
    }

    void OnEnable() => Application.onBeforeRender += FollowHeadset;
    void OnDisable() => Application.onBeforeRender -= FollowHeadset;

    void FollowHeadset()
    {
        InputDevice headset = InputDevices.GetDeviceAtXRNode(XRNode.Head);
        if (eyes == null || !headset.TryGetFeatureValue(CommonUsages.centerEyePosition, out Vector3 position))
            return;
        headset.TryGetFeatureValue(CommonUsages.centerEyeRotation, out Quaternion rotation);
        eyes.localPosition = position;
        eyes.localRotation = rotation;
        if (Body != null)
            Body.input.targets.Clear();
    }

    // The game moves the origin alone. The Body Driver sees that, and makes the steps.
    void Update()
    {
        if (Twin == null)
            return;
        bool isWorn = Body.input.targets.Count == 0;
        Transform head = isWorn ? eyes : standIn;
        InputDevice controller = InputDevices.GetDeviceAtXRNode(XRNode.LeftHand);
        controller.TryGetFeatureValue(CommonUsages.primary2DAxis, out Vector2 stick);
        Vector3 way = Vector3.ProjectOnPlane(head.rotation * new Vector3(stick.x, 0, isWorn ? stick.y : 1), Vector3.up);
        Vector3 next = origin.position + way * (Speed * Time.deltaTime);
        if (Physics.Raycast(head.position, -Vector3.up, out RaycastHit floor))
            next.y = Mathf.MoveTowards(next.y, floor.point.y, Speed * Time.deltaTime);
        origin.position = isWorn || next.z < FarEnd ? next : Vector3.zero;

        sinceSent += Time.unscaledDeltaTime;
        if (sinceSent >= PacketInterval)
        {
            sinceSent %= PacketInterval;
            Twin.Receive(new System.ReadOnlySpan<byte>(packet, 0, Body.WritePacket(packet, fingers: true)));
        }
    }

    Task<Animator> RigDoll(string label)
    {
        var doll = new GameObject(label);
        doll.AddComponent<MeshFilter>().sharedMesh = GenerateDoll();
        doll.AddComponent<MeshRenderer>().sharedMaterials =
            paints.Select(paint => new Material(plain) { color = paint }).ToArray();
        var rigger = doll.AddComponent<AutoRigger>();
        rigger.rigOnStart = false;
        return rigger.RigAsync();
    }

    // A bare mesh, such as you would import, with a submesh for each material.
    static Mesh GenerateDoll()
    {
        var shape = MannequinDesc.Default;
        shape.Dressed = 1;
        shape.Cartoon = shape.Feminine = 1;
        shape.ArmAngle = 0.65f;
        Mannequin.Create(out TriangleMesh generated, out Skeleton skeleton, out Weights weights, shape);
        using (generated)
        using (skeleton)
        using (weights)
        {
            Float2[] uvs = generated.GetUvs();
            int[] corners = generated.GetTriangles();
            AxesConversion.ToUnity.Triangles(corners);
            var mesh = new Mesh { name = "doll", subMeshCount = paints.Length };
            mesh.vertices = generated.GetPositions().Select(position => position.ToUnity()).ToArray();
            int[] materials = corners.Select((_, c) => (int)(uvs[corners[c - c % 3]].X * paints.Length)).ToArray();
            for (int i = 0; i < paints.Length; i++)
                mesh.SetTriangles(corners.Where((_, c) => materials[c] == i).ToArray(), i);
            mesh.RecalculateNormals();
            return mesh;
        }
    }

    static Renderer AddBox(Vector3 centre, Vector3 size)
    {
        GameObject box = GameObject.CreatePrimitive(PrimitiveType.Cube);
        box.transform.position = centre;
        box.transform.localScale = size;
        return box.GetComponent<Renderer>();
    }

    static Transform Child(Transform parent, string label, Vector3 position)
    {
        Transform child = new GameObject(label).transform;
        child.SetParent(parent, false);
        child.localPosition = position;
        return child;
    }
}
