import * as THREE from "three";
import type { Pin } from "vrrig";
import { nearestOnRail, type RailSpot } from "./course.ts";

/** Metres. A tracked hand takes a rail that it is near to, and an untracked one reaches for it from the shoulder. */
const REACH = { hand: 0.2, shoulder: 0.75 };
/** While a hand holds on, the stick takes the head no farther from it. */
const TETHER = 0.95;
/** A player who walks this far off in their room has let go. */
const TORN_AWAY = 1.3;

/** One hand's hold on the rail. */
export class Grasp {
  private readonly isLeft: boolean;
  private held: Omit<Pin, "weight"> | undefined;
  private isClosed = false;
  private wasSqueezing = false;

  constructor(isLeft: boolean) {
    this.isLeft = isLeft;
  }

  get holds(): boolean {
    return this.isClosed;
  }

  get pin(): Pin {
    return { position: [0, 0, 0], rotation: [0, 0, 0, 0], ...this.held, weight: Number(this.isClosed) };
  }

  /** All is in the world. A hand takes hold only at the moment when it is squeezed. */
  step(isSqueezing: boolean, head: THREE.Vector3, shoulder: THREE.Vector3, hand: THREE.Vector3 | undefined): void {
    const spot = isSqueezing && !this.wasSqueezing ? nearestOnRail(hand ?? shoulder) : undefined;
    if (spot && spot.point.distanceTo(hand ?? shoulder) < (hand ? REACH.hand : REACH.shoulder)) {
      this.held = { position: spot.point.toArray(), rotation: hand ? [0, 0, 0, 0] : this.gripOn(spot, shoulder) };
      this.isClosed = true;
    }
    this.isClosed &&= isSqueezing && this.distanceTo(head) < TORN_AWAY;
    this.wasSqueezing = isSqueezing;
  }

  /** Whether the stick may take the head from one place to another. */
  allows(from: THREE.Vector3, to: THREE.Vector3): boolean {
    return !this.isClosed || this.distanceTo(to) <= Math.max(TETHER, this.distanceTo(from));
  }

  private distanceTo(point: THREE.Vector3): number {
    return this.held ? point.distanceTo(new THREE.Vector3(...this.held.position)) : 0;
  }

  /** A grip's Z runs through the fist and its Y to the wrist. Its X leaves a left palm, which is to face down. */
  private gripOn({ point, along }: RailSpot, shoulder: THREE.Vector3): Pin["rotation"] {
    const y = shoulder.clone().sub(point).projectOnPlane(along).normalize();
    const x = y.clone().cross(along);
    if (x.y < 0 !== this.isLeft) x.negate();
    const axes = new THREE.Matrix4().makeBasis(x, y, x.clone().cross(y));
    return new THREE.Quaternion().setFromRotationMatrix(axes).toArray();
  }
}
