using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Vrrig
{
    /// <summary>Reads a character's skins back into the library.</summary>
    static class SkinReader
    {
        /// <summary>Capsules for the body, or none if it has no skin. Each of its meshes must be readable.</summary>
        public static Capsule[] FitCapsules(Transform character, JointTree tree, Skeleton skeleton)
        {
            var rest = new Matrix[skeleton.JointCount];
            skeleton.GetMatrices(default, rest);
            var positions = new List<Float3>();
            var indices = new List<int>();
            var joints = new List<ushort>();
            var shares = new List<float>();
            foreach (var skin in character.GetComponentsInChildren<SkinnedMeshRenderer>(false))
            {
                Mesh mesh = skin.sharedMesh;
                int[] jointOf = Array.ConvertAll(skin.bones, tree.IndexOf);
                if (mesh == null || jointOf.Length == 0 || jointOf.Contains(Library.None))
                    continue;
                UnitySpace.RequireReadable(mesh);
                Vector3[] vertices = mesh.vertices;
                BoneWeight[] weights = mesh.boneWeights;
                Matrix4x4[] bindposes = mesh.bindposes;
                if (weights.Length != vertices.Length || bindposes.Length != jointOf.Length)
                    continue;
                int first = positions.Count;
                indices.AddRange(mesh.triangles.Select(index => first + index));
                for (int v = 0; v < vertices.Length; v++)
                {
                    // At rest every bone puts a vertex in nearly the same place, so the heaviest will do.
                    BoneWeight w = weights[v];
                    Vector3 onBone = bindposes[w.boneIndex0].MultiplyPoint3x4(vertices[v]);
                    positions.Add(Carry(rest[jointOf[w.boneIndex0]].M, onBone.ToLibrary()));
                    foreach (int bone in new[] { w.boneIndex0, w.boneIndex1, w.boneIndex2, w.boneIndex3 })
                        joints.Add((ushort)jointOf[bone]);
                    shares.AddRange(new[] { w.weight0, w.weight1, w.weight2, w.weight3 });
                }
            }
            if (indices.Count == 0)
                return Array.Empty<Capsule>();

            int[] triangles = indices.ToArray();
            AxesConversion.FromUnity.Triangles(triangles);
            using (var body = TriangleMesh.Create(positions.ToArray(), triangles))
            using (var bound = Weights.Create(joints.ToArray(), shares.ToArray(), skeleton.JointCount))
                return Wardrobe.FitCapsules(body, skeleton, bound);
        }

        static Float3 Carry(FloatArray16 m, Float3 p) => new Float3(
            m[0] * p.X + m[4] * p.Y + m[8] * p.Z + m[12],
            m[1] * p.X + m[5] * p.Y + m[9] * p.Z + m[13],
            m[2] * p.X + m[6] * p.Y + m[10] * p.Z + m[14]);
    }
}
