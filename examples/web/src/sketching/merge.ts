import { Combine } from "lucide";
import * as THREE from "three";
import { MERGE_CONNECT, MERGE_SNAP, MERGE_SPLIT } from "vrrig";
import type { Cleanup } from "../cleanup.ts";
import { Markers } from "../scene/markers.ts";
import { Choice, note, section } from "../ui/controls.ts";
import type { Drag } from "../ui/dom.ts";
import { Ink } from "../ui/ink.ts";
import type { Bench, Tool } from "./tool.ts";

/** A target this many pixels from the pointer is taken. */
const REACH = 40;

/** A split keeps this share of the bone from either end. */
const SPLIT_MARGIN = 0.1;

const HELP = {
  [MERGE_SNAP]: "Drag a joint onto a joint of another shape. The shape moves there, and the two joints become one.",
  [MERGE_SPLIT]: "Drag a joint onto a bone of another shape. The shape moves there, and the bone gains a joint.",
  [MERGE_CONNECT]: "Drag from a joint to a joint of another shape. Nothing moves, and a new bone joins them.",
};

interface Joint {
  shape: number;
  joint: number;
  position: THREE.Vector3;
  parent: THREE.Vector3 | undefined;
}

interface Target {
  end: Joint;
  along: number;
  pixel: THREE.Vector3;
}

export class MergeTool implements Tool {
  readonly label = "Merge";
  readonly icon = Combine;
  private readonly help = note(HELP[MERGE_SNAP]);
  private readonly kind = new Choice<keyof typeof HELP>(
    "Joining",
    [
      { value: MERGE_SNAP, label: "Snap" },
      { value: MERGE_SPLIT, label: "Split" },
      { value: MERGE_CONNECT, label: "Connect" },
    ],
    (kind) => (this.help.textContent = HELP[kind]),
  );
  readonly options = section("Merge", this.kind.element, this.help);
  private readonly bench: Bench;
  private readonly ink = new Ink("pen");

  constructor(bench: Bench) {
    this.bench = bench;
  }

  takeUp(cleanup: Cleanup): void {
    const { viewport, shapes } = this.bench;
    const joints = shapes.figures.flatMap(({ rigged: { bones, skeleton } }, shape) => {
      bones.visible = true;
      return bones.joints.map((position, joint) => ({
        shape,
        joint,
        position,
        parent: bones.joints[skeleton.jointParent(joint)],
      }));
    });
    const markers = cleanup.keep(
      new Markers(viewport, { press: (index) => joints[index] && this.drag(joints[index], joints) }),
    );
    markers.set(
      joints.map(({ shape, joint, position }) => ({
        label: `Shape ${shape + 1}, joint ${joint + 1}`,
        position,
        styles: {},
      })),
    );
    viewport.element.append(this.ink.element);
    cleanup.defer(() => this.ink.element.remove());
  }

  private drag(start: Joint, joints: Joint[]): Drag {
    const { sketch, viewport, notices } = this.bench;
    const others = joints.filter(({ shape }) => shape !== start.shape);
    let target: Target | undefined;
    return {
      move: ({ clientX, clientY }) => {
        const { left, top } = viewport.element.getBoundingClientRect();
        const pointer = new THREE.Vector3(clientX - left, clientY - top);
        target = this.findTarget(pointer, others);
        this.ink.element.classList.toggle("taken", target !== undefined);
        this.ink.draw([viewport.project(start.position), target?.pixel ?? pointer]);
      },
      end: (moved) => {
        this.ink.draw();
        if (!target) return moved && notices.warn("Let go on another shape's skeleton.");
        const { end, along } = target;
        sketch.merge({
          kind: this.kind.value,
          shape: start.shape,
          joint: start.joint,
          target: end.shape,
          targetJoint: end.joint,
          along,
        });
        this.bench.edited("merge two shapes");
      },
    };
  }

  /** The joint or, for a split, the place on a bone that shows nearest to the pointer. */
  private findTarget(pointer: THREE.Vector3, joints: Joint[]): Target | undefined {
    const flat = (point: THREE.Vector3) => this.bench.viewport.project(point).setZ(0);
    const targets = joints.flatMap((end): Target[] => {
      if (this.kind.value !== MERGE_SPLIT) return [{ end, along: 0.5, pixel: flat(end.position) }];
      if (!end.parent) return [];
      const bone = new THREE.Line3(flat(end.parent), flat(end.position));
      const along = THREE.MathUtils.clamp(
        bone.closestPointToPointParameter(pointer) || 0,
        SPLIT_MARGIN,
        1 - SPLIT_MARGIN,
      );
      return [{ end, along, pixel: bone.at(along, new THREE.Vector3()) }];
    });
    const distance = ({ pixel }: Target) => pixel.distanceTo(pointer);
    return targets.filter((one) => distance(one) < REACH).sort((a, b) => distance(a) - distance(b))[0];
  }
}
