import * as THREE from "three";
import * as vrrig from "vrrig";
import type { Cleanup } from "../cleanup.ts";
import type { Figure } from "../scene/figure.ts";
import { toTracker } from "./session.ts";

const ROLES = { left: vrrig.ROLE_LEFT_HAND, right: vrrig.ROLE_RIGHT_HAND };

/** Hands each frame of a headset and its controllers, or bare hands, to the body solver, and poses a figure by it. */
export class Wearer {
  private readonly library: vrrig.Library;
  private readonly figure: Figure;
  private readonly solver: vrrig.Solver;
  private readonly hands: vrrig.Hands;
  private readonly pose: Float32Array;
  private trackers: vrrig.Tracker[] = [];

  constructor(library: vrrig.Library, context: vrrig.Context, figure: Figure, cleanup: Cleanup) {
    this.library = library;
    this.figure = figure;
    this.solver = cleanup.keep(context.solverCreate(figure.rigged.skeleton));
    this.hands = cleanup.keep(context.handsCreate(figure.rigged.skeleton));
    this.pose = figure.restPose();
  }

  /** Stands the figure at the origin as a player of middling height would, looking along -Z. */
  standStill(): void {
    const held = (x: number): vrrig.Tracker => ({
      position: [x, 0.85, -0.06],
      rotation: [-0.5, 0, 0, 0.866],
      flags: vrrig.TRACKED_BOTH,
    });
    this.solver.reset();
    this.solve(
      [{ position: [0, 1.62, -0.08], rotation: [0, 0, 0, 1], flags: vrrig.TRACKED_BOTH }, held(-0.27), held(0.27)],
      0,
    );
    this.figure.setPose(this.pose);
  }

  follow(frame: XRFrame, space: XRReferenceSpace, elapsed: number): void {
    const worn = [toTracker(frame.getViewerPose(space))];
    const fingers: (() => void)[] = [];
    const jointCount = this.figure.rigged.skeleton.jointCount();
    for (const { handedness, hand, gripSpace, gamepad } of frame.session.inputSources) {
      if (handedness === "none") continue;
      const role = ROLES[handedness];
      if (hand) {
        // OpenXR's first joint is the palm, which WebXR lacks.
        const joints = [null, ...Array.from(hand.values(), (joint) => frame.getJointPose?.(joint, space))].map(
          toTracker,
        );
        const grip = [toTracker(null)];
        this.library.handsFindGrip(role, joints, grip);
        worn[role] = grip[0] ?? toTracker(null);
        fingers.push(() => this.hands.follow(role, joints, this.pose, jointCount));
      } else if (gripSpace) {
        const [trigger = 0, squeeze = 0] = gamepad?.buttons.map(({ value }) => 0.25 + 0.65 * value) ?? [];
        worn[role] = toTracker(frame.getPose(gripSpace, space));
        fingers.push(() =>
          this.hands.curl(role, [0.3, trigger, squeeze, squeeze, squeeze], null, this.pose, jointCount),
        );
      }
    }
    this.solve(worn, elapsed);
    for (const pose of fingers) pose();
    this.figure.setPose(this.pose);
  }

  /** Takes the last frame as the player's T-pose, and gives the height of their eyes. */
  calibrate(): number {
    this.solver.calibrate({ trackers: this.trackers });
    return this.solver.getStatus().eyeHeight;
  }

  /** The figure's skin without its head, which would be in the way of the wearer's eyes. */
  createHeadlessBody(): THREE.Mesh {
    const { skeleton } = this.figure.rigged;
    const above = new Set([skeleton.findBone(vrrig.BONE_HEAD)]);
    for (let joint = 0; joint < skeleton.jointCount(); joint++)
      if (above.has(skeleton.jointParent(joint))) above.add(joint);
    const shares = this.figure.shares((joint) => above.has(joint));

    const { geometry: whole, material } = this.figure.body;
    const corners = Uint32Array.from(whole.index?.array ?? []);
    for (let i = 0; i < corners.length; i += 3) {
      if (corners.subarray(i, i + 3).some((vertex) => (shares[vertex] ?? 0) > 0.5)) corners.fill(0, i, i + 3);
    }
    const geometry = Object.assign(new THREE.BufferGeometry(), { attributes: whole.attributes, groups: whole.groups });
    const body = new THREE.Mesh(geometry.setIndex(new THREE.BufferAttribute(corners, 1)), material);
    body.frustumCulled = false;
    return body;
  }

  private solve(worn: (vrrig.Tracker | undefined)[], deltaTime: number): void {
    this.trackers = Array.from({ length: vrrig.ROLE_COUNT }, (_, role) => worn[role] ?? toTracker(null));
    this.solver.step({ trackers: this.trackers, deltaTime }, this.pose, this.figure.rigged.skeleton.jointCount());
    this.figure.place(this.solver.getStatus().root);
  }
}
