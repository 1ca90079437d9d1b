import * as THREE from "three";
import { dispose } from "./dispose.ts";
import type { Figure } from "./figure.ts";
import { Sign } from "./sign.ts";

/** Metres from the origin to the glass, along -Z: the way that a player faces at first. */
const DISTANCE = 1.4;
const GLASS = { width: 1.9, top: 2.3, bottom: 0.04, frame: 0.04 };
const WALL = 16;

/** A wall with a mirror. The glass is a hole, behind which the figure is drawn again: right for both eyes, and cheap. */
export class Mirror extends THREE.Group {
  readonly sign = new Sign(GLASS.width, 0.14);
  readonly reflection: THREE.Mesh;
  private readonly figure: Figure;

  constructor(figure: Figure) {
    super();
    this.figure = figure;
    this.reflection = new THREE.Mesh(figure.body.geometry, figure.body.material);
    this.reflection.name = "reflection";
    this.reflection.matrixAutoUpdate = this.reflection.frustumCulled = false;

    const { width, top, bottom, frame } = GLASS;
    const glass = rectangle(width, bottom, top);
    const wall = plate(rectangle(WALL, 0, WALL), glass, 0x272d3f, 0);
    const rim = plate(rectangle(width + 2 * frame, bottom - frame, top + frame), glass, 0xe9d9b8, 0.005);
    this.sign.position.set(0, top + 0.16, 0.01 - DISTANCE);
    this.add(wall, rim, createFloor(), this.sign, this.reflection);
  }

  /** Call it after the figure is placed. */
  reflect(): void {
    this.figure.updateMatrix();
    this.reflection.matrix
      .makeScale(1, 1, -1)
      .setPosition(0, 0, -2 * DISTANCE)
      .multiply(this.figure.matrix);
    this.reflection.matrixWorldNeedsUpdate = true;
  }

  destroy(): void {
    this.remove(this.reflection);
    dispose(this);
  }
}

function rectangle(width: number, bottom: number, top: number): THREE.Shape {
  const x = width / 2;
  return new THREE.Shape().moveTo(-x, bottom).lineTo(x, bottom).lineTo(x, top).lineTo(-x, top);
}

function plate(outline: THREE.Shape, hole: THREE.Shape, color: number, forward: number): THREE.Mesh {
  outline.holes.push(hole);
  const geometry = new THREE.ShapeGeometry(outline).translate(0, 0, forward - DISTANCE);
  return new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ color, toneMapped: false }));
}

/** Tiles, half a metre wide. */
function createFloor(): THREE.Mesh {
  const [light, dark] = [
    [58, 65, 88, 255],
    [50, 56, 77, 255],
  ];
  const map = new THREE.DataTexture(new Uint8Array([light, dark, dark, light].flat()), 2, 2);
  map.colorSpace = THREE.SRGBColorSpace;
  map.wrapS = map.wrapT = THREE.RepeatWrapping;
  map.repeat.setScalar(WALL);
  map.needsUpdate = true;
  const geometry = new THREE.PlaneGeometry(WALL, WALL).rotateX(-Math.PI / 2).translate(0, -0.005, 0);
  return new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ map, toneMapped: false }));
}
