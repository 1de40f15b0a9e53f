// The extension and the git hook, each with real git and a real server.
import { execFile } from 'node:child_process'
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { promisify } from 'node:util'
import { expect, onTestFinished, test } from 'vitest'
import { CommitReporter } from '../../../extension/src/commits/reporter'
import { Api } from '../../../extension/src/delivery/api'
import { fetchThroughEditor } from '../../../extension/src/delivery/http'
import { createAlias } from '../../../extension/src/privacy/aliases'
import { withWakaTimeRules } from '../../../extension/src/privacy/wakatime-rules'
import { manualClock, rules, scratchFolder } from '../../extension/support'
import { at, beats, MINUTE } from '../../support/heartbeats'
import { startWithUser } from '../../support/stint'
import { until } from '../../support/until'

const HOOK = resolve('public/stint-git-hook.sh')
const ODD_SUBJECT = 'Say "hi" \\ $(echo no) %s `é`'

async function setUp() {
  const { stint, user } = await startWithUser()
  const home = scratchFolder()
  const root = join(home, 'shop')
  mkdirSync(root)
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_EDITOR: 'true',
    GIT_SEQUENCE_EDITOR: 'true',
  }
  const run = (program, args, more = {}) =>
    promisify(execFile)(program, args, { cwd: root, env: { ...env, ...more } })
  const git = (time, ...args) =>
    run('git', args, { GIT_AUTHOR_DATE: `${at(time)} +0000`, GIT_COMMITTER_DATE: `${at(time)} +0000` })

  async function commit(time, files, ...args) {
    for (const file of files.split(' ')) {
      mkdirSync(dirname(join(root, file)), { recursive: true })
      writeFileSync(join(root, file), time)
    }
    await git(time, 'add', '.')
    await git(time, 'commit', ...args)
  }
  await git('07:00', 'init', '--initial-branch=main')
  await git('07:00', 'config', 'user.name', 'Ann')
  await git('07:00', 'config', 'user.email', 'ann@example.com')
  await commit('07:00', 'README', '-m', 'Before consent')

  const commits = async () => (await user.get('/commits')).body.data
  const subjects = async () => (await commits()).map(each => each.subject)
  return { stint, user, server: await stint.listen(), home, root, run, git, commit, commits, subjects }
}

/** Two hours on a branch, with an amend, a commit by somebody else, and a rebase that squashes. */
async function workOnBranch({ user, git, commit }, afterEach) {
  await user.send(beats('09:00', 25, 300, 'shop', { branch: 'ACME-1' }))
  const steps = [
    () => git('09:00', 'checkout', '-b', 'ACME-1'),
    () => commit('09:30', 'a', '-m', 'Typo'),
    () => commit('09:40', 'a', '--amend', '-m', 'One'),
    () => commit('10:00', 'b', '-m', ODD_SUBJECT),
    () => commit('10:05', 'a', '--fixup', 'HEAD~'),
    () => git('10:10', 'checkout', 'main'),
    () => commit('10:15', 'c', '--author', 'Bob <bob@example.com>', '-m', 'By Bob'),
    () => git('10:20', 'rebase', '--interactive', '--autosquash', 'main', 'ACME-1'),
    () => commit('11:00', 'd', '-m', 'Three'),
  ]
  for (const step of steps) await step().then(afterEach)
}

async function expectBranchCounted({ git, commits }) {
  const hashes = (await git('12:00', 'rev-list', 'main..ACME-1')).stdout.trim().split('\n')
  expect(
    (await commits()).map(each => [
      each.hash,
      each.project,
      each.branch,
      each.subject,
      each.duration / MINUTE,
    ]),
  ).toEqual([
    [hashes[0], 'shop', 'ACME-1', 'Three', 55],
    [hashes[1], 'shop', 'ACME-1', ODD_SUBJECT, 20],
    [hashes[2], 'shop', 'ACME-1', 'One', 45],
  ])
}

function openWindow({ user, server, home, root }) {
  const state = { sendsCommits: true, isPaused: false, privacy: {}, token: user.key, folders: [root] }
  const [clock, warnings, storage] = [manualClock(), [], join(home, 'storage')]
  const reporter = new CommitReporter({
    clock,
    storage,
    api: new Api(fetchThroughEditor, { machineName: 'laptop', userAgent: 'stint/1' }),
    alias: createAlias(storage),
    connection: () => ({ server, token: state.token }),
    settings: () => ({
      ...state,
      rules: withWakaTimeRules(rules(state.privacy), join(home, '.wakatime.cfg'), home),
    }),
    folders: () => state.folders,
    warn: message => warnings.push(message),
  })
  onTestFinished(() => reporter.stop())
  function sync(time, changes = {}) {
    if (time) clock.jump(at(time) * 1000 - clock.now())
    Object.assign(state, changes)
    return reporter.sync()
  }
  return { sync, warnings }
}

test.each([
  ['as they are made', true],
  ['that were made while the editor was closed', false],
])('the extension sends own commits %s', async (_when, isOpen) => {
  const world = await setUp()
  const { sync, warnings } = openWindow(world)
  await sync('08:00')
  await workOnBranch(world, () => isOpen && sync())
  await openWindow(world).sync('12:00')
  await expectBranchCounted(world)
  expect(warnings).toEqual([])
})

test('the extension sends nothing without consent, while paused or untrusted, and keeps the privacy rules', async () => {
  const world = await setUp()
  const { stint, user, commit, commits, subjects, git } = world
  const { sync, warnings } = openWindow(world)
  await sync('08:00', { sendsCommits: false })
  await commit('08:10', 'a', '-m', 'secret: no consent')
  await sync('08:20', { sendsCommits: true, isPaused: true })
  await commit('08:30', 'a', '-m', 'secret: paused')
  await sync('08:40', {
    isPaused: false,
    folders: undefined,
    privacy: { exclude: ['journal'], hideFileNames: ['*.key'] },
  })
  await commit('09:00', 'a', '-m', 'Plain')
  await commit('09:01', 'journal/day', '-m', 'secret: excluded')
  await commit('09:02', 'a journal/day', '-m', 'secret: partly excluded')
  await commit('09:03', 'a.key', '-m', 'secret: hidden file')
  await sync()
  expect(await subjects()).toEqual([])
  await sync('09:10', { folders: [world.root] })
  expect(await subjects()).toEqual(['', '', 'Plain'])

  await git('09:20', 'checkout', '-b', 'secret-branch')
  await commit('09:20', 'a', '-m', 'secret: hidden while it waited')
  await sync('09:30', { token: 'revoked' })
  await sync('09:31')
  expect(warnings).toEqual([expect.stringContaining('refused the API token')])
  await sync('09:40', { token: user.key, privacy: { hideProjectNames: true } })
  const [hidden] = await commits()
  expect(hidden).toMatchObject({
    project: expect.stringMatching(/^Project \w{8}$/),
    branch: null,
    subject: '',
  })
  expect((await git('09:40', 'rev-parse', 'HEAD')).stdout).not.toContain(hidden.hash)

  await commit('09:50', 'a', '-m', 'secret: consent withdrawn')
  await sync('10:00', { token: 'revoked', privacy: {} })
  await sync('10:10', { sendsCommits: false })
  await sync('10:20', { sendsCommits: true, token: user.key })
  expect(await commits()).toHaveLength(4)
  expect(await stint.dump()).not.toMatch(/secret[:-]|journal/)
})

test('a broken .wakatime file holds back only the queued commits of its own project', async () => {
  const world = await setUp()
  const { user, home, root, git, commit, subjects } = world
  const blog = join(home, 'blog')
  const author = ['-c', 'user.name=Ann', '-c', 'user.email=ann@example.com']
  await git('07:00', 'clone', ...author, root, blog)
  const { sync, warnings } = openWindow(world)
  await sync('08:00', { token: 'revoked', folders: [root, blog] })
  await commit('08:10', 'a', '-m', 'Of the shop')
  await git('08:20', '-C', blog, 'commit', '--allow-empty', '-m', 'Of the blog')
  await sync('08:30')

  const config = join(root, '.wakatime')
  writeFileSync(config, '[settings]\nexclude = *.env')
  await sync('08:40', { token: user.key })
  expect(await subjects()).toEqual(['Of the blog'])
  expect(warnings.at(-1)).toContain(`Could not send commits: ${config}`)

  writeFileSync(config, '')
  await sync('08:50')
  expect(await subjects()).toEqual(['Of the blog', 'Of the shop'])
})

test('the git hook sends own commits, and keeps them while they are refused', async () => {
  const world = await setUp()
  const { user, server, root, run, git, commit, subjects } = world
  const queue = join(root, '.git/stint-queue')
  const isSent = () => until('the queue is empty', () => readdirSync(queue).length === 0)
  await expect(run('sh', [HOOK, 'install'])).rejects.toThrow('Set stint.url')
  await git('08:00', 'config', 'stint.url', `${server}/api/v1/`)
  await git('08:00', 'config', 'stint.key', user.key)
  await run('sh', [HOOK, 'install'])
  mkdirSync(queue)
  await workOnBranch(world, isSent)
  await expectBranchCounted(world)

  await git('12:00', 'config', 'stint.key', 'revoked')
  await commit('12:00', 'a', '-m', 'Waited')
  await until('the hook has given up', () => readdirSync(queue).includes('last-error'))
  await git('12:10', 'config', 'stint.key', user.key)
  await git('12:10', 'config', 'stint.sendCommits', 'false')
  await commit('12:10', 'a', '-m', 'Not sent')
  await git('12:20', 'config', 'stint.sendCommits', 'true')
  await git('12:20', 'config', 'stint.hideSubjects', 'true')
  await commit('12:20', 'a', '-m', 'Hidden')
  await isSent()
  expect((await subjects()).slice(0, 3)).toEqual(['', 'Waited', 'Three'])

  const other = join(root, '.git/hooks/post-rewrite')
  writeFileSync(other, 'echo mine')
  await expect(run('sh', [HOOK, 'install'])).rejects.toThrow('was left alone')
  expect(readFileSync(other, 'utf8')).toBe('echo mine')
})
