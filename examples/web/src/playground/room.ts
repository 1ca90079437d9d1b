import * as THREE from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { dispose } from "../scene/dispose.ts";
import type { Figure } from "../scene/figure.ts";
import { Sign } from "../scene/sign.ts";
import { BOUNDS, groundAt, PROFILE, RAIL_CORNERS, TWIN_OFFSET } from "./course.ts";

/** The mirror runs along the wall on the player's left, in panes. */
export const GLASS = { x: -0.95, top: 3.3, bottom: -0.1, pane: 2.25 };
/** The ground reaches so far to either side of the glass, and the wall so far each way. */
const HALF_WIDTH = 6;
const WALL = 60;
const TILE = 0.5;
const RAIL_RADIUS = 0.02;
const FRAME_RADIUS = 0.012;

/** The course and its mirror. The glass is a hole, behind which all is drawn again: right for both eyes, and cheap. */
export class Room extends THREE.Group {
  readonly sign = new Sign(2.4, 0.16);
  /** What is seen in the glass. */
  private readonly beyond = new THREE.Group();
  private readonly reflections = new Map<Figure, THREE.Mesh>();

  constructor(figures: Figure[]) {
    super();
    const rails = [createRail(), createRail().translateX(TWIN_OFFSET.x)];
    this.beyond.scale.x = -1;
    this.beyond.position.x = 2 * GLASS.x;
    this.beyond.add(...rails.map((rail) => rail.clone()));
    for (const figure of figures) {
      const reflection = new THREE.Mesh(figure.body.geometry, figure.body.material);
      reflection.name = "reflection";
      reflection.matrixAutoUpdate = reflection.frustumCulled = false;
      this.reflections.set(figure, reflection);
      this.beyond.add(reflection);
    }
    this.sign.position.set(0.4, 2.5, -2.2);
    this.add(createGround(), createWall(), createGlass(), ...rails, this.beyond, this.sign);
  }

  /** Call it after the figures are placed. From behind the wall, nothing is reflected. */
  reflect(eye: THREE.Vector3): void {
    this.beyond.visible = eye.x > GLASS.x;
    for (const [figure, reflection] of this.reflections) {
      figure.updateMatrix();
      reflection.visible = figure.visible;
      reflection.matrix.copy(figure.matrix);
      reflection.matrixWorldNeedsUpdate = true;
    }
  }

  destroy(): void {
    this.beyond.remove(...this.reflections.values());
    dispose(this);
  }
}

/** The glass with a margin, as seen from the room: its x is the world's -Z. */
function rectangle(margin: number): THREE.Shape {
  const [left, right] = [-BOUNDS.max.z - margin, -BOUNDS.min.z + margin];
  const [bottom, top] = [GLASS.bottom - margin, GLASS.top + margin];
  return new THREE.Shape().moveTo(left, bottom).lineTo(right, bottom).lineTo(right, top).lineTo(left, top);
}

function onWall(shape: THREE.Shape, look: THREE.MeshBasicMaterialParameters): THREE.Mesh {
  const geometry = new THREE.ShapeGeometry(shape).rotateY(Math.PI / 2).translate(GLASS.x, 0, 0);
  return new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ ...look, toneMapped: false }));
}

function createWall(): THREE.Mesh {
  const outline = rectangle(WALL);
  outline.holes.push(rectangle(0));
  return onWall(outline, { color: 0x1f2433 });
}

/** A faint tint, with a frame along the ground, the top and between the panes. */
function createGlass(): THREE.Mesh {
  const glass = onWall(rectangle(0), { color: 0xa8d8e8, transparent: true, opacity: 0.13, depthWrite: false });
  const at = (z: number, y: number) => new THREE.Vector3(GLASS.x, y, z);
  const [near, far] = [BOUNDS.max.z, BOUNDS.min.z];
  const lines = [
    PROFILE.map(({ x: z, y }) => at(THREE.MathUtils.clamp(z, far, near), y)),
    [at(near, GLASS.top), at(far, GLASS.top)],
  ];
  for (let z = near; z >= far; z -= GLASS.pane) lines.push([at(z, GLASS.bottom), at(z, GLASS.top)]);
  return glass.add(createRods(lines, FRAME_RADIUS, 0xb8c2d9));
}

/** Tiled, on both sides of the glass. What stands upright is lighter, so that steps show. */
function createGround(): THREE.Mesh {
  const [positions, uvs, shades]: [number[], number[], number[]] = [[], [], []];
  PROFILE.forEach((near, corner) => {
    const far = PROFILE[corner + 1];
    if (!far) return;
    const shade = near.x === far.x ? 2.2 : near.y === far.y ? 1 : 1.4;
    for (const [side, { x: z, y }] of [
      [-1, near],
      [1, near],
      [1, far],
      [-1, near],
      [1, far],
      [-1, far],
    ] as const) {
      positions.push(GLASS.x + side * HALF_WIDTH, y, z);
      uvs.push((side * HALF_WIDTH) / (2 * TILE), z / (2 * TILE));
      shades.push(shade, shade, shade);
    }
  });
  const geometry = new THREE.BufferGeometry()
    .setAttribute("position", new THREE.Float32BufferAttribute(positions, 3))
    .setAttribute("uv", new THREE.Float32BufferAttribute(uvs, 2))
    .setAttribute("color", new THREE.Float32BufferAttribute(shades, 3));
  geometry.computeVertexNormals();

  const [light, dark] = [
    [74, 82, 110, 255],
    [65, 72, 98, 255],
  ];
  const map = new THREE.DataTexture(new Uint8Array([light, dark, dark, light].flat()), 2, 2);
  map.colorSpace = THREE.SRGBColorSpace;
  map.wrapS = map.wrapT = THREE.RepeatWrapping;
  map.needsUpdate = true;
  const ground = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ map, vertexColors: true }));
  ground.receiveShadow = true;
  return ground;
}

function createRail(): THREE.Mesh {
  const posts = RAIL_CORNERS.map((corner) => [corner, new THREE.Vector3(...groundAt(corner).point)]);
  return createRods([RAIL_CORNERS, ...posts], RAIL_RADIUS, 0xffc857);
}

function createRods(lines: THREE.Vector3[][], radius: number, color: number): THREE.Mesh {
  const rods = lines.flatMap((line) =>
    line.slice(1).map((end, index) => new THREE.TubeGeometry(new THREE.LineCurve3(line[index], end), 1, radius)),
  );
  return new THREE.Mesh(mergeGeometries(rods), new THREE.MeshLambertMaterial({ color }));
}
