/** libvrrig for browsers and Node.js. Every C call is a method of its first handle: see docs/web.md. */
import { Arena, layoutOf } from "./arena.ts";
import { Opaque } from "./opaque.ts";
import { Module, type Word } from "./module.ts";
import type { Signature } from "./shape.ts";
import { SIGNATURES } from "./shapes.g.ts";
import { type Library, OK } from "./types.g.ts";

export type { Opaque } from "./opaque.ts";
export type { In, Out, Progress } from "./shape.ts";
export * from "./types.g.ts";

/** A call failed, and changed nothing. */
export class VrrigError extends Error {
  override name = "VrrigError";
  /** One of the ERROR_ constants. */
  readonly code: number;

  constructor(code: number, message: string) {
    super(message);
    this.code = code;
  }
}

/** Starts an instance of vrrig.wasm, with a memory of its own. It has one thread and no files. */
export async function instantiate(code: WebAssembly.Module): Promise<Library> {
  const module = await Module.instantiate(code);
  const library = {};
  module.prototypes.set("library", library);
  for (const [name, signature] of Object.entries(SIGNATURES)) {
    const prototype = module.prototypes.get(signature.owner) ?? (Object.create(Opaque.prototype) as object);
    module.prototypes.set(signature.owner, prototype);
    Object.defineProperty(prototype, signature.method, {
      value(this: Opaque, ...given: unknown[]) {
        const arena = new Arena(module);
        const outer = module.listening;
        module.listening = {};
        try {
          return invoke(module, arena, `vrrig_${name}`, signature, this, given);
        } finally {
          module.listening = outer;
          arena.free();
        }
      },
    });
  }
  return library as Library;
}

function invoke(module: Module, arena: Arena, name: string, signature: Signature, self: Opaque, given: unknown[]) {
  const words: Word[] = [];
  const outputs: (() => unknown)[] = [];
  let error = 0;

  const run = (): number => {
    const result = module.call(name, ...words);
    if (!error || result === OK) return result;
    if (module.listening.thrown) throw module.listening.thrown.error;
    throw new VrrigError(result, module.readString(error + Int32Array.BYTES_PER_ELEMENT));
  };
  // The first run only measures.
  const encode = (first: number, size: number): Uint8Array => {
    const length = arena.read("uint64_t", size) as number;
    const buffer = arena.allocate(length);
    words.splice(first, 2, buffer, BigInt(length));
    run();
    return module.bytes(buffer, length).slice();
  };

  for (const step of signature.steps) {
    if (step === "this") words.push(self.address);
    else if (step === "null") words.push(0);
    else if (step === "error") words.push((error = arena.allocate(layoutOf("error").size)));
    else if (step === "bytes") {
      const [first, size] = [words.length, arena.allocate(BigUint64Array.BYTES_PER_ELEMENT)];
      words.push(0, 0n, size);
      outputs.push(() => encode(first, size));
    } else if ("given" in step) words.push(arena.pass(step.given, given.shift()));
    else if ("made" in step) {
      const address = arena.allocate(Uint32Array.BYTES_PER_ELEMENT);
      words.push(address);
      outputs.push(() => module.wrap(step.made, arena.read("uint32_t", address) as number));
    } else {
      const { size } = layoutOf(step.sized);
      const address = arena.allocate(size);
      words.push(address, size);
      outputs.push(() => arena.read({ struct: step.sized }, address));
    }
  }

  const value = run();
  arena.copyBack();
  const { result } = signature;
  if (!result) return outputs.length > 1 ? outputs.map((take) => take()) : outputs[0]?.();
  if (result === "string") return value ? module.readString(value) : null;
  if (typeof result === "string") return result === "uint32_t" ? value >>> 0 : value;
  return "handle" in result ? module.wrap(result.handle, value, result.lent ? self : undefined) : value;
}
