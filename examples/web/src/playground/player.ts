import * as THREE from "three";
import * as vrrig from "vrrig";
import type { Figure } from "../scene/figure.ts";
import type { Studio } from "../studio.ts";
import { ifSuitable } from "../unsuitable.ts";
import { toTracker } from "../xr/session.ts";
import { cast } from "./course.ts";
import { Grasp } from "./grasp.ts";
import type { HandInput, Input } from "./input.ts";
import { Walker } from "./walker.ts";

const SIDES = [
  { role: vrrig.ROLE_LEFT_HAND, shoulder: vrrig.BONE_LEFT_UPPER_ARM },
  { role: vrrig.ROLE_RIGHT_HAND, shoulder: vrrig.BONE_RIGHT_UPPER_ARM },
] as const;

/** A finger's curl with its button up, and with it down. */
const CURL = { open: 0.25, closed: 0.9, thumb: 0.3 };
const SQUEEZED = 0.5;

/** The local player, as a game has it: a controller moves the tracking space, and the library solves the body. */
export class Player {
  readonly walker = new Walker();
  readonly pose: Float32Array;
  /** Of the last step. */
  status: vrrig.SolverStatus;
  private readonly context: vrrig.Context;
  private readonly figure: Figure;
  private readonly capsules: vrrig.Capsule[];
  private readonly hands: vrrig.Hands;
  private readonly grasps = [new Grasp(true), new Grasp(false)] as const;
  private solver: vrrig.Solver;
  /** In the tracking space. */
  private worn: vrrig.Tracker[] = [];

  constructor({ context, model, figure }: Studio, keepsOwnSize: boolean) {
    const { skeleton, weights } = figure.rigged;
    using mesh = model.mesh();
    const capsules = new Array<vrrig.Capsule>(vrrig.BODY_CAPSULE_COUNT);
    this.context = context;
    this.figure = figure;
    this.pose = figure.restPose();
    this.capsules =
      ifSuitable(() => (context.capsulesFit(mesh, skeleton, weights, null, capsules, capsules.length), capsules)) ?? [];
    this.solver = this.createSolver(keepsOwnSize);
    this.hands = context.handsCreate(skeleton);
    this.status = this.solver.getStatus();
  }

  get holdsRail(): boolean {
    return this.grasps.some(({ holds }) => holds);
  }

  step(input: Input, seconds: number): void {
    const { walker, grasps, figure, pose } = this;
    const { head, hands } = input;
    const jointCount = figure.rigged.skeleton.jointCount();
    walker.step(input, head.position, seconds, (from, to) => grasps.every((grasp) => grasp.allows(from, to)));
    for (const side of [0, 1] as const) {
      const { grip, squeeze } = hands[side];
      const shoulder = figure.localToWorld(figure.placeOf(SIDES[side].shoulder));
      const hand = grip.flags ? this.asDrawn(grip.position) : undefined;
      grasps[side].step(squeeze > SQUEEZED, walker.toWorld(head.position), shoulder, hand);
    }

    this.worn = Array.from(
      { length: vrrig.ROLE_COUNT },
      (_, role) => [head, hands[0].grip, hands[1].grip][role] ?? toTracker(null),
    );
    const frame: Partial<vrrig.FrameDesc> = {
      deltaTime: seconds,
      trackers: this.worn.map((tracker) => this.toWorld(tracker)),
      bareHands: [Number(!!hands[0].joints), Number(!!hands[1].joints)],
      stage: walker.stage,
      locomotion: walker.locomotion,
      hits: this.status.probes.map(cast) as vrrig.FrameDesc["hits"],
      handPins: [grasps[0].pin, grasps[1].pin],
    };
    this.solver.step(frame, pose, jointCount);
    this.status = this.solver.getStatus();
    for (const side of [0, 1] as const) this.poseFingers(SIDES[side].role, hands[side], grasps[side], jointCount);
  }

  /** Takes the last step as the player's T-pose, and gives the height of their eyes. */
  calibrate(): number {
    this.solver.calibrate({ trackers: this.worn });
    return this.solver.getStatus().eyeHeight;
  }

  /** With 0 the solver estimates it. */
  setEyeHeight(eyeHeight: number): void {
    this.solver.calibrate({ method: vrrig.CALIBRATE_HEIGHT, eyeHeight });
  }

  /** In mid-stride, as a game would change avatars. */
  keepOwnSize(keeps: boolean): void {
    using old = this.solver;
    this.solver = this.createSolver(keeps);
    this.solver.takeOver(old);
  }

  destroy(): void {
    this.solver.destroy();
    this.hands.destroy();
  }

  private createSolver(keepsOwnSize: boolean): vrrig.Solver {
    const solver = this.context.solverCreate(this.figure.rigged.skeleton, { ownSize: Number(keepsOwnSize) });
    solver.setCapsules(this.capsules, this.capsules.length);
    return solver;
  }

  private toWorld({ position, rotation, flags }: vrrig.Tracker): vrrig.Tracker {
    const turned = new THREE.Quaternion(...rotation).premultiply(this.walker.rotation);
    return { position: this.walker.toWorld(position).toArray(), rotation: turned.toArray(), flags };
  }

  /** Where a point of the tracking space is seen, by a player who may be sized to the avatar. */
  private asDrawn(point: THREE.Vector3Tuple): THREE.Vector3 {
    const { position, rotation } = this.status.origin;
    const turned = new THREE.Vector3(...point).applyQuaternion(new THREE.Quaternion(...rotation));
    return turned.multiplyScalar(this.status.worldScale).add(new THREE.Vector3(...position));
  }

  private poseFingers(
    role: number,
    { grip, joints, trigger, squeeze }: HandInput,
    grasp: Grasp,
    jointCount: number,
  ): void {
    if (joints) return this.hands.follow(role, joints, this.pose, jointCount);
    const curl = (pull: number) => THREE.MathUtils.lerp(CURL.open, CURL.closed, Math.max(pull, grasp.pin.weight));
    const others = curl(grip.flags ? squeeze : 0);
    this.hands.curl(role, [CURL.thumb, curl(trigger), others, others, others], null, this.pose, jointCount);
  }
}
