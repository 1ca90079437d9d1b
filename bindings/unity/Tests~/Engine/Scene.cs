using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public class Object
    {
        internal bool destroyed;

        public virtual string name { get; set; } = "";

        public static T Instantiate<T>(T original) where T : Object => (T)original.MemberwiseClone();

        public static void DestroyImmediate(Object target) => Destroy(target);

        public static void Destroy(Object target)
        {
            if (target is GameObject gameObject)
            {
                foreach (Transform child in gameObject.transform.children.ToArray())
                    Destroy(child.gameObject);
                gameObject.components.ForEach(Destroy);
                gameObject.transform.SetParent(null, false);
            }
            else if (target is MonoBehaviour behaviour)
            {
                behaviour.enabled = false;
                Testing.Player.Send(behaviour, "OnDestroy");
            }
            target.destroyed = true;
        }

        // As in Unity, a destroyed object equals null.
        public static bool operator ==(Object a, Object b) => ReferenceEquals(Living(a), Living(b));
        public static bool operator !=(Object a, Object b) => !(a == b);
        public override bool Equals(object other) => this == other as Object;
        public override int GetHashCode() => base.GetHashCode();

        static object Living(Object item) => ReferenceEquals(item, null) || item.destroyed ? null : item;
    }

    public sealed class GameObject : Object
    {
        internal readonly List<Component> components = new List<Component>();
        bool active = true;

        public GameObject(string name)
        {
            this.name = name;
            transform = AddComponent<Transform>();
        }

        public Transform transform { get; }
        public int layer { get; set; }
        public bool activeSelf => active;
        public bool activeInHierarchy => active && (transform.parent?.gameObject.activeInHierarchy ?? true);

        public static GameObject CreatePrimitive(PrimitiveType type)
        {
            var cube = new GameObject(type.ToString());
            cube.AddComponent<MeshRenderer>().sharedMaterials = new[] { new Material() };
            cube.AddComponent<BoxCollider>();
            return cube;
        }

        public T GetComponent<T>() => transform.GetComponent<T>();

        public void SetActive(bool value) => active = value;

        public T AddComponent<T>() where T : Component
        {
            var component = Activator.CreateInstance<T>();
            component.gameObject = this;
            components.Add(component);
            if (component is MonoBehaviour behaviour)
                behaviour.enabled = true;
            return component;
        }
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }
        public Transform transform => gameObject.transform;
        public override string name { get => gameObject.name; set => gameObject.name = value; }

        public T GetComponent<T>() => gameObject.components.OfType<T>().FirstOrDefault();
        public bool TryGetComponent<T>(out T component) => (component = GetComponent<T>()) != null;
        public T GetComponentInChildren<T>(bool includeInactive) => GetComponentsInChildren<T>(true).FirstOrDefault();

        public T[] GetComponentsInChildren<T>(bool includeInactive) => gameObject.components.OfType<T>()
            .Concat(transform.children.SelectMany(child => child.GetComponentsInChildren<T>(true))).ToArray();
    }

    public class MonoBehaviour : Component
    {
        bool isEnabled;

        public bool isActiveAndEnabled => enabled && gameObject.activeInHierarchy;

        public bool enabled
        {
            get => isEnabled;
            set
            {
                if (isEnabled == value)
                    return;
                isEnabled = value;
                Testing.Player.Send(this, value ? "OnEnable" : "OnDisable");
            }
        }
    }

    /// <summary>Only a Transform without children may be scaled unevenly.</summary>
    public sealed class Transform : Component
    {
        internal readonly List<Transform> children = new List<Transform>();

        public Vector3 localPosition { get; set; }
        public Quaternion localRotation { get; set; } = Quaternion.identity;
        public Vector3 localScale { get; set; } = Vector3.one;
        public Transform parent { get; private set; }
        public int childCount => children.Count;

        public Vector3 position
        {
            get => parent?.TransformPoint(localPosition) ?? localPosition;
            set => localPosition = parent?.InverseTransformPoint(value) ?? value;
        }

        public Quaternion rotation
        {
            get => (parent?.rotation ?? Quaternion.identity) * localRotation;
            set => localRotation = Quaternion.Inverse(parent?.rotation ?? Quaternion.identity) * value;
        }

        public Vector3 lossyScale => localScale * (parent?.lossyScale.x ?? 1);
        public Matrix4x4 worldToLocalMatrix => localToWorldMatrix.inverse;

        public Matrix4x4 localToWorldMatrix =>
            (parent?.localToWorldMatrix ?? Matrix4x4.identity) * Matrix4x4.TRS(localPosition, localRotation, localScale);

        public Transform GetChild(int index) => children[index];
        public bool IsChildOf(Transform other) => this == other || (parent?.IsChildOf(other) ?? false);
        public Vector3 TransformPoint(Vector3 point) => localToWorldMatrix.MultiplyPoint3x4(point);
        public Vector3 InverseTransformPoint(Vector3 point) => worldToLocalMatrix.MultiplyPoint3x4(point);

        public void SetParent(Transform newParent, bool worldPositionStays)
        {
            if (worldPositionStays)
                throw new NotSupportedException();
            parent?.children.Remove(this);
            parent = newParent;
            parent?.children.Add(this);
        }

        public void SetPositionAndRotation(Vector3 position, Quaternion rotation)
        {
            this.position = position;
            this.rotation = rotation;
        }
    }

    public static class Time
    {
        public static float deltaTime => unscaledDeltaTime;
        public static float unscaledDeltaTime { get; internal set; }
        public static double unscaledTimeAsDouble { get; internal set; }
    }

    public static class Application
    {
        public static bool isPlaying => !Testing.Player.IsEditing;
        public static event Events.UnityAction onBeforeRender;

        internal static void BeforeRender() => onBeforeRender?.Invoke();
        internal static void Forget() => onBeforeRender = null;
    }

    public enum PrimitiveType { Cube }
    public enum RuntimeInitializeLoadType { SubsystemRegistration }

    public static class Debug
    {
        public static void Log(object message) => Testing.Player.Log.Add(message.ToString());
        public static void LogWarning(object message, Object context) => Log(message);
        public static void LogError(object message, Object context) => Log(message);
        public static void LogException(Exception exception, Object context) => Log(exception.Message);
    }

    // Unity's editor still declares this, as obsolete, so a script could name no class of ours that was called the same.
    public class Network { }

    public sealed class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) { } }
    public sealed class BeforeRenderOrderAttribute : Attribute { public BeforeRenderOrderAttribute(int order) { } }
    public sealed class DefaultExecutionOrder : Attribute { public DefaultExecutionOrder(int order) { } }
    public sealed class DisallowMultipleComponent : Attribute { }
    public sealed class RangeAttribute : Attribute { public RangeAttribute(float min, float max) { } }
    public sealed class RequireComponent : Attribute { public RequireComponent(Type first, Type second) { } }
    public sealed class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }

    public sealed class RuntimeInitializeOnLoadMethodAttribute : Attribute
    {
        public RuntimeInitializeOnLoadMethodAttribute(RuntimeInitializeLoadType loadType) { }
    }
}

namespace UnityEngine.Events
{
    public delegate void UnityAction();
}
