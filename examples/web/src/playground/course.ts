/** The playground's world, in metres. The player starts at the origin and faces -Z, where the course lies. */
import * as THREE from "three";
import type { Hit, Probe } from "vrrig";

const STAIRS = { start: -1.5, steps: 6, rise: 0.18, tread: 0.3 };
const TERRACE = {
  height: STAIRS.steps * STAIRS.rise,
  start: STAIRS.start - (STAIRS.steps - 1) * STAIRS.tread,
  end: -4.5,
};
const SLOPE_END = TERRACE.end - TERRACE.height / Math.tan(THREE.MathUtils.degToRad(22));
/** Too high to step onto. */
const BLOCK = { start: -8.2, end: -9.4, height: 0.45 };

/** Where the player may go. */
export const BOUNDS = new THREE.Box3(new THREE.Vector3(-0.25, 0, -11), new THREE.Vector3(2.5, 0, 2.5));

/** How far to the player's right the second avatar is drawn. The ground is the same there, and so is a rail. */
export const TWIN_OFFSET = new THREE.Vector3(1.3, 0, 0);

/** The ground from the side, as z and height, from near to far. It is the same at every x. */
export const PROFILE = [
  [BOUNDS.max.z + 4, 0],
  ...Array.from({ length: STAIRS.steps }, (_, step) => [
    [STAIRS.start - step * STAIRS.tread, step * STAIRS.rise],
    [STAIRS.start - step * STAIRS.tread, (step + 1) * STAIRS.rise],
  ]).flat(),
  [TERRACE.end, TERRACE.height],
  [SLOPE_END, 0],
  [BLOCK.start, 0],
  [BLOCK.start, BLOCK.height],
  [BLOCK.end, BLOCK.height],
  [BLOCK.end, 0],
  [BOUNDS.min.z - 4, 0],
].map(([z, height]) => new THREE.Vector2(z, height));

const RAIL = { x: -0.5, height: 0.95 };

/** A handrail on the player's left: level, up the stairs, and along the terrace. */
export const RAIL_CORNERS = [
  [0.6, 0],
  [STAIRS.start + STAIRS.tread, 0],
  [TERRACE.start, TERRACE.height],
  [TERRACE.end, TERRACE.height],
].map(([z = 0, ground = 0]) => new THREE.Vector3(RAIL.x, ground + RAIL.height, z));

/** The ground under or over a point. */
export function groundAt({ x, z }: THREE.Vector3Like): Hit {
  const beyond = PROFILE.findIndex((corner) => corner.x < z);
  const [near, far] = [PROFILE[beyond - 1], PROFILE[beyond]];
  if (!near || !far) return { point: [x, 0, z], normal: [0, 1, 0] };
  const slope = (far.y - near.y) / (far.x - near.x);
  return { point: [x, near.y + slope * (z - near.x), z], normal: [0, 1, -slope] };
}

/** What an engine's ray would meet. The stage is level, so the solver's rays point straight down. */
export function cast({ origin: [x, y, z], length }: Probe): Hit {
  const hit = groundAt({ x, y, z });
  const distance = y - hit.point[1];
  return distance >= 0 && distance <= length ? hit : { ...hit, normal: [0, 0, 0] };
}

export interface RailSpot {
  point: THREE.Vector3;
  along: THREE.Vector3;
}

export function nearestOnRail(to: THREE.Vector3): RailSpot | undefined {
  const spots = RAIL_CORNERS.flatMap((start, corner) => {
    const end = RAIL_CORNERS[corner + 1];
    if (!end) return [];
    const point = new THREE.Line3(start, end).closestPointToPoint(to, true, new THREE.Vector3());
    return { point, along: end.clone().sub(start).normalize() };
  });
  return spots.sort((a, b) => a.point.distanceTo(to) - b.point.distanceTo(to))[0];
}
