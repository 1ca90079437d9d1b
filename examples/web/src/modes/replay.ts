import { Clapperboard, FolderOpen, Footprints } from "lucide";
import * as THREE from "three";
import * as vrrig from "vrrig";
import { animate, type Character, MANNEQUIN } from "../character.ts";
import type { Cleanup, Mode } from "../mode.ts";
import { Trackers } from "../scene/trackers.ts";
import type { Studio } from "../studio.ts";
import { button, Choice, facts, note, section, toggle } from "../ui/controls.ts";
import { chooseFile, element } from "../ui/dom.ts";
import { Transport } from "../ui/transport.ts";

/** A recording, and the character's motion that was solved from it. */
interface Take {
  name: string;
  character: Character;
  csv: Uint8Array;
  recording: vrrig.Recording;
  clip: vrrig.Clip;
  times: Float64Array;
  scale: number;
  eyeHeight: number;
}

/** Drives the character from a file of tracker poses. */
export class ReplayMode implements Mode {
  readonly label = "Replay";
  readonly icon = Footprints;
  readonly needs = "humanoid";
  readonly accepts = /\.(csv|bvh)$/i;
  readonly panel: HTMLElement;
  readonly dock: HTMLElement;
  private readonly studio: Studio;
  private readonly transport = new Transport(() => this.show());
  private readonly trackers = new Trackers();
  private readonly summary = element("div");
  private readonly worn = new Choice("Trackers", [
    { value: 3, label: "3 trackers" },
    { value: 6, label: "6" },
    { value: 11, label: "11" },
  ]);
  private take: Take | undefined;
  /** A calibration that came before its recording. */
  private tPose: vrrig.Tracker[] | undefined;

  constructor(studio: Studio) {
    this.studio = studio;
    const { button: play, scrubber, clock } = this.transport;
    const browse = async () => this.open(await chooseFile(".csv,.bvh"));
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
        note(
          "Tracker CSV; one with a single frame is the player's T-pose, and calibrates. A BVH motion wears the trackers below.",
        ),
      ),
      section(
        "No file at hand?",
        this.worn.element,
        button("Play the sample", Clapperboard, () => this.playSample(), "wide"),
      ),
      section("Recording", this.summary, showTrackers),
    );
  }

  enter(cleanup: Cleanup): void {
    const { viewport, figure, character } = this.studio;
    if (this.take?.character !== character) this.setTake(undefined);
    cleanup.defer(viewport.show(this.trackers));
    cleanup.defer(viewport.onFrame(({ elapsed }) => this.transport.advance(elapsed)));
    cleanup.defer(() => this.take && viewport.frame(figure.bounds));
    this.start();
  }

  async open(file: File): Promise<void> {
    const { context, notices } = this.studio;
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (/\.bvh$/i.test(file.name)) {
      const motion = context.bvhDecode(bytes, bytes.length);
      using skeleton = motion[0];
      using clip = motion[1];
      await this.solveSimulated(file.name, context.clipSimulate(skeleton, clip, { roles: 2 ** this.worn.value - 1 }));
      return;
    }
    using recording = context.recordingDecode(bytes, bytes.length);
    if (recording.frameCount() > 1) await this.solve(file.name, bytes, this.tPose);
    else if (this.take) await this.solve(this.take.name, this.take.csv, frameOf(recording, 0));
    else {
      this.tPose = frameOf(recording, 0);
      notices.done("That T-pose will calibrate the next recording.");
    }
  }

  takeKey(event: KeyboardEvent): boolean {
    if (event.key === " ") this.transport.toggle();
    return event.key === " ";
  }

  encode(): Character | undefined {
    const { take } = this;
    return take && animate(this.studio.context, take.character, new Map([["tracked", take.clip]]), take.scale);
  }

  private async playSample(): Promise<void> {
    const [truth, ...trackers] = this.studio.context.mannequinPerform(MANNEQUIN, { roles: 2 ** this.worn.value - 1 });
    truth.destroy();
    await this.solveSimulated("sample", trackers);
  }

  private async solveSimulated(name: string, made: [vrrig.Recording, vrrig.Recording]): Promise<void> {
    using recording = made[0];
    using calibration = made[1];
    await this.solve(name, this.studio.context.recordingEncode(recording), frameOf(calibration, 0));
  }

  private async solve(name: string, csv: Uint8Array, tPose: vrrig.Tracker[] | undefined): Promise<void> {
    const { context, character, runner, notices } = this.studio;
    this.tPose = undefined;
    const { clip, ...fit } = await runner.run("Solving the body", "track", character.glb, csv, tPose);
    const recording = context.recordingDecode(csv, csv.length);
    this.setTake({ name, character, csv, recording, clip: context.clipCreate(clip), times: clip.times, ...fit });
    notices.clear();
    this.start();
  }

  private setTake(take: Take | undefined): void {
    this.take?.recording.destroy();
    this.take?.clip.destroy();
    this.take = take;
    this.trackers.setFrame([]);
    this.transport.setLength(take ? (take.times.at(-1) ?? 0) - (take.times[0] ?? 0) : 0);
    this.summary.replaceChildren(
      take
        ? facts({
            Name: take.name,
            Frames: take.times.length.toLocaleString("en"),
            "Eye height": `${take.eyeHeight.toFixed(2)} m`,
          })
        : note("None yet."),
    );
  }

  /** Looks at the player, on a floor that is large enough for the whole recording. */
  private start(): void {
    const { take } = this;
    if (!take) return;
    const { viewport, figure } = this.studio;
    const roamed = new THREE.Box3();
    for (let frame = 0; frame < take.times.length; frame += 30) {
      const head = frameOf(take.recording, frame)[vrrig.ROLE_HEAD];
      if (head?.flags) roamed.expandByPoint(new THREE.Vector3(...head.position));
    }
    const height = Math.max(1.2 * take.eyeHeight, take.scale * figure.bounds.max.y);
    viewport.frame(new THREE.Box3(new THREE.Vector3(-0.5, 0, -0.3), new THREE.Vector3(0.5, height, 0.3)));
    roamed.expandByScalar(height / 2).min.y = 0;
    viewport.stage.fit(roamed);
    figure.scale.setScalar(take.scale);
    this.transport.set(0, true);
  }

  private show(): void {
    const { take } = this;
    if (!take) return;
    const { viewport, figure } = this.studio;
    const { skeleton, bones } = figure.rigged;
    const time = (take.times[0] ?? 0) + this.transport.time;
    const pose = figure.restPose();
    take.clip.sample(time, pose, skeleton.jointCount());
    figure.setPose(pose);
    this.trackers.setFrame(
      frameOf(
        take.recording,
        Math.max(
          0,
          take.times.findLastIndex((other) => other <= time),
        ),
      ),
    );

    const hips = bones.joints[skeleton.findBone(vrrig.BONE_HIPS)];
    if (hips) viewport.follow(hips.clone().multiplyScalar(take.scale).setY(viewport.focus.y));
    viewport.redraw();
  }
}

function frameOf(recording: vrrig.Recording, frame: number): vrrig.Tracker[] {
  const trackers = new Array<vrrig.Tracker>(vrrig.ROLE_COUNT);
  recording.getFrame(frame, trackers, trackers.length);
  return trackers;
}
