export const MINUTE = 60_000

/** Unix seconds of an instant, or of a UTC time on the day that the tests' clock starts. */
export function at(time) {
  return Date.parse(time.includes('T') ? time : `2026-03-12T${time}Z`) / 1000
}

export function beat(time, project = 'shop', fields = {}) {
  return {
    entity: `/w/${project}/src/a.ts`,
    type: 'file',
    time: at(time),
    project,
    language: 'TypeScript',
    ...fields,
  }
}

/** `count` heartbeats, `stepSeconds` apart. */
export function beats(from, count, stepSeconds, project = 'shop', fields = {}) {
  return Array.from({ length: count }, (_, index) => ({
    ...beat(from, project, fields),
    time: at(from) + index * stepSeconds,
  }))
}

/** A breakdown as name → minutes. */
export function minutes(breakdown) {
  return Object.fromEntries(
    Object.entries(breakdown).map(([name, { duration }]) => [name, duration / MINUTE]),
  )
}

/** The days that have time, as date → minutes. */
export function minutesByDay({ daily }) {
  return Object.fromEntries(daily.filter(day => day.duration).map(day => [day.date, day.duration / MINUTE]))
}
