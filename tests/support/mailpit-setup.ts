import { startMailpit } from './mailpit'

/** Vitest's global set-up. Tests share the one Mailpit, so each uses addresses of its own. */
export default async function setUpMailpit(project) {
  const { stop, ...mailpit } = await startMailpit()
  project.provide('mailpit', mailpit)
  return stop
}
