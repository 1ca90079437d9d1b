using System;
using System.IO;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Vrrig
{
    /// <summary>Rigs a humanoid in the editor, into assets that need no rigging at run time.</summary>
    public static class RigCommand
    {
        const string MenuPath = "Tools/vrrig/Rig Selection...", Title = "Rig Selection";

        /// <summary>
        /// Saves a prefab, and beside it an asset with its Avatar and skinned meshes. The source is not changed.
        /// </summary>
        /// <param name="source">In a scene or in the project. All its meshes make one character.</param>
        /// <param name="path">Such as "Assets/Hero.prefab".</param>
        public static GameObject Save(GameObject source, string path, ProgressHandler progress = null)
        {
            MeshPart[] parts = MeshPart.Of(MeshPart.FindRenderers(source.transform), source.transform);
            using (TriangleMesh mesh = MeshPart.Combine(parts))
            using (Rig rig = Rig.Create(mesh, progress: progress))
            using (var found = new FoundRig(rig, mesh))
            {
                Animator character = CharacterBuilder.Build(found, parts, Path.GetFileNameWithoutExtension(path));
                try
                {
                    GameObject prefab = SaveAssets(character, path);
                    if (found.Confidence < Library.Doubtful)
                        Debug.LogWarning($"The rig of {source.name} deserves a look: {found.Doubt}", prefab);
                    return prefab;
                }
                finally
                {
                    Object.DestroyImmediate(character.gameObject);
                }
            }
        }

        static GameObject SaveAssets(Animator character, string path)
        {
            // Scenes may still use the meshes of an earlier rig, so those are never overwritten.
            string data = AssetDatabase.GenerateUniqueAssetPath(Path.ChangeExtension(path, ".asset"));
            AssetDatabase.CreateAsset(character.avatar, data);
            foreach (var skin in character.GetComponentsInChildren<SkinnedMeshRenderer>(true))
                AssetDatabase.AddObjectToAsset(skin.sharedMesh, data);
            AssetDatabase.SaveAssets();
            character.transform.SetPositionAndRotation(Vector3.zero, Quaternion.identity);
            GameObject prefab = PrefabUtility.SaveAsPrefabAsset(character.gameObject, path);
            if (prefab != null)
                return prefab;
            AssetDatabase.DeleteAsset(data);
            throw new IOException($"Unity could not save {path}");
        }

        [MenuItem(MenuPath, true)]
        static bool CanRun() => Selection.activeGameObject != null &&
            MeshPart.FindRenderers(Selection.activeGameObject.transform).Length > 0;

        [MenuItem(MenuPath)]
        static void Run()
        {
            if (Library.PluginProblem != null)
            {
                EditorUtility.DisplayDialog(Title, Library.PluginProblem, "OK");
                return;
            }
            GameObject source = Selection.activeGameObject;
            string path = EditorUtility.SaveFilePanelInProject(Title, $"{source.name} rigged", "prefab",
                "Choose where the rigged character goes.");
            if (path.Length == 0)
                return;
            try
            {
                Selection.activeGameObject = Save(source, path,
                    (stage, fraction) => !EditorUtility.DisplayCancelableProgressBar(Title, stage, fraction));
            }
            catch (OperationCanceledException)
            {
                // Nothing has been saved.
            }
            catch (Exception error) when (error is VrrigException || error is ArgumentException || error is IOException)
            {
                EditorUtility.DisplayDialog($"{source.name} was not rigged", error.Message, "OK");
            }
            finally
            {
                EditorUtility.ClearProgressBar();
            }
        }
    }
}
