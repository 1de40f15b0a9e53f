import js from '@eslint/js'
import astro from 'eslint-plugin-astro'
import reactHooks from 'eslint-plugin-react-hooks'
import { defineConfig, globalIgnores } from 'eslint/config'
import globals from 'globals'
import typescript from 'typescript-eslint'

const folders = (...names) => `\\./(${names.join('|')})/`
const VIEWS = ['islands', 'components', 'layouts', 'pages']

/** The import directions of docs/architecture.md, as what each one forbids. */
const FORBIDDEN = {
  tooling: {
    regex: folders('scripts', 'tests', 'bench'),
    message: 'The product imports none of its scripts, tests or benchmarks.',
  },
  site: {
    regex: '(^|/)src/(?!shared/)',
    message: 'The server and the extension take only src/shared from src.',
  },
  server: {
    regex: folders('server'),
    message: 'The site and the extension reach the server over HTTP only.',
  },
  extension: { regex: folders('extension'), message: 'Nothing imports the extension.' },
  editor: {
    regex: '^vscode$',
    message: 'Only extension.ts and editor/ know the editor, so the rest runs in tests.',
  },
  views: {
    regex: `^(react|react-dom|@nanostores/react)(/|$)|${folders(...VIEWS)}`,
    message: 'Stores, messages and shared code know nothing of views.',
  },
  platform: {
    regex: `^node:|${folders('stores', 'i18n')}`,
    message: 'Shared code runs in the browser, the server and the editor, so it depends on none of them.',
  },
  schemas: {
    regex: '^zod(/|$)|/shared/api/|^\\./api/',
    allowTypeImports: true,
    message: 'The browser takes only types from src/shared/api, which keeps Zod out of its bundle.',
  },
  impure: {
    regex: '^(?!\\./[\\w-]+$|\\.\\./\\.\\./src/shared/|(node:crypto|luxon|lru-cache|linguist-languages)$)',
    message: 'The time rule is pure: it takes only its own files, src/shared and libraries that compute.',
  },
}

/** A later entry replaces an earlier one for the files that both match, so each lists all that it forbids. */
function forbidImports(files, ...names) {
  const patterns = ['tooling', 'extension', ...names].map(name => FORBIDDEN[name])
  return { files, rules: { 'no-restricted-imports': ['error', { patterns }] } }
}

export default defineConfig(
  globalIgnores(['dist', '.astro', '.data', 'test-results']),
  js.configs.recommended,
  typescript.configs.recommended,
  astro.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['{src,server,extension,scripts,bench}/**/*.{ts,tsx}'],
    ignores: ['**/*.astro/*'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
      // `import { type A }` would still load its module, and slip past the rule on schemas.
      '@typescript-eslint/no-import-type-side-effects': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  { files: ['tests/e2e/**'], languageOptions: { globals: globals.browser } },
  { files: ['src/**/*.tsx'], extends: [reactHooks.configs.flat.recommended] },
  forbidImports(['server/**'], 'site'),
  forbidImports(['server/time-rule/**'], 'site', 'impure'),
  forbidImports(['extension/**'], 'site', 'server', 'editor'),
  forbidImports(['extension/src/extension.ts', 'extension/src/editor/**'], 'site', 'server'),
  forbidImports(['src/**'], 'server'),
  forbidImports(
    ['src/islands/**', 'src/**/*.astro/*', 'src/components/docs/mount-search.ts'],
    'server',
    'schemas',
  ),
  forbidImports(['src/{stores,i18n}/**'], 'server', 'schemas', 'views'),
  forbidImports(['src/shared/**'], 'server', 'schemas', 'views', 'platform'),
  forbidImports(['src/shared/api/**'], 'server', 'views', 'platform'),
  {
    files: ['server/time-rule/**'],
    rules: {
      'no-restricted-globals': ['error', 'process', 'performance', 'fetch', 'setTimeout', 'setImmediate'],
      'no-restricted-syntax': [
        'error',
        {
          selector: [
            'NewExpression[callee.name="Date"][arguments.length=0]',
            'MemberExpression[property.name=/^(now|random)$/]',
            'ImportSpecifier[imported.name=/^random/]',
          ].join(),
          message: 'The time rule has no clock and no chance: take the value as an argument.',
        },
      ],
    },
  },
)
