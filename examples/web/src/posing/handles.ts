/** A poser's handles under a mouse or a finger. */
import * as THREE from "three";
import { HANDLE_AIM, HANDLE_BEND, HANDLE_END, HANDLE_ROOT, type Poser } from "vrrig";
import type { Figure } from "../scene/figure.ts";
import type { Marker, Press } from "../scene/markers.ts";
import type { Drag } from "../ui/dom.ts";
import { handlesOf } from "./stance.ts";

const RADIANS_A_PIXEL = 0.012;

export function markersOf(poser: Poser, figure: Figure, selected?: number): Marker[] {
  return handlesOf(poser).map(({ position, kind, joint, pinned }, index) => ({
    label: poser.handleName(index) ?? "",
    position: new THREE.Vector3(...position),
    anchor: figure.rigged.bones.joints[joint],
    styles: {
      handle: true,
      root: kind === HANDLE_ROOT,
      end: kind === HANDLE_END,
      bend: kind === HANDLE_BEND,
      aim: kind === HANDLE_AIM,
      pinned: pinned !== 0,
      selected: index === selected,
    },
  }));
}

export interface HandleListener {
  moved(): void;
  released(handle: number): void;
}

/** The handle follows the pointer or, with Shift or if `turning`, turns like a dial that faces the camera. */
export function dragHandle(
  poser: Poser,
  handle: number,
  press: Press,
  turning: boolean,
  listener: HandleListener,
): Drag {
  const rotation = new THREE.Quaternion(...(handlesOf(poser)[handle]?.rotation ?? []));
  return {
    move: (event) => {
      if (turning || press.event.shiftKey) {
        const angle = (event.clientX - press.event.clientX) * RADIANS_A_PIXEL;
        poser.move(
          handle,
          null,
          new THREE.Quaternion().setFromAxisAngle(press.forward, angle).multiply(rotation).toArray(),
        );
      } else poser.move(handle, press.placeUnder(event).toArray(), null);
      listener.moved();
    },
    end: (moved) => {
      poser.endDrag();
      if (moved) listener.released(handle);
    },
  };
}
