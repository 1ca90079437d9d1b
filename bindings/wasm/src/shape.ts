/** The terms in which the generated files describe the C declarations. */

/** Hears from a long call. Return true to cancel it. */
export type Progress = (stage: string, fraction: number) => unknown;

/** Structs that a call reads: one, several, or their bytes, such as a Float32Array of transforms. */
export type In<Struct> = Struct | readonly Struct[] | ArrayBufferView;

/** Room for the structs that a call writes: an array of that length, or their bytes. */
export type Out<Struct> = Struct[] | ArrayBufferView;

export type Scalar = "uint8_t" | "uint16_t" | "uint32_t" | "int32_t" | "uint64_t" | "float" | "double";

/** A C type. */
export type Shape =
  | Scalar
  | "string"
  | "progress"
  | { handle: string; lent: boolean }
  | { struct: string }
  | { array: Shape; length: number }
  | { pointer: Shape; filled: boolean };

export interface Layout {
  size: number;
  fields: [name: string, offset: number, shape: Shape][];
}

/** Where the next arguments of a C function come from. */
export type Step =
  | "this"
  | "null"
  | "error"
  /** A buffer, its capacity, and where the size goes. */
  | "bytes"
  /** The method's next argument. */
  | { given: Shape }
  /** Where a new handle goes. */
  | { made: string }
  /** Where a struct goes, and its size. */
  | { sized: string };

export interface Signature {
  /** The kind of handle that has the method, or "library". */
  owner: string;
  method: string;
  steps: Step[];
  /** Absent if the function returns nothing or a result code. */
  result?: Shape;
}
