import * as THREE from "three";
import * as vrrig from "vrrig";
import { toTracker } from "../xr/session.ts";
import { type HandInput, type Input, speedOf } from "./input.ts";

/** Places in WebXR's standard gamepad. */
const BUTTONS = { trigger: 0, squeeze: 1, lower: 4 };
const AXES = { right: 2, back: 3 };

const SNAP = Math.PI / 6;
/** How far the right stick is pushed for a snap turn. */
const SNAP_PUSH = 0.6;
/** A bare hand whose middle fingertip is this near to its wrist, in metres, is a fist. */
const FIST = 0.1;
/** In OpenXR's list of a hand's joints. */
const JOINTS = { wrist: 1, middleTip: 15 };

/** A headset with controllers or bare hands. The left stick walks, the right one turns, and A or X jumps. */
export class Headset {
  private readonly library: vrrig.Library;
  private lastPush = 0;
  private wasJumping = false;

  constructor(library: vrrig.Library) {
    this.library = library;
  }

  read(frame: XRFrame, space: XRReferenceSpace): Input {
    const sources = [...frame.session.inputSources];
    const [left, right] = (["left", "right"] as const).map((side) =>
      sources.find(({ handedness }) => handedness === side),
    );
    const head = toTracker(frame.getViewerPose(space));
    const axis = (source: XRInputSource | undefined, index: number) => source?.gamepad?.axes[index] ?? 0;

    const { x, y } = speedOf(new THREE.Vector2(axis(left, AXES.right), axis(left, AXES.back)));
    const facing = new THREE.Euler().setFromQuaternion(new THREE.Quaternion(...head.rotation), "YXZ").y;
    const push = Math.abs(axis(right, AXES.right)) > SNAP_PUSH ? Math.sign(axis(right, AXES.right)) : 0;
    const isJumping = [left, right].some((source) => !source?.hand && source?.gamepad?.buttons[BUTTONS.lower]?.pressed);
    const [snap, jumps] = [push === this.lastPush ? 0 : -push * SNAP, isJumping && !this.wasJumping];
    [this.lastPush, this.wasJumping] = [push, isJumping];
    return {
      head,
      hands: [
        this.readHand(frame, space, left, vrrig.ROLE_LEFT_HAND),
        this.readHand(frame, space, right, vrrig.ROLE_RIGHT_HAND),
      ],
      velocity: new THREE.Vector3(x, 0, y).applyAxisAngle(THREE.Object3D.DEFAULT_UP, facing),
      turn: 0,
      snap,
      jumps,
    };
  }

  private readHand(
    frame: XRFrame,
    space: XRReferenceSpace,
    source: XRInputSource | undefined,
    role: number,
  ): HandInput {
    const { hand, gripSpace, gamepad } = source ?? {};
    const pull = (button: number) => gamepad?.buttons[button]?.value ?? 0;
    if (!hand) {
      const grip = toTracker(gripSpace && frame.getPose(gripSpace, space));
      return { grip, trigger: pull(BUTTONS.trigger), squeeze: pull(BUTTONS.squeeze) };
    }
    // OpenXR's first joint is the palm, which WebXR lacks.
    const joints = [null, ...Array.from(hand.values(), (joint) => frame.getJointPose?.(joint, space))].map(toTracker);
    const grips = [toTracker(null)];
    this.library.handsFindGrip(role, joints, grips);
    const [grip = toTracker(null)] = grips;
    const placeOf = (joint: number) => new THREE.Vector3(...(joints[joint]?.position ?? []));
    const isFist = grip.flags !== 0 && placeOf(JOINTS.wrist).distanceTo(placeOf(JOINTS.middleTip)) < FIST;
    return { grip, joints, trigger: 0, squeeze: Number(isFist) };
  }
}
