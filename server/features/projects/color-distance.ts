type Vector = [number, number, number]
type Matrix = [Vector, Vector, Vector]

/** Full colour vision, protanopia, deuteranopia and tritanopia on linear RGB (Machado, Oliveira and Fernandes, 2009). */
// prettier-ignore
const VISIONS: Matrix[] = [
  [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
  [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]],
  [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.01182, 0.04294, 0.968881]],
  [[1.255528, -0.076749, -0.178779], [-0.078411, 0.930809, 0.147602], [0.004733, 0.691367, 0.3039]],
]

/** The two steps from linear RGB to Oklab (Ottosson, 2020). */
const TO_CONES: Matrix = [
  [0.4122214708, 0.5363325363, 0.0514459929],
  [0.2119034982, 0.6806995451, 0.1073969566],
  [0.0883024619, 0.2817188376, 0.6299787005],
]
const TO_OKLAB: Matrix = [
  [0.2104542553, 0.793617785, -0.0040720468],
  [1.9779984951, -2.428592205, 0.4505937099],
  [0.0259040371, 0.7827717662, -0.808675766],
]

/** How far apart two `#rrggbb` colours look to whoever tells them apart least. Black to white is 100. */
export function colorDistance(a: string, b: string): number {
  const distances = VISIONS.map(vision => {
    const [first, second] = [seenAs(a, vision), seenAs(b, vision)]
    return Math.hypot(first[0] - second[0], first[1] - second[1], first[2] - second[2])
  })
  return 100 * Math.min(...distances)
}

function seenAs(color: string, vision: Matrix): Vector {
  const linear = [1, 3, 5].map(at => {
    const channel = parseInt(color.slice(at, at + 2), 16) / 255
    return channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4
  }) as Vector
  const seen = apply(vision, linear).map(channel => Math.min(Math.max(channel, 0), 1)) as Vector
  return apply(TO_OKLAB, apply(TO_CONES, seen).map(Math.cbrt) as Vector)
}

function apply(matrix: Matrix, [x, y, z]: Vector): Vector {
  return matrix.map(row => row[0] * x + row[1] * y + row[2] * z) as Vector
}
