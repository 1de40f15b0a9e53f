import { sql } from 'kysely'
import { expect, test } from 'vitest'
import { addAdjustedFields } from '../../../server/platform/db/migrations/0040-adjusted-fields'
import { beat } from '../../support/heartbeats'
import { startWithUser } from '../../support/stint'

test('the upgrade names stored clients again, and keeps earlier rejections', async () => {
  const { stint, user } = await startWithUser()
  const headers = { 'user-agent': 'wakatime/2 (Chrome OS) in vscode/1.104.1 vscode-wakatime/30.2.0' }
  const upload = () => user.plugin.post('/users/current/heartbeats.bulk', [beat('10:00'), {}], headers)
  await upload()
  await stint.db.updateTable('clients').set({ editor: 'In vscode', operating_system: 'Chrome' }).execute()
  for (const column of ['outcome', 'field'])
    await sql`alter table rejections drop column ${sql.ref(column)}`.execute(stint.db)

  await addAdjustedFields(stint.db)
  await stint.runJobs()
  await upload()
  expect((await user.get('/user/editors')).body.data).toMatchObject([
    { editor: 'VS Code', operatingSystem: 'ChromeOS' },
  ])
  expect((await user.get('/user/rejections')).body.data).toMatchObject([{ outcome: 'rejected', count: 2 }])
})
