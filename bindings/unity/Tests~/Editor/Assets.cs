// As in ../Engine: the part of the editor's API that the package uses. Assets are only remembered, not serialised.
using System;
using System.Collections.Generic;
using UnityEditor.Testing;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor.Testing
{
    public static class Project
    {
        public static readonly Dictionary<string, List<Object>> Assets = new Dictionary<string, List<Object>>();
        public static readonly List<string> Dialogs = new List<string>();
        public static string ChosenPath = "";
        public static bool Cancels, ShowsProgress;

        /// <summary>Sees each prefab's original as it is saved.</summary>
        public static Action<GameObject> Saving;
    }
}

namespace UnityEditor
{
    public sealed class MenuItem : Attribute
    {
        public MenuItem(string itemName) { }
        public MenuItem(string itemName, bool isValidateFunction) { }
    }

    public static class Selection
    {
        public static GameObject activeGameObject { get; set; }
    }

    public static class AssetDatabase
    {
        public static string GenerateUniqueAssetPath(string path) =>
            Project.Assets.ContainsKey(path) ? GenerateUniqueAssetPath(path.Replace(".", " 1.")) : path;

        public static void CreateAsset(Object asset, string path) => Project.Assets[path] = new List<Object> { asset };
        public static void AddObjectToAsset(Object objectToAdd, string path) => Project.Assets[path].Add(objectToAdd);
        public static bool DeleteAsset(string path) => Project.Assets.Remove(path);
        public static void SaveAssets() { }
    }

    public static class PrefabUtility
    {
        public static GameObject SaveAsPrefabAsset(GameObject instanceRoot, string assetPath)
        {
            Project.Saving?.Invoke(instanceRoot);
            var prefab = new GameObject(instanceRoot.name);
            AssetDatabase.CreateAsset(prefab, assetPath);
            return prefab;
        }
    }

    public static class EditorUtility
    {
        public static string SaveFilePanelInProject(string title, string defaultName, string extension, string message) =>
            Project.ChosenPath;

        public static bool DisplayCancelableProgressBar(string title, string info, float progress)
        {
            Project.ShowsProgress = true;
            return Project.Cancels;
        }

        public static void ClearProgressBar() => Project.ShowsProgress = false;

        public static bool DisplayDialog(string title, string message, string ok)
        {
            Project.Dialogs.Add(message);
            return true;
        }
    }
}
