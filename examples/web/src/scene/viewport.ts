import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Transform } from "vrrig";
import { Cleanup } from "../cleanup.ts";
import { element } from "../ui/dom.ts";
import type { Figure } from "./figure.ts";
import { createSky, Stage } from "./stage.ts";

export interface Frame {
  /** Seconds since the last frame; 0 for the first after a rest. */
  elapsed: number;
  /** Only within a WebXR session. */
  xr: { frame: XRFrame; space: XRReferenceSpace } | undefined;
}

/** Runs before each frame is drawn. Returns true to ask for another. */
export type FrameListener = (frame: Frame) => unknown;

export interface ScreenPoint {
  clientX: number;
  clientY: number;
}

export const FRONT_VIEW = new THREE.Vector3(0, 0, 1);
export const THREE_QUARTER_VIEW = new THREE.Vector3(0.42, 0.2, 1);
const FRAMING_MARGIN = 1.22;

/** The scene, its camera and its renderer. Outside WebXR it draws only when asked. */
export class Viewport {
  readonly element = element("div", "viewport");
  readonly renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true });
  readonly scene = new THREE.Scene();
  readonly camera = new THREE.PerspectiveCamera(30);
  readonly stage = new Stage();
  /** What the camera hangs from: within a WebXR session, the tracking space. */
  private readonly origin = new THREE.Group().add(this.camera);
  private readonly orbit = new OrbitControls(this.camera, this.element);
  private readonly listeners = new Set<FrameListener>();
  private readonly figures = new Set<Figure>();
  private requested = false;
  private lastTime: number | undefined;

  constructor() {
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.shadowMap.enabled = true;
    this.renderer.toneMapping = THREE.NeutralToneMapping;
    this.renderer.xr.enabled = true;
    this.element.append(this.renderer.domElement);
    this.scene.add(this.origin, this.stage, createSky());
    this.orbit.zoomToCursor = true;
    this.orbit.mouseButtons = { LEFT: THREE.MOUSE.ROTATE, MIDDLE: THREE.MOUSE.PAN, RIGHT: THREE.MOUSE.ROTATE };
    this.orbit.addEventListener("change", () => this.redraw());
    new ResizeObserver(() => this.resize()).observe(this.element);
  }

  /** Asks for a frame. Call it after any change to the scene. */
  redraw(): void {
    if (this.requested || this.renderer.xr.isPresenting) return;
    this.requested = true;
    requestAnimationFrame((time) => {
      this.requested = false;
      if (!this.renderer.xr.isPresenting) this.draw(time);
    });
  }

  /** Adds a listener and asks for a frame. Returns the call that removes it. */
  onFrame(listener: FrameListener): () => void {
    this.listeners.add(listener);
    this.redraw();
    return () => this.listeners.delete(listener);
  }

  /** Shows objects until the call that it returns. */
  show(...objects: THREE.Object3D[]): () => void {
    this.scene.add(...objects);
    this.redraw();
    return () => {
      this.scene.remove(...objects);
      this.redraw();
    };
  }

  /** Like show(), and swings the figure's springs last in each frame. */
  showFigure(figure: Figure): () => void {
    const hide = this.show(figure);
    this.figures.add(figure);
    return () => {
      this.figures.delete(figure);
      hide();
    };
  }

  /**
   * Draws into a WebXR session until it ends, or until `owner` runs. The camera then goes back to where it was.
   * Gives the steps that are taken at that time, to add to.
   */
  async present(session: XRSession, space: XRReferenceSpaceType, owner: Cleanup): Promise<Cleanup> {
    const before = this.camera.clone();
    const during = new Cleanup();
    let ended = false;
    this.renderer.xr.setReferenceSpaceType(space);
    await this.renderer.xr.setSession(session);
    this.orbit.enabled = false;
    this.element.classList.add("presenting");
    this.camera.near = 0.02;
    this.camera.far = 100;
    this.renderer.xr.setAnimationLoop((time, frame) => this.draw(time, frame));
    during.defer(() => {
      this.renderer.xr.setAnimationLoop(null);
      this.origin.copy(new THREE.Group(), false);
      this.camera.copy(before);
      this.orbit.enabled = true;
      this.element.classList.remove("presenting");
    });
    session.addEventListener("end", () => {
      ended = true;
      during.run();
      this.resize();
    });
    owner.defer(() => {
      during.run();
      if (!ended) void session.end();
    });
    return during;
  }

  /** Sizes the stage for a box, and looks at all of it. A heading is radians about +Y, from +Z to the box's front. */
  frame(box: THREE.Box3, heading = 0, from = THREE_QUARTER_VIEW): void {
    const size = box.getSize(new THREE.Vector3());
    const extent = size.length() || 1;
    const { clientWidth, clientHeight } = this.element;
    const breadth = (Math.max(size.x, size.z) * clientHeight) / clientWidth || 0;
    const halfView = Math.tan(THREE.MathUtils.degToRad(this.camera.fov / 2));
    const distance = (FRAMING_MARGIN * Math.max(size.y, breadth, extent / 4)) / (2 * halfView) + size.z / 2;
    this.stage.fit(box);
    this.stage.rotation.y = heading;
    this.camera.near = extent / 100;
    this.camera.far = extent * 100;
    this.camera.updateProjectionMatrix();
    this.orbit.minDistance = extent / 20;
    this.orbit.maxDistance = extent * 20;
    box.getCenter(this.orbit.target);
    this.look(from, heading, distance);
  }

  /** Looks at the same spot from another direction. */
  look(from: THREE.Vector3, heading: number, distance = this.orbit.getDistance()): void {
    const turned = from.clone().applyAxisAngle(THREE.Object3D.DEFAULT_UP, heading);
    this.camera.position.copy(turned).setLength(distance).add(this.orbit.target);
    this.orbit.update();
    this.redraw();
  }

  /** Carries the camera along to another point, and so many radians about it. */
  follow(point: THREE.Vector3, turn = 0): void {
    this.camera.position.sub(this.orbit.target).applyAxisAngle(THREE.Object3D.DEFAULT_UP, turn).add(point);
    this.camera.lookAt(this.orbit.target.copy(point));
  }

  /** Puts a WebXR session's tracking space somewhere in the world. */
  placeOrigin({ position, rotation, scale }: Transform): void {
    this.origin.position.fromArray(position);
    this.origin.quaternion.fromArray(rotation);
    this.origin.scale.fromArray(scale);
  }

  /** The point that the camera turns about. */
  get focus(): THREE.Vector3 {
    return this.orbit.target.clone();
  }

  /** Where a point shows, in CSS pixels from the viewport's corner. z is outside -1 to 1 if it is out of sight. */
  project(point: THREE.Vector3): THREE.Vector3 {
    this.camera.updateMatrixWorld();
    const { x, y, z } = point.clone().project(this.camera);
    const size = this.renderer.getSize(new THREE.Vector2());
    return new THREE.Vector3(((x + 1) * size.x) / 2, ((1 - y) * size.y) / 2, z);
  }

  /** The ray from the camera through a pointer. */
  pick(pointer: ScreenPoint): THREE.Raycaster {
    const box = this.element.getBoundingClientRect();
    const x = ((pointer.clientX - box.left) / box.width) * 2 - 1;
    const y = 1 - ((pointer.clientY - box.top) / box.height) * 2;
    const caster = new THREE.Raycaster();
    this.camera.updateMatrixWorld();
    caster.setFromCamera(new THREE.Vector2(x, y), this.camera);
    return caster;
  }

  /** The point under a pointer that is as deep in the view as `anchor`. */
  unproject(pointer: ScreenPoint, anchor: THREE.Vector3): THREE.Vector3 {
    const { ray } = this.pick(pointer);
    const forward = this.camera.getWorldDirection(new THREE.Vector3());
    const depth = anchor.clone().sub(ray.origin).dot(forward);
    return ray.at(depth / ray.direction.dot(forward), new THREE.Vector3());
  }

  private resize(): void {
    const { clientWidth, clientHeight } = this.element;
    if (this.renderer.xr.isPresenting || !clientWidth || !clientHeight) return;
    this.renderer.setSize(clientWidth, clientHeight, false);
    this.camera.aspect = clientWidth / clientHeight;
    this.camera.updateProjectionMatrix();
    this.redraw();
  }

  private draw(time: number, xrFrame?: XRFrame): void {
    const space = this.renderer.xr.getReferenceSpace();
    const xr = xrFrame && space ? { frame: xrFrame, space } : undefined;
    const frame = { elapsed: (time - (this.lastTime ?? time)) / 1000, xr };
    let again = false;
    for (const listener of this.listeners) again = listener(frame) === true || again;
    for (const figure of this.figures) again = figure.swing(frame.elapsed) || again;
    this.renderer.render(this.scene, this.camera);
    this.lastTime = again || xr ? time : undefined;
    if (again) this.redraw();
  }
}
