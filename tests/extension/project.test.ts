import { execFileSync } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { devNull } from 'node:os'
import { join } from 'node:path'
import { beforeEach, describe, expect, test } from 'vitest'
import { detectProject } from '../../extension/src/project/detect-project'
import { languageName } from '../../extension/src/project/language'
import { scratchFolder } from './support'

let root
beforeEach(() => {
  root = scratchFolder()
  git('init', '-b', 'main', 'origin')
  git('-C', 'origin', 'commit', '--allow-empty', '-m', 'First')
})

function git(...args) {
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_SEQUENCE_EDITOR: 'echo break >' }
  const config = ['user.name=Test', 'user.email=test@example.com', 'protocol.file.allow=always']
  execFileSync('git', [...config.flatMap(item => ['-c', item]), ...args], { cwd: root, env, stdio: 'pipe' })
}

function detect(path, details = {}) {
  return detectProject({ kind: 'file', path: join(root, path), isOnDisk: true, ...details })
}

describe('git', () => {
  test('the repository outranks a workspace folder inside it', async () => {
    const project = await detect('origin/web/src/a.ts', { workspaceFolder: join(root, 'origin/web') })
    expect(project).toEqual({ root: join(root, 'origin'), name: 'origin', branch: 'main' })
  })

  test.each(['NAME', 'NAME/.bare', 'NAME/.git', 'NAME.git'])(
    'worktrees of bare clones in %s are named after their repositories',
    async layout => {
      for (const name of ['shop', 'blog']) {
        const bare = layout.replace('NAME', name)
        git('clone', '--bare', 'origin', bare)
        git('-C', bare, 'worktree', 'add', join(root, name, 'main'), 'main')
        expect(await detect(`${name}/main/a.ts`)).toEqual({
          root: join(root, name, 'main'),
          name,
          branch: 'main',
        })
      }
    },
  )

  test('a worktree of an ordinary clone has its own branch', async () => {
    git('-C', 'origin', 'worktree', 'add', '../hotfix', '-b', 'fix/cart')
    expect(await detect('hotfix/a.ts')).toMatchObject({ name: 'origin', branch: 'fix/cart' })
  })

  test('a submodule is a project of its own', async () => {
    git('clone', 'origin', 'shop')
    git('-C', 'shop', 'submodule', 'add', join(root, 'origin'), 'vendor/ui')
    expect(await detect('shop/vendor/ui/a.ts')).toMatchObject({ name: 'ui', branch: 'main' })
  })

  test('follows a switch, keeps the branch through a rebase, and has none when detached', async () => {
    git('-C', 'origin', 'switch', '-c', 'next')
    expect((await detect('origin/a.ts')).branch).toBe('next')
    git('-C', 'origin', 'rebase', '-i', 'main')
    expect((await detect('origin/a.ts')).branch).toBe('next')
    git('-C', 'origin', 'rebase', '--abort')
    git('-C', 'origin', 'switch', '--detach')
    expect((await detect('origin/a.ts')).branch).toBeUndefined()
  })

  test('a terminal at the top of a repository belongs to it', async () => {
    expect(await detect('origin', { kind: 'terminal' })).toMatchObject({ name: 'origin' })
  })
})

test.each([
  ['origin', '\uFEFFShop\r\nrelease\r\n', { name: 'Shop', branch: 'release' }],
  ['origin/web', '', { name: 'web', branch: 'main' }],
  ['.', 'acme/{project}\n', { name: 'acme/origin', branch: 'main' }],
])('a .wakatime-project in %s holding %j', async (folder, text, expected) => {
  mkdirSync(join(root, folder), { recursive: true })
  writeFileSync(join(root, folder, '.wakatime-project'), text)
  expect(await detect('origin/web/a.ts')).toMatchObject(expected)
})

test('outside a repository the workspace folder is the project, and without one there is none', async () => {
  expect(await detect('notes/a.md', { workspaceFolder: join(root, 'notes') })).toMatchObject({
    name: 'notes',
  })
  expect(await detect('notes/a.md')).toBeUndefined()
})

test('editor modes have display names', () => {
  const names = {
    typescript: 'TypeScript',
    typescriptreact: 'TSX',
    javascriptreact: 'JSX',
    bat: 'Batchfile',
    ignore: 'Ignore List',
    python: 'Python',
    latex: 'TeX',
    cpp: 'C++',
    csharp: 'C#',
    php: 'PHP',
    shellscript: 'Shell',
    plaintext: 'Text',
    homemade: 'Homemade',
    constructor: 'Constructor',
  }
  expect(Object.keys(names).map(languageName)).toEqual(Object.values(names))
})
