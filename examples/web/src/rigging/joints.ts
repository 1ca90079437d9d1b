import type { JointMove } from "../jobs/rig.ts";
import { Markers, type Press } from "../scene/markers.ts";
import type { Studio } from "../studio.ts";
import type { Drag } from "../ui/dom.ts";

/** A joint this near to its parent, as a share of the body's size, gets a small marker: fingers, mostly. */
const CROWDED = 0.035;

interface Listener {
  chosen(joint: number): void;
  moved(move: JointMove): Promise<void>;
}

/** A marker on each joint of the character at rest, to click and to drag. */
export class JointMarkers {
  selected: number | undefined;
  private readonly studio: Studio;
  private readonly listener: Listener;
  private readonly markers: Markers;
  private isGone = false;

  constructor(studio: Studio, listener: Listener) {
    this.studio = studio;
    this.listener = listener;
    this.markers = new Markers(studio.viewport, {
      press: (joint, press) => this.drag(joint, press),
      choose: (joint) => listener.chosen(joint),
    });
  }

  set visible(visible: boolean) {
    this.markers.visible = visible;
  }

  show(): void {
    const { figure, character } = this.studio;
    if (!figure.rig) return;
    const { skeleton, bones } = figure.rig;
    const markers = bones.joints.map((position, joint) => {
      const label = skeleton.jointName(joint) ?? "";
      const parent = bones.joints[skeleton.jointParent(joint)];
      const styles = {
        small: parent && parent.distanceTo(position) < CROWDED * figure.size,
        idle: !skeleton.jointDeforms(joint),
        doubtful: character.verdict?.doubtfulJoints.includes(label),
        selected: joint === this.selected,
      };
      return { label, position, styles };
    });
    this.markers.set(markers);
  }

  destroy(): void {
    this.isGone = true;
    this.markers.destroy();
  }

  private drag(joint: number, press: Press): Drag {
    const { skeleton, bones } = this.studio.figure.rigged;
    const editor = this.studio.context.editorCreate(skeleton);
    let position: number[] | undefined;
    const putBack = (): void => {
      if (this.isGone) return;
      bones.setPose(skeleton, null);
      this.show();
    };
    return {
      move: (pointer) => {
        if (this.isGone) return;
        editor.move(joint, (position = press.placeUnder(pointer).toArray()), 0);
        using edited = editor.skeleton();
        if (edited) bones.setPose(edited, null);
        this.show();
      },
      end: () => {
        editor.destroy();
        if (position && !this.isGone) void this.listener.moved({ joint, position }).finally(putBack);
      },
    };
  }
}
