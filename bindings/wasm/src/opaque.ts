// Where the browser lacks the symbol, this is the one that compilers turn `using` into.
(Symbol as { dispose?: symbol }).dispose ??= Symbol.for("Symbol.dispose");

const forgotten = new FinalizationRegistry<() => void>((destroy) => destroy());

/** An object in the library's memory. Free it with `using` or destroy(), or leave it to the garbage collector. */
export class Opaque {
  readonly kind: string;
  #address: number;
  /** What destroys it, or the handle that lent it. */
  readonly #owner: (() => void) | Opaque;

  constructor(kind: string, address: number, owner: (() => void) | Opaque) {
    this.kind = kind;
    this.#address = address;
    this.#owner = owner;
    if (typeof owner === "function") forgotten.register(this, owner, this);
  }

  get address(): number {
    if (!this.#address) throw new TypeError(`the ${this.kind} has been destroyed`);
    return this.#owner instanceof Opaque ? this.#owner.address && this.#address : this.#address;
  }

  destroy(): void {
    if (this.#address && typeof this.#owner === "function") this.#owner();
    this.#address = 0;
    forgotten.unregister(this);
  }

  [Symbol.dispose](): void {
    this.destroy();
  }
}
