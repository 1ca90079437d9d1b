using System.Linq;
using System.Reflection;
using UnityEditor;
using UnityEditor.Testing;
using UnityEngine;
using UnityEngine.Testing;
using Vrrig;

static class EditorTests
{
    static object Call(string method)
    {
        Player.IsEditing = true;
        try
        {
            return typeof(RigCommand).GetMethod(method, BindingFlags.Static | BindingFlags.NonPublic).Invoke(null, null);
        }
        finally
        {
            Player.IsEditing = false;
        }
    }

    static GameObject Select(Transform source)
    {
        Player.Clear();
        Project.Assets.Clear();
        Project.Dialogs.Clear();
        Project.Cancels = false;
        Project.ChosenPath = "Assets/Hero.prefab";
        return Selection.activeGameObject = source.gameObject;
    }

    public static void TheSelectionBecomesAPrefabWhoseDataIsAllSaved()
    {
        GameObject source = Select(AutoRiggerTests.Doll());
        source.transform.Find("hair").GetComponent<MeshFilter>().sharedMesh.UploadMeshData(true);
        Project.Assets["Assets/Hero.asset"] = null;
        GameObject saved = null;
        Project.Saving = character =>
        {
            saved = character;
            var skins = character.transform.GetComponentsInChildren<SkinnedMeshRenderer>(true);
            Check.That(skins.Select(skin => (Object)skin.sharedMesh).Prepend(character.GetComponent<Animator>().avatar)
                .SequenceEqual(Project.Assets["Assets/Hero 1.asset"]));
            Check.That(skins.Length == 3 && character.GetComponent<SpringDriver>().links.Count > 0);
            Check.Near(0, skins.SelectMany(skin => skin.Skinned()).Min(vertex => vertex.y), 0.01);
        };
        Check.Equal(true, Call("CanRun"));
        Call("Run");
        Check.That(!ReferenceEquals(saved, null) && saved == null && !Project.ShowsProgress);
        Check.That(Selection.activeGameObject == Project.Assets["Assets/Hero.prefab"].Single());
        Check.That(source.transform.GetComponentsInChildren<Renderer>(true).All(part => part.enabled));
    }

    public static void NothingIsSavedWhenItIsCancelledOrNoHumanoid()
    {
        Select(Scene.Empty("empty"));
        Check.Equal(false, Call("CanRun"));

        Select(AutoRiggerTests.Doll());
        Project.Cancels = true;
        Call("Run");
        Check.That(Project.Assets.Count == 0 && Project.Dialogs.Count == 0 && !Project.ShowsProgress);

        Transform sheet = Scene.Empty("sheet");
        sheet.gameObject.AddComponent<SkinnedMeshRenderer>().sharedMesh = new Mesh
        {
            vertices = new[] { Vector3.zero, Vector3.up, Vector3.right }, triangles = new[] { 0, 1, 2 },
        };
        Select(sheet);
        Call("Run");
        Check.That(Project.Assets.Count == 0 && Project.Dialogs.Count == 1 && !Project.ShowsProgress);
    }
}
