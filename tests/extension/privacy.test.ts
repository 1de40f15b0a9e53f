import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { toHeartbeat } from '../../extension/src/delivery/heartbeat'
import { createAlias } from '../../extension/src/privacy/aliases'
import {
  mergeSetting,
  parseWakaTimeConfig,
  readWakaTimeConfig,
} from '../../extension/src/privacy/wakatime-config'
import { entry, rules, scratchFolder } from './support'

describe('patterns', () => {
  test.each([
    ['*.env', '/w/shop/.env', true],
    ['*.env', '/w/shop/env.ts', false],
    ['acme', '/w/.hidden/ACME/src/a.ts', true],
    ['acme', '/w/acme-tools/a.ts', false],
    ['acme/', '//wsl$/Ubuntu/acme/a.ts', true],
    ['\\\\nas\\share', '//nas/share/a.ts', true],
    ['c:\\clients', 'C:/clients/a.ts', true],
    ['C:\\Program Files (x86)', 'C:/Program Files (x86)/a.ts', true],
    ['~/clients/*', '/home/me/clients/acme/a.ts', true],
    ['/clients', '/home/me/clients/a.ts', false],
    ['regex:^/w/.*\\.TS$', '/w/a.ts', true],
  ])('%s against %s is %s', (pattern, path, expected) => {
    expect(rules({ exclude: [pattern] }).excludes({ kind: 'file', path })).toBe(expected)
  })

  test("a project's name covers a worktree that lives elsewhere", () => {
    expect(rules({ exclude: ['shop'] }).excludes(entry({ path: '/tmp/hotfix/a.ts' }))).toBe(true)
  })

  test('include outranks exclude', () => {
    const { excludes } = rules({ exclude: ['**'], include: ['~/work'] })
    expect(['/home/me/work/a.ts', '/home/me/b.ts'].map(path => excludes({ kind: 'file', path }))).toEqual([
      false,
      true,
    ])
  })

  test.each([
    [{ exclude: ['regex:('] }, 'stint.exclude has a bad pattern, "regex:("'],
    [{ hideFileNames: 'true' }, 'stint.hideFileNames takes a list'],
    [{ include: ['a'.repeat(1001)] }, '1,000 characters'],
  ])('names the setting at fault', (settings, message) => {
    expect(rules(settings).message).toContain(message)
  })
})

describe('hiding', () => {
  const position = { lines: 9, line: 1, column: 1 }

  test.each([
    ['hideFileNames', { entity: 'hidden-x', project: 'shop', branch: 'main', lines: undefined }],
    ['hideBranchNames', { entity: 'src/a.ts', project: 'shop', branch: undefined, lines: 9 }],
    ['hideProjectNames', { entity: 'hidden-x', project: 'Project x', branch: undefined, lines: undefined }],
  ])('%s', (setting, expected) => {
    expect(toHeartbeat(entry({ position }), rules({ [setting]: true }), () => 'x')).toMatchObject(expected)
  })

  test('a file outside every project is sent by name alone', () => {
    expect(toHeartbeat(entry({ project: undefined }), rules(), () => 'x').entity).toBe('a.ts')
  })

  test('an alias lasts across restarts and differs by name and by installation', () => {
    const folder = scratchFolder()
    const alias = createAlias(folder)('shop')
    expect(createAlias(folder)('shop')).toBe(alias)
    expect(createAlias(folder)('blog')).not.toBe(alias)
    expect(createAlias(scratchFolder())('shop')).not.toBe(alias)
  })
})

describe('.wakatime.cfg', () => {
  test('gives hiding, exclusions and servers, and names what cannot be adopted', () => {
    const lines = [
      '\uFEFF[settings]',
      'api_url = https://stint.example/api/v1',
      '; a comment',
      'hidefilenames = True',
      'hide_branch_names = false',
      'hide_project_names = (?i)acme',
      'exclude =',
      '    ^COMMIT_EDITMSG$',
      '\t[a-z]=\\.env#',
      'include_only_with_project_file = true',
      '[git]',
      'exclude = other',
      '[api_urls]',
      '.* = https://second.example/api|key',
    ]
    expect(parseWakaTimeConfig(lines.join('\r\n'))).toEqual({
      privacy: {
        hideFileNames: true,
        hideProjectNames: ['regex:acme'],
        exclude: ['regex:^COMMIT_EDITMSG$', 'regex:[a-z]=\\.env#'],
      },
      unsupported: ['include_only_with_project_file'],
      apiUrls: ['https://stint.example/api/v1', 'https://second.example/api'],
    })
  })

  test('may be missing, but not huge', async () => {
    const path = join(scratchFolder(), '.wakatime.cfg')
    expect(await readWakaTimeConfig(path)).toBeUndefined()
    writeFileSync(path, ' '.repeat(1_000_001))
    await expect(readWakaTimeConfig(path)).rejects.toThrow('larger than 1 MB')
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
  ])('adopting into %j never hides less', (current, adopted, expected) => {
    expect(mergeSetting(current, adopted)).toEqual(expected)
  })
})
