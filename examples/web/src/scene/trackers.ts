import * as THREE from "three";
import { ROLE_COUNT, ROLE_HEAD, ROLE_RIGHT_HAND, TRACKED_POSITION, type Tracker } from "vrrig";
import { dispose } from "./dispose.ts";

/** A headset, two controllers and a puck for every other role, at their real size. */
export class Trackers extends THREE.Group {
  constructor() {
    super();
    this.name = "trackers";
    const material = new THREE.MeshStandardMaterial({ color: 0x5aa2ff, emissive: 0x0c2a55, roughness: 0.4 });
    const headset = new THREE.CapsuleGeometry(0.045, 0.1).rotateZ(Math.PI / 2).translate(0, 0, -0.02);
    const controller = new THREE.CapsuleGeometry(0.02, 0.1).rotateX(Math.PI / 2);
    const puck = new THREE.IcosahedronGeometry(0.035, 1);
    for (let role = 0; role < ROLE_COUNT; role++) {
      this.add(new THREE.Mesh(role === ROLE_HEAD ? headset : role <= ROLE_RIGHT_HAND ? controller : puck, material));
    }
    this.setFrame([]);
  }

  setFrame(frame: readonly (Tracker | undefined)[]): void {
    this.children.forEach((device, role) => {
      const tracker = frame[role];
      device.visible = tracker !== undefined && (tracker.flags & TRACKED_POSITION) !== 0;
      if (!tracker) return;
      device.position.fromArray(tracker.position);
      device.quaternion.fromArray(tracker.rotation);
    });
  }

  destroy(): void {
    dispose(this);
  }
}
