/** A sparse tally as one flat JSON array, `[key, amount, key, amount]`, in order of key. */
export function pack(tally: Map<number, number>): string {
  const keys = [...tally.keys()].sort((a, b) => a - b)
  return `[${keys.map(key => `${key},${tally.get(key) ?? 0}`).join()}]`
}

export function forEachPacked(packed: string, visit: (key: number, amount: number) => void): void {
  forEachPair(JSON.parse(packed) as number[], visit)
}

export function forEachPair(flat: number[], visit: (key: number, amount: number) => void): void {
  for (let index = 0; index < flat.length; index += 2) visit(flat[index] ?? 0, flat[index + 1] ?? 0)
}

export function unpack(packed: string): Map<number, number> {
  const tally = new Map<number, number>()
  forEachPacked(packed, (key, amount) => tally.set(key, amount))
  return tally
}

export function keysOf(packed: string): number[] {
  return (JSON.parse(packed) as number[]).filter((_, index) => index % 2 === 0)
}
