// Installs and builds whatever is missing or stale. It runs before anything is installed,
// so it is plain JavaScript and imports only Node's own modules.
import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const ROOT = fileURLToPath(new URL('..', import.meta.url))

const INSTALL_STAMP = join(ROOT, 'node_modules', '.stint-installed')
const NODE_STAMP = join(ROOT, 'node_modules', '.stint-node')
const COMMON_INPUTS = ['package.json', 'package-lock.json', 'tsconfig.json', 'src/shared']

/** In order: a target's inputs may include the output of one before it. */
const TARGETS = [
  { name: 'server', script: 'scripts/build-server.ts', inputs: ['server'], output: 'dist/server.js' },
  {
    name: 'extension',
    script: 'extension/build.ts',
    inputs: ['extension', 'LICENSE'],
    output: 'dist/extension/stint.vsix',
  },
  {
    name: 'OpenAPI document',
    script: 'scripts/build-openapi.ts',
    inputs: ['server'],
    output: 'dist/openapi.json',
  },
  {
    name: 'site',
    script: 'scripts/build-site.ts',
    inputs: ['src', 'public', 'astro.config.mjs', 'scripts/rehype-sections.ts', 'dist/openapi.json'],
    output: 'dist/site/index.html',
  },
]

/** True in the `prepare` script of an install that this module started. */
export const isNested = process.env.STINT_BOOTSTRAP === '1'

export function ensureInstalled() {
  if (readStamp(INSTALL_STAMP) !== fingerprint(['package-lock.json'])) {
    console.log('Installing dependencies…')
    const command = existsSync(join(ROOT, 'node_modules')) ? ['install', '--no-save'] : ['ci']
    // A global or production install would otherwise pass its mode on, and leave out the build tools.
    npm([...command, '--include=dev', '--global=false', '--no-audit', '--no-fund', '--prefix', ROOT])
  } else if (readStamp(NODE_STAMP) !== process.versions.modules) {
    console.log('Rebuilding the SQLite driver for this version of Node…')
    npm(['rebuild', 'better-sqlite3'])
  } else return
  markInstalled()
}

export function markInstalled() {
  writeStamp(INSTALL_STAMP, fingerprint(['package-lock.json']))
  writeStamp(NODE_STAMP, process.versions.modules)
}

export function ensureBuilt() {
  for (const { name, script, inputs, output } of TARGETS) {
    const stamp = join(ROOT, 'dist', '.stamps', name)
    const current = fingerprint([...COMMON_INPUTS, script, ...inputs])
    if (readStamp(stamp) === current && existsSync(join(ROOT, output))) continue
    console.log(`Building the ${name}…`)
    rmSync(stamp, { force: true })
    run(process.execPath, ['--import', 'tsx', script], { NODE_ENV: 'production' })
    writeStamp(stamp, current)
  }
}

/** @param {string[]} args */
export function npm(args) {
  // Under `npm run` this names npm's own script, which needs no shell on Windows.
  const script = process.env.npm_execpath
  const env = { STINT_BOOTSTRAP: '1' }
  if (script?.endsWith('npm-cli.js')) run(process.execPath, [script, ...args], env)
  else run('npm', args, env)
}

/**
 * Ends this process if the command fails.
 * @param {string} command
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 */
export function run(command, args, env = {}) {
  const { status, error } = spawnSync(command, args, {
    cwd: ROOT,
    stdio: 'inherit',
    env: { ...process.env, ASTRO_TELEMETRY_DISABLED: '1', ...env },
  })
  if (error) console.error(`Could not run ${command}: ${error.message}`)
  if (status !== 0) process.exit(status ?? 1)
}

/**
 * Hashes contents, as a checkout or a copy changes the times of files that did not change.
 * @param {string[]} paths
 */
function fingerprint(paths) {
  const hash = createHash('sha256')
  for (const file of paths.flatMap(filesIn)) hash.update(`${file}\0`).update(readFileSync(join(ROOT, file)))
  return hash.digest('hex')
}

/**
 * @param {string} path
 * @returns {string[]}
 */
function filesIn(path) {
  const stats = statSync(join(ROOT, path), { throwIfNoEntry: false })
  if (!stats?.isDirectory()) return stats ? [path] : []
  return readdirSync(join(ROOT, path))
    .sort()
    .flatMap(name => filesIn(`${path}/${name}`))
}

/** @param {string} path */
function readStamp(path) {
  return existsSync(path) ? readFileSync(path, 'utf8') : null
}

/**
 * @param {string} path
 * @param {string} value
 */
function writeStamp(path, value) {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, value)
}
