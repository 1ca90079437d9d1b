/** What a phone shows in the room besides the character, in the paper's colours. */
import * as THREE from "three";
import type { PoseHandle } from "vrrig";
import { Sign } from "../scene/sign.ts";

export const BALL_RADIUS = 0.006;

/** Where the stick starts, in the camera's space: off the line of sight, along which it would be a dot. */
const STICK_START = new THREE.Vector3(0, -0.05, -0.03);
const YELLOW = 0xffd23f;

export function createReticle(): THREE.Mesh {
  const ring = new THREE.RingGeometry(0.06, 0.075, 40).rotateX(-Math.PI / 2);
  const reticle = new THREE.Mesh(ring, new THREE.MeshBasicMaterial({ color: YELLOW }));
  reticle.name = "reticle";
  reticle.visible = false;
  return reticle;
}

/** A ball on a stick, in the camera's space. */
export class Pointer extends THREE.Group {
  private readonly paint = new THREE.MeshLambertMaterial({ color: YELLOW, emissive: 0x665000 });
  private readonly ball = new THREE.Mesh(new THREE.SphereGeometry(BALL_RADIUS, 16, 12), this.paint);
  private readonly stick = new THREE.Mesh(
    new THREE.CylinderGeometry(0.0008, 0.0008, 1, 8).translate(0, 0.5, 0),
    this.paint,
  );

  constructor() {
    super();
    this.stick.position.copy(STICK_START);
    this.add(this.ball, this.stick);
  }

  setDistance(distance: number): void {
    const along = this.ball.position.set(0, 0, -distance).clone().sub(STICK_START);
    this.stick.scale.y = along.length();
    this.stick.quaternion.setFromUnitVectors(THREE.Object3D.DEFAULT_UP, along.normalize());
  }
}

/** The handles, in model space. They show through the body, and the one that is touched turns to wire. */
export class HandleBalls extends THREE.Group {
  private readonly shape = new THREE.IcosahedronGeometry(1, 2);
  private readonly looks = {
    free: new THREE.MeshLambertMaterial({ color: 0x3d8bff, transparent: true, opacity: 0.85, depthTest: false }),
    pinned: new THREE.MeshLambertMaterial({ color: 0xff8a5c, transparent: true, opacity: 0.85, depthTest: false }),
    touched: new THREE.MeshBasicMaterial({ color: 0x53ffb0, transparent: true, wireframe: true, depthTest: false }),
  };

  update(handles: PoseHandle[], names: (handle: number) => string, touched: number): void {
    handles.forEach(({ position, radius, pinned }, index) => {
      if (index === this.children.length) this.add(Object.assign(new THREE.Mesh(this.shape), { name: names(index) }));
      const ball = this.children[index] as THREE.Mesh;
      ball.position.fromArray(position);
      ball.scale.setScalar(index === touched ? 1.25 * radius : radius);
      ball.material = index === touched ? this.looks.touched : pinned ? this.looks.pinned : this.looks.free;
    });
  }
}

export interface Command {
  label(): string;
  enabled(): boolean;
  run(): void;
}

/** Buttons that hover beside the character. A unit is its height, and the origin is on the ground. */
export class ControlPanel extends THREE.Group {
  private readonly commands = new Map<Sign, Command>();

  constructor(commands: Command[]) {
    super();
    commands.forEach((command, index) => {
      const sign = new Sign(0.3, 0.1);
      sign.position.y = 0.8 - 0.125 * index;
      this.commands.set(sign, command);
      this.add(sign);
    });
  }

  /** Lights the button that a ray meets, if it is enabled, and gives its command. */
  hover(caster: THREE.Raycaster | undefined, pressed: boolean): Command | undefined {
    const met = caster?.intersectObjects(this.children)[0]?.object;
    let hovered: Command | undefined;
    for (const [sign, command] of this.commands) {
      if (!command.enabled()) sign.write(command.label(), "#6b748c");
      else if (sign !== met) sign.write(command.label());
      else {
        hovered = command;
        sign.write(command.label(), "#241a02", pressed ? "#53d0a0" : "#ffc857");
      }
    }
    return hovered;
  }
}
