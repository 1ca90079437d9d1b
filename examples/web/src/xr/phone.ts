/** AR-Pose: the character stands on a real surface, and the phone is the cursor that poses it. */
import * as THREE from "three";
import * as vrrig from "vrrig";
import type { Cleanup } from "../cleanup.ts";
import type { Animator } from "../posing/animator.ts";
import { dispose } from "../scene/dispose.ts";
import type { Studio } from "../studio.ts";
import { PhoneOverlay } from "./phone-overlay.ts";
import { BALL_RADIUS, type Command, ControlPanel, createReticle, HandleBalls, Pointer } from "./phone-scene.ts";
import { requestSession, toTracker } from "./session.ts";

/** The least upward part of a surface's normal: walls are no place to stand. */
const LEVEL_ENOUGH = 0.8;

/** Must come of a click. The session ends, at the latest, when `owner` runs. */
export async function startPhone(studio: Studio, animator: Animator, owner: Cleanup): Promise<void> {
  const { viewport } = studio;
  const phone = new Phone(studio, animator);
  const { overlay } = phone;
  document.body.append(overlay.element);
  try {
    const options = {
      requiredFeatures: ["hit-test"],
      optionalFeatures: ["dom-overlay"],
      domOverlay: { root: overlay.element },
    };
    const session = await requestSession("immersive-ar", options);
    const during = await viewport.present(session, "local", owner);
    const surfaces = await session.requestHitTestSource?.({ space: await session.requestReferenceSpace("viewer") });
    during.keep(phone).show();
    during.defer(viewport.onFrame(({ xr }) => xr && phone.update(xr.frame, xr.space, surfaces)));
    // A touch anywhere else on the screen, or a controller's trigger, is the grab button too.
    session.addEventListener("selectstart", ({ inputSource }) => overlay.hold(inputSource, vrrig.CURSOR_GRAB));
    session.addEventListener("selectend", ({ inputSource }) => overlay.hold(inputSource, 0));
  } catch (error) {
    phone.destroy();
    void viewport.renderer.xr.getSession()?.end();
    throw error;
  }
}

interface Spot {
  point: THREE.Vector3;
  normal: THREE.Vector3;
  /** Where the phone was. */
  viewer: THREE.Vector3;
}

class Phone {
  readonly overlay: PhoneOverlay;
  private readonly studio: Studio;
  private readonly animator: Animator;
  private readonly cursor: vrrig.Cursor;
  private readonly reticle = createReticle();
  private readonly pointer = new Pointer();
  private readonly balls = new HandleBalls();
  private readonly panel: ControlPanel;
  private spot: Spot | undefined;
  private dragged = vrrig.NONE;
  private wasDown = false;
  /** True from a press that placed the character or worked the panel until its release: it grabs nothing. */
  private spent = false;

  constructor(studio: Studio, animator: Animator) {
    this.studio = studio;
    this.animator = animator;
    this.cursor = studio.context.cursorCreate(animator.poser);
    this.panel = new ControlPanel(listCommands(studio, animator));
    this.overlay = new PhoneOverlay({
      resized: () => this.place(this.spot),
      placeAgain: () => this.place(undefined),
      leave: () => void studio.viewport.renderer.xr.getSession()?.end(),
    });
  }

  show(): void {
    const { viewport, figure } = this.studio;
    viewport.show(this.reticle, this.pointer, this.panel);
    viewport.stage.grid.visible = false;
    figure.add(this.balls);
    this.place(undefined);
  }

  update(frame: XRFrame, space: XRReferenceSpace, surfaces: XRHitTestSource | undefined): void {
    const camera = toTracker(frame.getViewerPose(space));
    if (!camera.flags) return this.overlay.say("Finding the room…", "Grab");
    this.pointer.position.fromArray(camera.position);
    this.pointer.quaternion.fromArray(camera.rotation);
    this.pointer.setDistance(this.overlay.distance);

    const buttons = this.overlay.takeButtons();
    const pressed = buttons !== 0 && !this.wasDown;
    this.wasDown = buttons !== 0;
    this.spent &&= this.wasDown;
    if (this.spot) this.pose(camera, buttons, pressed);
    else
      this.seek(surfaces ? frame.getHitTestResults(surfaces).map((hit) => toTracker(hit.getPose(space))) : [], pressed);
  }

  destroy(): void {
    const { viewport, figure } = this.studio;
    this.overlay.element.remove();
    this.cursor.destroy();
    [this.reticle, this.pointer, this.balls, this.panel].forEach(dispose);
    figure.reset();
    viewport.stage.grid.visible = true;
    viewport.stage.fit(figure.bounds);
    this.animator.show();
  }

  /** A hit's +Y is its surface's normal. */
  private seek(hits: vrrig.Tracker[], pressed: boolean): void {
    const normalOf = (hit: vrrig.Tracker) =>
      new THREE.Vector3(0, 1, 0).applyQuaternion(new THREE.Quaternion(...hit.rotation));
    const hit = hits.find((one) => one.flags && normalOf(one).y > LEVEL_ENOUGH);
    this.reticle.visible = hit !== undefined;
    this.overlay.say(hit ? "Tap to place the character" : "Point at a table or the floor", "Place");
    if (!hit) return;
    this.reticle.position.fromArray(hit.position);
    this.reticle.quaternion.fromArray(hit.rotation);
    if (!pressed) return;
    this.spent = true;
    this.place({ point: this.reticle.position.clone(), normal: normalOf(hit), viewer: this.pointer.position.clone() });
  }

  private place(spot: Spot | undefined): void {
    const { figure, viewport } = this.studio;
    this.spot = spot;
    this.reticle.visible = false;
    figure.visible = this.panel.visible = this.pointer.visible = spot !== undefined;
    if (!spot) return;

    const extent = figure.bounds.getSize(new THREE.Vector3());
    const scale = this.overlay.size / Math.max(extent.x, extent.y, extent.z);
    const placement = new Array<vrrig.Transform>(1);
    // The cursor turns +Z to the viewer, and the character may face another way.
    const viewer = spot.viewer.clone().sub(spot.point).applyAxisAngle(spot.normal, -figure.heading).add(spot.point);
    this.cursor.place(spot.point.toArray(), spot.normal.toArray(), viewer.toArray(), scale);
    this.cursor.getPlacement(placement);
    placement.forEach((transform) => figure.place(transform));
    figure.updateMatrixWorld();
    viewport.stage.fit(figure.bounds.clone().applyMatrix4(figure.matrixWorld));

    this.panel.position.copy(spot.point);
    this.panel.quaternion.copy(figure.quaternion);
    this.panel.rotateY(figure.heading);
    this.panel.scale.setScalar(this.overlay.size);
    this.panel.translateX((scale * extent.x) / 2 + 0.2 * this.overlay.size).updateMatrixWorld();
  }

  private pose(camera: vrrig.Tracker, buttons: number, pressed: boolean): void {
    const { animator, overlay } = this;
    const grabs = this.spent || animator.previewing ? 0 : buttons;
    const states = new Array<vrrig.CursorState>(1);
    this.cursor.update({ ...camera, distance: overlay.distance, radius: BALL_RADIUS, buttons: grabs }, states);
    const { phase = vrrig.CURSOR_IDLE, handle = vrrig.NONE } = states[0] ?? {};
    if (phase === vrrig.CURSOR_DRAGGING) animator.show();
    if (phase === vrrig.CURSOR_RELEASED && this.dragged !== vrrig.NONE) animator.moved(this.dragged);
    this.dragged = phase === vrrig.CURSOR_DRAGGING ? handle : vrrig.NONE;

    const nameOf = (index: number) => animator.poser.handleName(index) ?? "";
    const free = phase === vrrig.CURSOR_IDLE || animator.previewing;
    const sight = new THREE.Raycaster(
      this.pointer.position,
      this.pointer.getWorldDirection(new THREE.Vector3()).negate(),
    );
    const command = this.panel.hover(free ? sight : undefined, this.spent);
    if (command && pressed) {
      this.spent = true;
      command.run();
    }
    this.balls.visible = !animator.previewing;
    this.balls.update(animator.handles, nameOf, handle);

    const keys = animator.keyTimes.length;
    const idle = keys > 0 ? `${keys} ${keys === 1 ? "key" : "keys"} saved` : "Touch a handle with the yellow ball";
    overlay.say(free ? idle : nameOf(handle), command ? "Press" : "Grab");
  }
}

function listCommands(studio: Studio, animator: Animator): Command[] {
  const { transport } = animator;
  return [
    { label: () => "Save key", enabled: () => !transport.playing, run: () => animator.addKey() },
    {
      label: () => (transport.playing ? "Pause" : "Play"),
      enabled: () => animator.keyTimes.length > 1,
      run: () => animator.togglePlaying(),
    },
    { label: () => "Delete key", enabled: () => animator.keyTimes.length > 0, run: () => animator.removeKey() },
    { label: () => "Undo", enabled: () => animator.canUndo, run: () => void studio.step("undo") },
  ];
}
