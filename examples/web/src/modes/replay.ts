import { Clapperboard, FolderOpen, Footprints, X } from "lucide";
import * as THREE from "three";
import * as vrrig from "vrrig";
import { Cleanup } from "../cleanup.ts";
import type { Solution } from "../document/work.ts";
import { openFiles } from "../files/opening.ts";
import type { Mode } from "../mode.ts";
import { frameOf } from "../recording.ts";
import { calibrate, isRecorded, startTake, strapOn } from "../replaying/takes.ts";
import { Trackers } from "../scene/trackers.ts";
import type { Studio } from "../studio.ts";
import { button, Choice, facts, note, section, toggle } from "../ui/controls.ts";
import { chooseFiles, element } from "../ui/dom.ts";
import { Transport } from "../ui/transport.ts";

/** To find where a recording goes, one frame in so many is looked at. */
const FRAMES_SKIPPED = 30;

/** A solution, made ready to play. */
interface Playing {
  solution: Solution;
  recording: vrrig.Recording;
  clip: vrrig.Clip;
}

/** Drives the character from a file of tracker poses. */
export class ReplayMode implements Mode {
  readonly label = "Replay";
  readonly icon = Footprints;
  readonly needs = "humanoid";
  readonly panel: HTMLElement;
  readonly dock: HTMLElement;
  private readonly studio: Studio;
  private readonly transport = new Transport(() => this.show());
  private readonly trackers = new Trackers();
  private readonly summary = element("div");
  private readonly worn = new Choice(
    "Trackers",
    [
      { value: 3, label: "3 trackers" },
      { value: 6, label: "6" },
      { value: 11, label: "11" },
    ],
    (count) => void strapOn(this.studio, count).finally(() => (this.worn.value = this.studio.work.trackerCount)),
  );
  private readonly resize = toggle("Give it the player's size", false, (resizes) => {
    const { take } = this.studio.work;
    if (take)
      this.studio.edit(resizes ? "take the player's size" : "keep its own size", { take: { ...take, resizes } });
  });
  private readonly size = note();
  private readonly forget = button(
    "Forget the T-pose",
    X,
    () => calibrate(this.studio, "forget the T-pose", undefined),
    "quiet wide",
  );
  private readonly played = new Cleanup();
  private playing: Playing | undefined;

  constructor(studio: Studio) {
    this.studio = studio;
    const { button: play, scrubber, clock } = this.transport;
    const browse = async () => openFiles(studio, await chooseFiles(".csv,.bvh,.glb,.gltf"));
    const showTrackers = toggle("Show the trackers", true, (on) => {
      this.trackers.visible = on;
      studio.viewport.redraw();
    });
    this.dock = element("div", "strip", play, scrubber, clock);
    this.panel = element(
      "div",
      "",
      section(
        "Tracker file",
        button("Open a recording", FolderOpen, browse, "primary wide"),
        note("Tracker CSV, or a BVH motion. A CSV of one frame is the player's T-pose, and calibrates."),
      ),
      section(
        "Simulated trackers",
        this.worn.element,
        note("These are strapped to a motion, or to the sample."),
        button("Play the sample", Clapperboard, () => startTake(studio, "sample", "sample"), "wide"),
      ),
      section("Recording", this.summary, this.forget, showTrackers, this.resize, this.size),
    );
  }

  get heading(): number {
    return this.studio.figure.posedHeading;
  }

  enter(cleanup: Cleanup): void {
    const { viewport } = this.studio;
    cleanup.defer(viewport.show(this.trackers));
    cleanup.defer(viewport.onFrame(({ elapsed }) => this.transport.advance(elapsed)));
    cleanup.defer(() => this.played.run());
  }

  refresh(): void {
    const { take, calibration, trackerCount } = this.studio.work;
    const solution = take?.solution;
    if (solution !== this.playing?.solution) this.played.run();
    if (solution && !this.playing) this.play(solution);

    this.worn.value = trackerCount;
    this.forget.hidden = !calibration;
    this.resize.hidden = this.size.hidden = !solution;
    (this.resize.control as HTMLInputElement).checked = take?.resizes ?? false;
    const scaled = `It is shown at ${solution?.scale.toFixed(2)} times its size, to fit the player.`;
    this.size.textContent = `${scaled} ${take?.resizes ? "So is the download." : "The download keeps its own."}`;
    const tPose = calibration && (!take || isRecorded(take)) && { "T-pose": calibration.name };
    this.summary.replaceChildren(
      facts({
        Name: take?.name ?? "none yet",
        ...(solution && {
          Frames: solution.clip.frameCount.toLocaleString("en"),
          "Eye height": `${solution.eyeHeight.toFixed(2)} m`,
        }),
        ...tPose,
      }),
    );
  }

  takeKey(key: string): boolean {
    if (key === " ") this.transport.toggle();
    return key === " ";
  }

  private play(solution: Solution): void {
    const { context, figure, viewport } = this.studio;
    const { csv, clip, scale } = solution;
    const recording = this.played.keep(context.recordingDecode(csv, csv.length));
    this.playing = { solution, recording, clip: this.played.keep(context.clipCreate(clip)) };
    this.played.defer(() => {
      this.playing = undefined;
      this.trackers.setFrame([]);
      this.transport.setLength(0);
      figure.reset();
      viewport.frame(figure.bounds, figure.heading);
    });
    figure.isCentreStage = false;
    figure.scale.setScalar(scale);
    this.frame(this.playing);
    this.transport.setLength((clip.times.at(-1) ?? 0) - (clip.times[0] ?? 0));
    this.transport.set(0, true);
  }

  /** Looks at the player from where they mostly face, on a floor that is large enough for the whole recording. */
  private frame({ recording, solution }: Playing): void {
    const { viewport, figure } = this.studio;
    const [roamed, gaze] = [new THREE.Box3(), new THREE.Vector3()];
    for (let frame = 0; frame < recording.frameCount(); frame += FRAMES_SKIPPED) {
      const head = frameOf(recording, frame)[vrrig.ROLE_HEAD];
      if (!head?.flags) continue;
      roamed.expandByPoint(new THREE.Vector3(...head.position));
      gaze.add(new THREE.Vector3(0, 0, -1).applyQuaternion(new THREE.Quaternion(...head.rotation)));
    }
    const height = Math.max(1.2 * solution.eyeHeight, solution.scale * figure.bounds.max.y);
    const body = new THREE.Box3(new THREE.Vector3(-0.5, 0, -0.3), new THREE.Vector3(0.5, height, 0.3));
    viewport.frame(body, Math.atan2(gaze.x, gaze.z));
    roamed.expandByScalar(height / 2).min.y = 0;
    viewport.stage.fit(roamed);
  }

  private show(): void {
    if (!this.playing) return;
    const { viewport, figure } = this.studio;
    const { recording, clip, solution } = this.playing;
    const { times } = solution.clip;
    const time = (times[0] ?? 0) + this.transport.time;
    const pose = figure.restPose();
    clip.sample(time, pose, clip.jointCount());
    figure.setPose(pose);
    const frame = times.findLastIndex((other) => other <= time);
    this.trackers.setFrame(frameOf(recording, Math.max(0, frame)));
    viewport.follow(figure.placeOf(vrrig.BONE_HIPS).multiplyScalar(solution.scale).setY(viewport.focus.y));
    viewport.redraw();
  }
}
