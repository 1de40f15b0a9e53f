import { beats } from './heartbeats'

export function tenMinutesOn(date) {
  return beats(`${date}T10:00Z`, 2, 600)
}

export async function markPublic(stint, user, name, description = '') {
  await stint.db
    .updateTable('projects')
    .set({ is_public: 1, description })
    .where(where => where.and({ user_id: user.id, name }))
    .execute()
}
