using System;
using UnityEngine;

namespace Vrrig
{
    public static class HumanBones
    {
        /// <summary>Unity's names are VRM's, except that its thumb starts with a proximal bone.</summary>
        public static HumanBodyBones ToUnity(this HumanoidBone bone)
        {
            string name = bone.Name().Replace("ThumbProximal", "ThumbIntermediate").Replace("Metacarpal", "Proximal");
            return (HumanBodyBones)Enum.Parse(typeof(HumanBodyBones), name, true);
        }
    }
}
