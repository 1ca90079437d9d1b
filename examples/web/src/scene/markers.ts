import * as THREE from "three";
import { type Drag, element, onDrag, type Pointer } from "../ui/dom.ts";
import { Ink } from "../ui/ink.ts";
import { onNudge } from "../ui/nudge.ts";
import type { Viewport } from "./viewport.ts";

export interface Marker {
  label: string;
  /** CSS classes, and whether it has each. */
  styles: Record<string, boolean | undefined>;
  /** In world space. */
  position: THREE.Vector3;
  /** A point to tie it to with a line. */
  anchor?: THREE.Vector3 | undefined;
}

export interface Press {
  event: Pointer;
  /** The way that the camera looks. */
  forward: THREE.Vector3;
  /** The marker's new place under a pointer, as deep in the view as it was. */
  placeUnder(pointer: Pointer): THREE.Vector3;
}

export interface MarkerListener {
  press(index: number, press: Press): Drag | undefined;
  /** A click, or Enter. */
  choose?(index: number): void;
}

/** The label of a marker that had the focus when an edit made it anew. Its successor takes the focus back. */
let orphanedFocus: string | null = null;

/** Buttons that sit on points of the scene, to be dragged across the view or moved by the arrow keys. */
export class Markers {
  private readonly element = element("div", "markers");
  private readonly ties = new Ink("ties");
  private readonly buttons: HTMLButtonElement[] = [];
  private readonly viewport: Viewport;
  private readonly listener: MarkerListener;
  private readonly stopFollowing: () => void;
  private readonly ended = new AbortController();
  private items: Marker[] = [];

  constructor(viewport: Viewport, listener: MarkerListener) {
    this.viewport = viewport;
    this.listener = listener;
    this.element.append(this.ties.element);
    viewport.element.append(this.element);
    this.stopFollowing = viewport.onFrame(() => this.follow());
  }

  set visible(visible: boolean) {
    this.element.hidden = !visible;
  }

  set(items: Marker[]): void {
    this.items = items;
    for (const button of this.buttons.splice(items.length)) button.remove();
    items.forEach(({ label, styles }, index) => {
      const button = (this.buttons[index] ??= this.createButton(index));
      button.ariaLabel = label;
      button.className = ["marker", ...Object.keys(styles).filter((name) => styles[name])].join(" ");
    });
    this.follow();
    this.buttons.find(({ ariaLabel }) => ariaLabel === orphanedFocus)?.focus({ preventScroll: true });
    this.viewport.redraw();
  }

  destroy(): void {
    if (this.element.contains(document.activeElement)) {
      orphanedFocus = document.activeElement?.ariaLabel ?? null;
      queueMicrotask(() => (orphanedFocus = null));
    }
    this.ended.abort();
    this.stopFollowing();
    this.element.remove();
  }

  private createButton(index: number): HTMLButtonElement {
    const button = element("button");
    button.addEventListener("click", () => this.listener.choose?.(index));
    const press = (event: Pointer) => {
      const { viewport } = this;
      const start = this.items[index]?.position.clone() ?? new THREE.Vector3();
      const grip = start.clone().sub(viewport.unproject(event, start));
      const forward = viewport.camera.getWorldDirection(new THREE.Vector3());
      return this.listener.press(index, {
        event,
        forward,
        placeUnder: (to) => viewport.unproject(to, start).add(grip),
      });
    };
    onDrag(button, press);
    onNudge(button, press, this.ended.signal);
    this.element.append(button);
    return button;
  }

  private follow(): void {
    if (this.viewport.renderer.xr.isPresenting) return;
    const tied = this.items.flatMap(({ position, anchor }) => (anchor ? [[position, anchor]] : []));
    this.ties.draw(...tied.map((ends) => ends.map((end) => this.viewport.project(end))));
    this.items.forEach(({ position }, index) => {
      const { x, y, z } = this.viewport.project(position);
      const style = this.buttons[index]?.style;
      style?.setProperty("translate", `${x.toFixed(1)}px ${y.toFixed(1)}px`);
      style?.setProperty("visibility", Math.abs(z) < 1 ? "visible" : "hidden");
      // The nearest is on top.
      style?.setProperty("z-index", String(Math.round((1 - z) * 1e6)));
    });
  }
}
