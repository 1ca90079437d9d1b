/** How bad a network is. */
export interface Weather {
  /** Seconds that every packet takes, and up to how many more. */
  lag: number;
  jitter: number;
  /** The share that never arrives. */
  loss: number;
}

/** A simulated network, one way. Packets may overtake each other. */
export class Link {
  private readonly weather: Weather;
  private underWay: { due: number; packet: Uint8Array }[] = [];

  constructor(weather: Weather) {
    this.weather = weather;
  }

  send(packet: Uint8Array, now: number): void {
    const { lag, jitter, loss } = this.weather;
    if (Math.random() >= loss) this.underWay.push({ due: now + lag + jitter * Math.random(), packet });
  }

  /** What has arrived since the last call, in the order of arrival. */
  receive(now: number): Uint8Array[] {
    const arrived = this.underWay.filter(({ due }) => due <= now).sort((a, b) => a.due - b.due);
    this.underWay = this.underWay.filter(({ due }) => due > now);
    return arrived.map(({ packet }) => packet);
  }
}
