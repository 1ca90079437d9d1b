import { X } from "lucide";
import { ERROR_CANCELLED, VrrigError } from "vrrig";
import { button } from "../ui/controls.ts";
import { element } from "../ui/dom.ts";
import type { JobInput, JobName, JobOutput, Reply, Request } from "./jobs.ts";

/** Runs one job at a time in a worker, behind a dialog with a progress bar that keeps the character from changing. */
export class Runner {
  private readonly title = element("h2");
  private readonly stage = element("p", "note");
  private readonly bar = element("progress");
  readonly element = element(
    "dialog",
    "busy",
    this.title,
    this.stage,
    this.bar,
    button("Cancel", X, () => this.cancel()),
  );
  private readonly code: WebAssembly.Module;
  private worker: Worker | undefined;
  private reject: ((error: Error) => void) | undefined;

  constructor(code: WebAssembly.Module) {
    this.code = code;
    this.element.addEventListener("cancel", () => this.cancel());
  }

  get busy(): boolean {
    return this.reject !== undefined;
  }

  async run<Name extends JobName>(title: string, name: Name, ...input: JobInput<Name>): Promise<JobOutput<Name>> {
    if (this.busy) throw new VrrigError(ERROR_CANCELLED, "another job is running");
    this.title.textContent = this.bar.ariaLabel = title;
    this.report("starting", 0);
    this.element.showModal();
    try {
      return (await this.send({ code: this.code, name, input })) as JobOutput<Name>;
    } finally {
      this.reject = undefined;
      this.element.close();
    }
  }

  private send(request: Request): Promise<unknown> {
    const worker = (this.worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
    return new Promise((resolve, reject) => {
      this.reject = reject;
      worker.onerror = () => this.stop(new Error("the page's worker stopped"));
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("stage" in data) this.report(data.stage, data.fraction);
        else if ("output" in data) resolve(data.output);
        else reject(data.code === null ? new Error(data.message) : new VrrigError(data.code, data.message));
      };
      worker.postMessage(request);
    });
  }

  private report(stage: string, fraction: number): void {
    this.stage.textContent = stage;
    this.bar.value = fraction;
  }

  // A busy worker reads no messages, so it cannot be asked to stop.
  private cancel(): void {
    this.stop(new VrrigError(ERROR_CANCELLED, "cancelled"));
  }

  private stop(cause: Error): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.reject?.(cause);
  }
}
