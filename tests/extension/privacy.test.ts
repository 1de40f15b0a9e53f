import { describe, expect, test } from 'vitest'
import { toHeartbeat } from '../../extension/src/delivery/heartbeat'
import { createAlias } from '../../extension/src/privacy/aliases'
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
