import { beats } from './heartbeats'

export function tenMinutesOn(date) {
  return beats(`${date}T10:00Z`, 2, 600)
}

export async function projectPath(user, name) {
  const { data } = (await user.get('/projects')).body
  return `/projects/${data.find(project => project.name === name).id}`
}

export async function markPublic(user, name, description = '') {
  await user.put(await projectPath(user, name), { isPublic: true, description })
}
