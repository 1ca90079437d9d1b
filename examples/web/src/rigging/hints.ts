/** Markers that tell the rigger where eight of a humanoid's joints are. */
import * as THREE from "three";
import * as vrrig from "vrrig";
import { MANNEQUIN, type Vector } from "../character.ts";
import type { Work } from "../document/work.ts";
import { Bones } from "../scene/bones.ts";
import { Markers, type Press } from "../scene/markers.ts";
import type { Studio } from "../studio.ts";
import type { Drag } from "../ui/dom.ts";
import { isHumanoid } from "../unsuitable.ts";

type Places = NonNullable<Work["markers"]>;

interface Hint {
  joint: string;
  bone: number;
  label: string;
  style: string;
  /** The joint that it is tied to on the screen. */
  above?: string;
  twin?: string;
}

const HINTS: Hint[] = [
  { joint: "head", bone: vrrig.BONE_HEAD, label: "Base of the skull", style: "aim", above: "hips" },
  { joint: "hips", bone: vrrig.BONE_HIPS, label: "Hips", style: "root" },
  ...sided("LowerArm", [vrrig.BONE_LEFT_LOWER_ARM, vrrig.BONE_RIGHT_LOWER_ARM], "elbow", "bend", () => "head"),
  ...sided("Hand", [vrrig.BONE_LEFT_HAND, vrrig.BONE_RIGHT_HAND], "wrist", "end", (side) => `${side}LowerArm`),
  ...sided("LowerLeg", [vrrig.BONE_LEFT_LOWER_LEG, vrrig.BONE_RIGHT_LOWER_LEG], "knee", "knee", () => "hips"),
];

/** Parts that a ray meets within this share of the character's size are one limb, with what it wears. */
const THICKEST = 0.15;

function sided(stem: string, bones: number[], part: string, style: string, above: (side: string) => string): Hint[] {
  return bones.map((bone, right) => {
    const [side, other, word] = right ? ["right", "left", "Right"] : ["left", "right", "Left"];
    return { joint: side + stem, bone, label: `${word} ${part}`, style, above: above(side), twin: other + stem };
  });
}

/** The character's own joints or, if it is no humanoid yet, the mannequin's, stretched to its box. */
export function firstPlaces({ context, figure }: Studio): Places {
  const places = (placeOf: (bone: number) => THREE.Vector3) =>
    Object.fromEntries(HINTS.map(({ joint, bone }) => [joint, placeOf(bone).toArray()]));
  if (isHumanoid(figure.rig?.skeleton)) return places((bone) => figure.placeOf(bone));

  const made = context.mannequinCreate({ ...MANNEQUIN, detail: 0, height: 1 });
  const { joints } = new Bones(made[1], 1);
  for (const handle of made) handle.destroy();
  const floor = figure.bounds.getCenter(new THREE.Vector3()).setY(figure.bounds.min.y);
  const turn = new THREE.Quaternion().setFromAxisAngle(THREE.Object3D.DEFAULT_UP, figure.heading);
  const height = figure.bounds.max.y - figure.bounds.min.y;
  const fit = new THREE.Matrix4().compose(floor, turn, new THREE.Vector3().setScalar(height));
  return places((bone) => new THREE.Vector3().copy(joints[bone] ?? floor).applyMatrix4(fit));
}

export function hintsOf(places: Places): Partial<vrrig.RigDesc> {
  const hints = Object.entries(places).map(([joint, position]) => ({ joint, position }));
  return { hints, hintCount: hints.length };
}

/** The document's markers on the screen. Each drag is one step to undo. */
export class HintMarkers {
  private readonly studio: Studio;
  private readonly markers: Markers;
  private readonly isMirrored: () => boolean;

  constructor(studio: Studio, isMirrored: () => boolean) {
    this.studio = studio;
    this.isMirrored = isMirrored;
    this.markers = new Markers(studio.viewport, {
      press: (index, press) => HINTS[index] && this.drag(HINTS[index], press),
    });
  }

  show(places = this.studio.work.markers): void {
    const at = (joint = "") => places?.[joint] && new THREE.Vector3(...places[joint]);
    this.markers.set(
      HINTS.flatMap(({ joint, label, style, above }) => {
        const position = at(joint);
        return position ? { label, position, anchor: at(above), styles: { handle: true, [style]: true } } : [];
      }),
    );
  }

  destroy(): void {
    this.markers.destroy();
  }

  private drag({ joint, twin, label }: Hint, press: Press): Drag {
    let places = this.studio.work.markers;
    return {
      move: (pointer) => {
        const place = this.sink(press.placeUnder(pointer));
        const mirrored = twin && this.isMirrored() && { [twin]: this.mirror(place, places?.hips) };
        this.show((places = { ...places, [joint]: place.toArray(), ...mirrored }));
      },
      end: (moved) => moved && this.studio.edit(`move the marker "${label}"`, { markers: places }),
    };
  }

  /** Slides a point along the line of sight into the middle of the nearest part of the mesh, if there is one. */
  private sink(point: THREE.Vector3): THREE.Vector3 {
    const { viewport, figure } = this.studio;
    const { position: eye } = viewport.camera;
    const sight = new THREE.Raycaster(eye, point.clone().sub(eye).normalize());
    const depths = figure.depthsAlong(sight);
    const [front] = depths;
    if (front === undefined) return point;
    const back = depths.findLast((depth) => depth < front + THICKEST * figure.size) ?? front;
    return sight.ray.at((front + back) / 2, new THREE.Vector3());
  }

  /** Across the upright plane through the hips. */
  private mirror(point: THREE.Vector3, hips: Vector = [0, 0, 0]): Vector {
    const middle = new THREE.Vector3(...hips);
    const left = new THREE.Vector3(1, 0, 0).applyAxisAngle(THREE.Object3D.DEFAULT_UP, this.studio.figure.heading);
    return point.clone().sub(middle).reflect(left).add(middle).toArray();
  }
}
