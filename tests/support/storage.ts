import { randomUUID } from 'node:crypto'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { sql } from 'kysely'
import pg from 'pg'
import { inject, onTestFinished } from 'vitest'

/** The settings of an empty data folder and, in the `postgres` project, an empty database. */
export async function emptyStorage() {
  const folder = mkdtempSync(join(tmpdir(), 'stint-test-'))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  const cluster = inject('postgresUrl')
  if (!cluster) return { STINT_DATA_DIR: folder, DATABASE_URL: '' }

  const name = `test_${randomUUID().replaceAll('-', '')}`
  await administer(cluster, `create database ${name}`)
  onTestFinished(() => administer(cluster, `drop database ${name} with (force)`))
  return { STINT_DATA_DIR: folder, DATABASE_URL: `${cluster}/${name}` }
}

/** A table whose column `n` counts from 1, with which a test fills another up to its limit. */
export const upTo = count =>
  sql`(with recursive t (n) as (select 1 union all select n + 1 from t where n < ${sql.lit(count)}) select n from t) t`

async function administer(cluster, statement) {
  const client = new pg.Client(`${cluster}/postgres`)
  await client.connect()
  await client.query(statement).finally(() => client.end())
}
