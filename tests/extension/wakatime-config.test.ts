import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { toSentCommit } from '../../extension/src/commits/entry'
import { toHeartbeat } from '../../extension/src/delivery/heartbeat'
import { compileGoPattern } from '../../extension/src/privacy/go-regexp'
import { parseIni } from '../../extension/src/privacy/ini'
import {
  effectsOf,
  findWakaTimeConfig,
  mergeSetting,
  notAdoptable,
  toWakaTimeConfig,
} from '../../extension/src/privacy/wakatime-config'
import { withWakaTimeRules } from '../../extension/src/privacy/wakatime-rules'
import { detectProject } from '../../extension/src/project/detect-project'
import { entry, filePlace, rules, scratchFolder } from './support'

const r = String.raw
const FILE = 'clients/acme/src/plan.ts'
const REPOSITORY = {
  [FILE]: '',
  'clients/acme/.git/HEAD': 'ref: refs/heads/feature/merger',
  'clients/acme/.git/worktrees/fix/HEAD': 'ref: refs/heads/fix',
  'clients/acme/.git/worktrees/fix/commondir': '../..',
  'fix/.git': 'gitdir: ../clients/acme/.git/worktrees/fix',
  'clients/acme/.git/modules/lib/HEAD': 'ref: refs/heads/main',
  'clients/acme/lib/.git': 'gitdir: ../.git/modules/lib',
}

const SHOWN = { entity: 'src/plan.ts', project: 'acme', branch: 'feature/merger', lines: 9 }
const NO_BRANCH = { ...SHOWN, branch: undefined }
const NO_FILE = { ...NO_BRANCH, entity: 'hidden-x', lines: undefined }
const NO_PROJECT = { ...NO_FILE, project: 'Project x' }

/** A home folder with a repository, a worktree, a submodule, a link, and these lines after `[settings]`. */
function homeWith(settings, files = {}, own = {}) {
  const home = scratchFolder()
  for (const [path, text] of Object.entries({
    ...REPOSITORY,
    '.wakatime.cfg': `[settings]\n${settings}\n`,
    ...files,
  })) {
    mkdirSync(dirname(join(home, path)), { recursive: true })
    writeFileSync(join(home, path), text)
  }
  symlinkSync(join(home, 'clients/acme'), join(home, 'link'))
  const current = () => withWakaTimeRules(rules(own), findWakaTimeConfig({}, home), home)
  async function record(file, { kind = 'file', workspace } = {}) {
    const [path, workspaceFolder] = [join(home, file), workspace && join(home, workspace)]
    const project = await detectProject(filePlace(path, { kind, isOnDisk: true, workspaceFolder }))
    return entry({ kind, path, project, workspaceFolder, position: { lines: 9, line: 1, column: 1 } })
  }
  async function sent(file = FILE, place = undefined) {
    const heartbeat = toHeartbeat(await record(file, place), current(), () => 'x')
    return heartbeat && Object.fromEntries(Object.keys(SHOWN).map(name => [name, heartbeat[name]]))
  }
  return { home, current, record, sent }
}

describe('what is sent under a .wakatime.cfg', () => {
  test.each([
    ['hide_file_names = false', SHOWN],
    ['hide_file_names = true', NO_FILE],
    ['hide_file_names = "true"', NO_FILE],
    ["HideFileNames: 'TRUE' ; always", NO_FILE],
    ['hide_filenames = yes', NO_FILE],
    ['  debug = false\n  hide_file_names = true', NO_FILE],
    ['hide_file_names = true\nhide_branch_names = false', { ...NO_FILE, branch: 'feature/merger' }],
    ['hide_file_names =\r\n  other\r\n\r\n\tplan', NO_FILE],
    ['hide_file_names = """other\nplan"""', NO_FILE],
    ['hide_file_names = oth\\\ner|plan', NO_FILE],
    ['hide_file_names = ^(?!.*Plan)', NO_FILE],
    ['hide_project_names = /clients/acme$', NO_PROJECT],
    ['hide_project_names = ^ACME$', NO_PROJECT],
    ['hide_project_names = /src$', SHOWN],
    ['hide_branch_names = ^feature/', NO_BRANCH],
    ['hide_branch_names = /clients/', NO_BRANCH],
    ['exclude = true', undefined],
    ['exclude = other plan\nignore = else', undefined],
    ['exclude = other\nignore = PLAN', undefined],
    ['exclude = ^(?!.*/clients/)', SHOWN],
    ['exclude = .*\ninclude = /clients/', SHOWN],
    ['exclude = .*\ninclude = ^acme$', undefined],
    ['include_only_with_project_file = 1', undefined],
    ['exclude_unknown_project = true', SHOWN],
    ['[projectmap]\n/clients/(\\w)\\w+/ = Customer {0}', { ...SHOWN, project: 'Customer a' }],
  ])('%j', async (settings, expected) => {
    expect(await homeWith(settings).sent()).toEqual(expected)
  })

  test('patterns see through links, worktrees and submodules, and see the workspace and terminals', async () => {
    const hiding = homeWith('hide_project_names = /clients/acme$')
    for (const file of ['link/src/plan.ts', 'link/deleted/a.ts', 'fix/a.ts', 'clients/acme/lib/a.ts'])
      expect(await hiding.sent(file), file).toEqual(NO_PROJECT)
    expect(await homeWith('hide_project_names = /clients$').sent(FILE, { workspace: 'clients' })).toEqual(
      NO_PROJECT,
    )
    expect(await homeWith('exclude = /link/').sent('link/src/plan.ts')).toBeUndefined()
    expect(await homeWith('exclude = .*\ninclude = /clients/').sent('link/src/plan.ts')).toBeUndefined()
    const excluding = homeWith('exclude = /clients/acme/.+')
    expect(await excluding.sent('link/src/plan.ts')).toBeUndefined()
    expect(await excluding.sent('clients/acme', { kind: 'terminal' })).toBeUndefined()
  })

  test('a submodule takes its mapped name, or that of its parent', async () => {
    const file = 'clients/acme/lib/a.ts'
    expect((await homeWith('[git_submodule_projectmap]\nmodules/lib = Vendor').sent(file)).project).toBe(
      'Vendor',
    )
    expect((await homeWith('[git]\nsubmodules_disabled = true').sent(file)).project).toBe('acme')
  })

  test('a project can be required, with a file of its own', async () => {
    expect(await homeWith('exclude_unknown_project = True').sent('notes.md')).toBeUndefined()
    const { home, current, record, sent } = homeWith('include_only_with_project_file = true', {
      'clients/acme/.wakatime-project': 'acme',
    })
    expect(await sent()).toEqual(SHOWN)
    const queued = { ...(await record(FILE)), hidden: { file: false, project: false, branch: false } }
    rmSync(join(home, 'clients'), { recursive: true })
    expect(current().excludes(queued)).toBe(false)
  })

  test("an imported file wins, but neither a project's file nor Stint's settings can show more", async () => {
    const imported = { 'work.cfg': Buffer.from('\uFEFF[settings]\nhide_file_names = true', 'utf16le') }
    expect(await homeWith('hide_file_names = false\nimport_cfg = "~/work.cfg"', imported).sent()).toEqual(
      NO_FILE,
    )
    expect(await homeWith('import_cfg = ~/missing.cfg').sent()).toEqual(SHOWN)

    const project = text => ({
      'clients/acme/.wakatime': `[settings]\n${text}`,
      'clients/acme/src/.wakatime/log': '',
    })
    expect(await homeWith('', project('hide_branch_names = true')).sent()).toEqual(NO_BRANCH)
    expect(await homeWith('hide_file_names = true', project('hide_file_names = false')).sent()).toEqual(
      NO_FILE,
    )
    expect(
      await homeWith('exclude = plan', project('include = .*'), { include: ['**'] }).sent(),
    ).toBeUndefined()
    expect(await homeWith('include = .*', {}, { exclude: ['acme'] }).sent()).toBeUndefined()
  })

  test.each([
    ['hide_file_names = plan', { project: 'acme', branch: undefined, subject: '' }],
    ['hide_branch_names = ^feature/', { project: 'acme', branch: undefined, subject: '' }],
    ['hide_project_names = /acme$', { project: 'Project x', hash: 'xx', subject: '' }],
    ['[projectmap]\n/acme/ = Work', { project: 'Work', subject: 'Plan it' }],
  ])('a commit under %j', async (settings, expected) => {
    const { current, record } = homeWith(settings)
    const { project, path } = await record(FILE)
    const commit = { hash: 'abc', timeMs: 0, subject: 'Plan it', replaces: [], project, paths: [path] }
    expect(toSentCommit(commit, current(), () => 'x')).toMatchObject(expected)
  })

  test.each([
    ['exclude = *.env', 'The pattern "*.env" cannot be used'],
    [r`hide_file_names = C:\Users`, r`does not understand \U`],
    ['exclude_unknown_project = yes', 'must be true or false'],
    ['exclude =\nsecret', 'Line 3 is neither'],
    ['exclude = %(base)s/x', 'does not fill in'],
    ['import_cfg = missing.cfg', 'import_cfg was not found'],
    [' '.repeat(1_000_001), 'larger than 1 MB'],
  ])('holds back at fault %#, and names the file', (settings, message) => {
    const { home, current } = homeWith(settings)
    expect(current()).toMatchObject({
      file: join(home, '.wakatime.cfg'),
      message: expect.stringContaining(message),
    })
  })

  test.each([
    ['api_key = 1\nhide_file_names = false\ninclude = .*', ''],
    ['exclude = true\nhostname = box', 'records no time in excluded files and renames this machine'],
    ['include_only_with_project_file = true', 'records no time in projects without a .wakatime-project file'],
  ])('under %j the user is told that Stint %j', (settings, effects) => {
    expect(effectsOf(toWakaTimeConfig(parseIni(`[settings]\n${settings}`)))).toBe(effects)
  })

  test('WAKATIME_HOME moves the file', () => {
    const { home } = homeWith('', { 'waka/.wakatime.cfg': '' })
    expect(findWakaTimeConfig({ WAKATIME_HOME: '~/waka' }, home)).toBe(join(home, 'waka/.wakatime.cfg'))
  })
})

describe("Go's and regexp2's syntax", () => {
  test.each([
    [r`\A/w/\Qa+b (1)\E\z`, '/w/a+b (1)', '/w/aab 1'],
    ['^[[:alpha:]_]+[[:digit:]]$', 'a_b7', 'a:7'],
    [r`^\pL\p{Greek}\P{^Lu}\x{1F600}$`, 'éλA😀', 'pLp'],
    [r`(?P<n>a)\-\_[\w-.][]x]{2}{b}`, 'a-_.]x{b}', 'a-_/]x{b}'],
    ['(?s)a(?i:b)', 'aB', 'ac'],
    [r`^(?!x)\w+\b/(.)\1\Z`, 'zoë/aa', 'zoë/ab'],
  ])('%s matches %s, and not %s', (pattern, hit, miss) => {
    const match = compileGoPattern(pattern, { ignoresCase: false })
    expect([match(hit) !== null, match(miss)]).toEqual([true, null])
  })

  test.each([
    '(?x) a',
    '(?-i)a',
    '(?>a)',
    '[[:^alpha:]]',
    '(?!x)[a-z-[b]]',
    r`\101`,
    r`\G`,
    '[a',
    '[^a](?i)b',
  ])('%s is refused', pattern => expect(() => compileGoPattern(pattern, { ignoresCase: false })).toThrow())

  test('a pattern that would backtrack for ever is stopped', () => {
    expect(() => compileGoPattern('^(a+)+$', { ignoresCase: true })(`${'a'.repeat(80)}!`)).toThrow('too long')
  })
})

describe('adopting', () => {
  test('gives settings and servers, and names what stays in the file', () => {
    const lines = [
      '\uFEFF[settings] ; mine',
      'api_url = https://stint.example/api/v1',
      'hidefilenames = True',
      'hostname = laptop',
      'exclude =',
      '    ^COMMIT_EDITMSG$',
      '\t[a-z]=\\.env#',
      'include_only_with_project_file = true',
      '[git]',
      'exclude = other',
      '[api_urls]',
      '.* = https://second.example/api|key',
    ]
    const config = toWakaTimeConfig(parseIni(lines.join('\r\n')))
    expect(config.privacy).toEqual({
      hideFileNames: true,
      hideBranchNames: true,
      exclude: ['wakatime:^COMMIT_EDITMSG$', 'wakatime:[a-z]=\\.env#'],
    })
    expect(config.apiUrls).toEqual(['https://stint.example/api/v1', 'https://second.example/api'])
    expect([config.hostname, notAdoptable(config)]).toEqual([
      'laptop',
      ['include_only_with_project_file', 'hostname'],
    ])
  })

  test.each([
    [true, ['b'], true],
    [['a'], true, true],
    [false, ['b'], ['b']],
    [
      ['a', 'b'],
      ['b', 'c'],
      ['a', 'b', 'c'],
    ],
  ])('into %j never hides less', (current, adopted, expected) => {
    expect(mergeSetting(current, adopted)).toEqual(expected)
  })
})
