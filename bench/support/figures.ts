export async function timed(work: () => Promise<unknown>): Promise<number> {
  const startMs = performance.now()
  await work()
  return performance.now() - startMs
}

export function quantile(samples: number[], share: number): number {
  return samples.toSorted((a, b) => a - b)[Math.floor(samples.length * share)] ?? NaN
}

export function p95(samples: number[]): number {
  return quantile(samples, 0.95)
}

export function milliseconds(ms: number): string {
  return `${ms.toFixed(ms < 10 ? 1 : 0)} ms`
}

export function report(measure: string, result: string, target?: string): void {
  console.log(`${measure.padEnd(58)} ${result}${target ? `  (target: ${target})` : ''}`)
}
