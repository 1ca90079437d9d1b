import * as THREE from "three";
import { type Locomotion, SUPPORT_AIR, SUPPORT_GROUND, type Transform } from "vrrig";
import { BOUNDS, groundAt } from "./course.ts";
import type { Wish } from "./input.ts";

const UP = new THREE.Vector3(0, 1, 0);

/** In metres and seconds. */
const GRAVITY = 9.81;
const JUMP_SPEED = 3.6;
const HIGHEST_STEP = 0.25;
/** How near the head comes to what is too high to step onto. */
const GIRTH = 0.25;
/** The share of what it lacks that the speed makes up in a second. */
const BRISKNESS = 9;
/** Of the spring, in radians a second, on which the height follows the ground so that a stair does not jolt the view. */
const STIFFNESS = 16;

/** A game's character controller: it carries the tracking origin over the course, and knows nothing of the body. */
export class Walker {
  /** Of the tracking origin. */
  readonly position = new THREE.Vector3();
  readonly rotation = new THREE.Quaternion();
  private readonly velocity = new THREE.Vector3();
  private turn = 0;
  private isAloft = false;
  /** The height of the ground that was under the player in the last step. */
  private ground = 0;

  get stage(): Transform {
    return { position: this.position.toArray(), rotation: this.rotation.toArray(), scale: [1, 1, 1] };
  }

  get locomotion(): Locomotion {
    return { support: this.isAloft ? SUPPORT_AIR : SUPPORT_GROUND, velocity: this.velocity.toArray(), turn: this.turn };
  }

  /** A point of the tracking space, in the world. */
  toWorld(point: THREE.Vector3Tuple): THREE.Vector3 {
    return new THREE.Vector3(...point).applyQuaternion(this.rotation).add(this.position);
  }

  /** `head` is where the player stands in the tracking space. `mayGo` can forbid it a place in the world. */
  step(
    wish: Wish,
    head: THREE.Vector3Tuple,
    seconds: number,
    mayGo: (from: THREE.Vector3, to: THREE.Vector3) => boolean,
  ) {
    const from = this.toWorld(head);
    const turned = new THREE.Quaternion().setFromAxisAngle(UP, wish.turn * seconds + wish.snap);
    this.position.sub(from).applyQuaternion(turned).add(from);
    this.rotation.premultiply(turned).normalize();
    this.turn = wish.turn;
    if (seconds === 0) return;

    const wanted = wish.velocity.clone().applyQuaternion(this.rotation).setY(this.velocity.y);
    this.velocity.lerp(wanted, 1 - Math.exp(-BRISKNESS * seconds));
    const to = from.clone();
    // An axis at a time, to slide along what is in the way.
    for (const axis of ["x", "z"] as const) {
      const next = to.clone();
      next[axis] += this.velocity[axis] * seconds;
      if (this.isClear(to, next, axis) && mayGo(to, next)) to.copy(next);
      else this.velocity[axis] = 0;
    }
    this.position.add(to).sub(from);
    this.rise(to, wish.jumps, seconds);
  }

  private isClear(from: THREE.Vector3, to: THREE.Vector3, axis: "x" | "z"): boolean {
    const way = Math.sign(to[axis] - from[axis]);
    const ahead = to.clone();
    ahead[axis] += way * GIRTH;
    const footing = Math.max(this.position.y, this.ground);
    const isInside = way > 0 ? to[axis] <= BOUNDS.max[axis] : to[axis] >= BOUNDS.min[axis];
    return isInside && groundAt(ahead).point[1] <= footing + HIGHEST_STEP;
  }

  private rise(place: THREE.Vector3, jumps: boolean, seconds: number): void {
    const { position, velocity } = this;
    const ground = groundAt(place).point[1];
    if (!this.isAloft && jumps) velocity.y = JUMP_SPEED;
    this.isAloft ||= jumps || ground < this.ground - HIGHEST_STEP;
    this.ground = ground;
    if (this.isAloft) velocity.y -= GRAVITY * seconds;
    else {
      // The spring is critically damped, and looks as far ahead as it lags.
      const ahead = groundAt(place.clone().addScaledVector(velocity, 2 / STIFFNESS)).point[1];
      const goal = Math.abs(ahead - ground) <= HIGHEST_STEP ? ahead : ground;
      velocity.y += STIFFNESS * (STIFFNESS * (goal - position.y) - 2 * velocity.y) * seconds;
    }
    position.y += velocity.y * seconds;
    if (this.isAloft && velocity.y < 0 && position.y <= ground) {
      this.isAloft = false;
      velocity.y = 0;
      position.y = Math.min(ground, position.y + HIGHEST_STEP);
    }
  }
}
