/** Steps to take when something ends, the last first. */
export class Cleanup {
  private readonly steps: (() => void)[] = [];

  defer(step: () => void): void {
    this.steps.push(step);
  }

  /** Has a handle or a part of the scene destroyed. */
  keep<Item extends { destroy(): void }>(item: Item): Item {
    this.defer(() => item.destroy());
    return item;
  }

  run(): void {
    for (const step of this.steps.splice(0).reverse()) step();
  }
}
