import { execFileSync } from 'node:child_process'
import { chownSync, existsSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { freePort, requireProgram } from './services'

// Debian keeps the server's programs off PATH.
const DEBIAN_ROOT = '/usr/lib/postgresql'
const debianFolders = existsSync(DEBIAN_ROOT)
  ? readdirSync(DEBIAN_ROOT).map(version => join(DEBIAN_ROOT, version, 'bin'))
  : []

/** Vitest's global set-up: a throwaway cluster on loopback. */
export default async function startPostgres(project) {
  const bin = dirname(realpathSync(requireProgram('initdb', debianFolders)))
  const folder = mkdtempSync(join(tmpdir(), 'stint-postgres-'))
  // PostgreSQL refuses to run as root.
  const idOfNobody = flag => Number(execFileSync('id', [flag, 'nobody']))
  const owner = process.getuid?.() === 0 ? { uid: idOfNobody('-u'), gid: idOfNobody('-g') } : undefined
  if (owner) chownSync(folder, owner.uid, owner.gid)
  const run = (program, ...args) =>
    execFileSync(join(bin, program), ['--pgdata', 'data', ...args], { ...owner, cwd: folder })

  const port = await freePort()
  const options = `-h 127.0.0.1 -p ${port} -k ${folder} -c fsync=off -c max_connections=300`
  run('initdb', '--username', 'stint', '--auth', 'trust', '--encoding', 'UTF8', '--no-locale', '--no-sync')
  run('pg_ctl', 'start', '--wait', '--log', 'log', '--options', options)
  project.provide('postgresUrl', `postgres://stint@127.0.0.1:${port}`)

  return () => {
    run('pg_ctl', 'stop', '--mode', 'immediate')
    rmSync(folder, { recursive: true })
  }
}
