import { Opaque } from "./opaque.ts";
import type { Progress } from "./shape.ts";

export type Word = number | bigint;

interface Listening {
  progress?: Progress | undefined;
  /** What it threw. That must not unwind the library's stack, so it cancels the call and is thrown again after. */
  thrown?: { error: unknown };
}

const WASI_NOT_SUPPORTED = 52;

/** One instance of the WebAssembly module: its functions, its memory and its handles. */
export class Module {
  /** Of the call that is running. */
  listening: Listening = {};
  /** The methods of each kind of handle. */
  readonly prototypes = new Map<string, object>();
  private exports: WebAssembly.Exports = {};
  private cachedView = new DataView(new ArrayBuffer(0));

  static async instantiate(code: WebAssembly.Module): Promise<Module> {
    const module = new Module();
    const imports: WebAssembly.Imports = {};
    // The C library's files, clocks and environment: there are none.
    for (const wanted of WebAssembly.Module.imports(code)) {
      const answer = wanted.name.startsWith("__syscall") ? -WASI_NOT_SUPPORTED : WASI_NOT_SUPPORTED;
      (imports[wanted.module] ??= {})[wanted.name] = () => answer;
    }
    imports.host = {
      progress: (_user: number, stage: number, fraction: number) => Number(module.report(stage, fraction)),
    };
    module.exports = (await WebAssembly.instantiate(code, imports)).exports;
    module.call("_initialize");
    return module;
  }

  has(name: string): boolean {
    return name in this.exports;
  }

  call(name: string, ...words: Word[]): number {
    return Number((this.exports[name] as (...words: Word[]) => Word | undefined)(...words) ?? 0);
  }

  /** All the memory. Any call may grow it, which empties an older view. */
  get view(): DataView<ArrayBuffer> {
    const { buffer } = this.exports.memory as WebAssembly.Memory;
    if (this.cachedView.buffer !== buffer) this.cachedView = new DataView(buffer);
    return this.cachedView;
  }

  bytes(address: number, size?: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.view.buffer, address, size);
  }

  readString(address: number): string {
    const rest = this.bytes(address);
    return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
  }

  /** Takes a handle over or, given its lender, borrows it. One that can be retained outlasts its lender. */
  wrap(kind: string, address: number, lender?: Opaque): Opaque | null {
    if (!address) return null;
    const retained = lender && this.has(`vrrig_${kind}_retain`) && this.call(`vrrig_${kind}_retain`, address);
    const handle = new Opaque(kind, address, lender && !retained ? lender : this.destroyer(kind, address));
    return Object.setPrototypeOf(handle, this.prototypes.get(kind) ?? Opaque.prototype) as Opaque;
  }

  /** True to cancel. */
  private report(stage: number, fraction: number): boolean {
    try {
      return this.listening.progress?.(this.readString(stage), fraction) === true;
    } catch (error) {
      this.listening.thrown = { error };
      return true;
    }
  }

  // A closure made in wrap() would keep the handle from the garbage collector.
  private destroyer(kind: string, address: number): () => void {
    return () => this.call(`vrrig_${kind}_destroy`, address);
  }
}
