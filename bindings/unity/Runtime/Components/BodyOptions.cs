using System;
using UnityEngine;

namespace Vrrig
{
    /// <summary>The solver's options as the Inspector shows them, in Unity's axes.</summary>
    [Serializable]
    public sealed class BodyOptions
    {
        [Tooltip("What proposes the parts of the body that have no tracker.")]
        public Estimator estimator = Estimator.Learned;

        [Range(0, 1), Tooltip("Who is met when the spine cannot join headset and hip tracker: 0 head, 1 hips.")]
        public float hipsPriority;

        [Range(0, 1), Tooltip("How far a collarbone follows a raised arm.")]
        public float shoulderMotion = 0.5f;

        [Tooltip("The headset from the point between the avatar's eyes, in metres: right, up, forward.")]
        public Vector3 viewOffset;

        [Tooltip("What meets the trackers.")]
        public SolverIk ik = SolverIk.Passes;

        [Range(0, 0.5f), Tooltip("The share by which an arm may lengthen for a hand that is out of reach.")]
        public float armStretch;

        [Tooltip("What the hands hold. Auto measures or learns it, unless the two fields below are changed.")]
        public Grip grip = Grip.Auto;

        [Tooltip("The left grip from its wrist in the T-pose, in metres. The right mirrors it.")]
        public Vector3 gripOffset = new Vector3(-0.07f, -0.03f, 0);

        [Tooltip("Degrees about the left controller's own axes, for one that is held otherwise. The right mirrors it.")]
        public Vector3 gripAngles;

        [Tooltip("Keep the hands out of the body. Its meshes need Read/Write, to be measured.")]
        public bool selfContact = true;

        [Tooltip("Keep the avatar's size, and size the player to it. The camera must hang from the Device Parent.")]
        public bool ownSize;

        [Tooltip("Hide the head from a camera at the eyes.")]
        public bool hideHead = true;

        public SolverDesc ToDesc()
        {
            var desc = SolverDesc.Default;
            desc.Estimator = estimator;
            desc.Ik = ik;
            desc.Grip = grip;
            desc.ArmStretch = armStretch;
            desc.SelfContact = selfContact ? 1 : 0;
            desc.OwnSize = ownSize ? 1 : 0;
            desc.HipsPriority = hipsPriority;
            desc.ShoulderMotion = shoulderMotion;
            desc.ViewOffset = viewOffset.ToLibrary();
            desc.GripOffset = gripOffset.ToLibrary();
            // A device's own axes differ from OpenXR's in Z, where the world's differ in X.
            Quaternion turn = Quaternion.Euler(gripAngles);
            desc.GripRotation = new Float4(-turn.x, -turn.y, turn.z, turn.w);
            return desc;
        }
    }

    /// <summary>For each region of the body: from 0, the Animator's pose, to 1, the solver's.</summary>
    [Serializable]
    public sealed class PartWeights
    {
        [Range(0, 1)]
        public float trunk = 1, head = 1, leftArm = 1, rightArm = 1, leftLeg = 1, rightLeg = 1;

        internal bool AllSolved => trunk * head * leftArm * rightArm * leftLeg * rightLeg == 1;

        internal void CopyTo(ref FrameDesc frame)
        {
            frame.Weights[(int)Region.Trunk] = trunk;
            frame.Weights[(int)Region.Head] = head;
            frame.Weights[(int)Region.LeftArm] = leftArm;
            frame.Weights[(int)Region.RightArm] = rightArm;
            frame.Weights[(int)Region.LeftLeg] = leftLeg;
            frame.Weights[(int)Region.RightLeg] = rightLeg;
        }
    }
}
