using System;
using UnityEngine;

namespace Vrrig
{
    public static class HumanBones
    {
        /// <summary>Unity has VRM's bones under VRM's names, but calls each thumb bone after the next one out.</summary>
        public static HumanBodyBones ToUnity(this HumanoidBone bone)
        {
            string name = bone.Name().Replace("ThumbProximal", "ThumbIntermediate").Replace("Metacarpal", "Proximal");
            return (HumanBodyBones)Enum.Parse(typeof(HumanBodyBones), name, true);
        }
    }
}
