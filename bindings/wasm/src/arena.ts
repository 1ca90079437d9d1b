import { Opaque } from "./opaque.ts";
import type { Module, Word } from "./module.ts";
import type { Layout, Progress, Scalar, Shape } from "./shape.ts";
import { LAYOUTS } from "./shapes.g.ts";

const POINTER_SIZE = 4;

const ARRAYS = {
  uint8_t: Uint8Array,
  uint16_t: Uint16Array,
  uint32_t: Uint32Array,
  int32_t: Int32Array,
  uint64_t: BigUint64Array,
  float: Float32Array,
  double: Float64Array,
};

function isScalar(shape: Shape): shape is Scalar {
  return typeof shape === "string" && shape in ARRAYS;
}

export function layoutOf(struct: string): Layout {
  const layout = LAYOUTS[struct];
  if (!layout) throw new TypeError(`there is no struct ${struct}`);
  return layout;
}

function sizeOf(shape: Shape): number {
  if (isScalar(shape)) return ARRAYS[shape].BYTES_PER_ELEMENT;
  if (typeof shape === "string") return POINTER_SIZE;
  if ("array" in shape) return sizeOf(shape.array) * shape.length;
  return "struct" in shape ? layoutOf(shape.struct).size : POINTER_SIZE;
}

/** True if a value is already laid out as C wants an array of that shape. */
function isRaw(shape: Shape, value: unknown): value is ArrayBufferView {
  if (!ArrayBuffer.isView(value)) return false;
  return !isScalar(shape) || shape === "uint8_t" || value instanceof ARRAYS[shape];
}

/** The memory of one call: copies its arguments into the module, and its results back out. */
export class Arena {
  private readonly module: Module;
  private readonly blocks: number[] = [];
  private readonly returns: (() => void)[] = [];

  constructor(module: Module) {
    this.module = module;
  }

  /** Zeroed, and freed with the arena. */
  allocate(size: number): number {
    const address = size < 2 ** 31 ? this.module.call("malloc", size || 1) : 0;
    if (!address) throw new RangeError(`out of memory for ${size} bytes`);
    this.blocks.push(address);
    this.module.bytes(address, size).fill(0);
    return address;
  }

  free(): void {
    for (const address of this.blocks) this.module.call("free", address);
  }

  /** Fills the caller's output arrays. */
  copyBack(): void {
    for (const copy of this.returns) copy();
  }

  /** A scalar, or the address of anything else. */
  pass(shape: Shape, value: unknown): Word {
    if (shape === "uint64_t") return BigInt(value as number);
    if (isScalar(shape)) return value as number;
    if (value === null || value === undefined) return 0;
    if (shape === "string") return this.passArray("uint8_t", new TextEncoder().encode(`${value as string}\0`), false);
    if (shape === "progress") {
      this.module.listening.progress = value as Progress;
      return this.module.call("progress_callback");
    }
    if ("pointer" in shape) return this.passArray(shape.pointer, value, shape.filled);
    if ("handle" in shape && value instanceof Opaque && value.kind === shape.handle) return value.address;
    throw new TypeError(`expected a ${"handle" in shape ? shape.handle : "pointer"}`);
  }

  read(shape: Shape, address: number): unknown {
    if (isScalar(shape)) return Number(new ARRAYS[shape](this.module.view.buffer, address, 1)[0]);
    if (typeof shape === "object" && "array" in shape) {
      return Array.from(shape, (_, i) => this.read(shape.array, address + i * sizeOf(shape.array)));
    }
    if (typeof shape === "object" && "struct" in shape) {
      const { fields } = layoutOf(shape.struct);
      return Object.fromEntries(fields.map(([name, offset, field]) => [name, this.read(field, address + offset)]));
    }
    const target = this.module.view.getUint32(address, true);
    return shape === "string" && target ? this.module.readString(target) : null;
  }

  private passArray(element: Shape, value: unknown, filled: boolean): number {
    if (isRaw(element, value)) {
      const bytes = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
      const address = this.allocate(bytes.length);
      this.module.bytes(address).set(bytes);
      if (filled) this.returns.push(() => bytes.set(this.module.bytes(address, bytes.length)));
      return address;
    }
    const items = (isScalar(element) || Array.isArray(value) ? value : [value]) as unknown[];
    const size = sizeOf(element);
    const address = this.allocate(items.length * size);
    for (let i = 0; i < items.length; i++) this.write(element, address + i * size, items[i]);
    if (filled && (isScalar(element) || (typeof element === "object" && "struct" in element))) {
      this.returns.push(() => {
        for (let i = 0; i < items.length; i++) items[i] = this.read(element, address + i * size);
      });
    }
    return address;
  }

  /** What is undefined is left as it is: zero, or an option's default. */
  private write(shape: Shape, address: number, value: unknown): void {
    if (value === undefined) return;
    if (typeof shape === "object" && "array" in shape) {
      const size = sizeOf(shape.array);
      for (let i = 0; i < shape.length; i++) this.write(shape.array, address + i * size, (value as unknown[])[i]);
    } else if (typeof shape === "object" && "struct" in shape) {
      const { size, fields } = layoutOf(shape.struct);
      if (shape.struct.endsWith("_desc")) this.module.call(`vrrig_${shape.struct}_init`, address, size);
      const given = value as Record<string, unknown>;
      for (const [name, offset, field] of fields) this.write(field, address + offset, given[name]);
    } else {
      const word = this.pass(shape, value);
      new ARRAYS[isScalar(shape) ? shape : "uint32_t"](this.module.view.buffer, address, 1)[0] = word;
    }
  }
}
