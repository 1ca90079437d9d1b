using System;
using UnityEngine;

namespace Vrrig
{
    /// <summary>
    /// Spreads the roll of a character's wrists and shoulders over its twist joints, after whatever poses it. The pose
    /// that the character is in when this is first enabled must be the one that it was skinned in.
    /// </summary>
    [AddComponentMenu("vrrig/Twist Driver"), DisallowMultipleComponent, DefaultExecutionOrder(1100)]
    public sealed class TwistDriver : MonoBehaviour
    {
        JointTree tree;
        Twister twister;
        Trs[] pose;

        /// <summary>Forgets the last roll, as after a cut.</summary>
        public void ResetMotion() => twister?.Reset();

        void OnEnable()
        {
            if (!Plugin.Serves(this))
                return;
            try
            {
                tree = tree ?? new JointTree(transform);
                using (Skeleton skeleton = tree.CreateSkeleton())
                {
                    twister = Twister.Create(skeleton);
                    pose = skeleton.GetRest();
                }
                if (twister.GetJoints().Length == 0)
                    Debug.LogWarning($"{name} has no twist joints to drive", this);
            }
            catch (Exception error) when (error is VrrigException || error is InvalidOperationException)
            {
                Debug.LogException(error, this);
                enabled = false;
            }
        }

        void OnDisable()
        {
            twister?.Dispose();
            twister = null;
        }

        void LateUpdate()
        {
            tree.Read(pose);
            twister.Apply(pose);
            tree.Write(pose);
        }
    }
}
