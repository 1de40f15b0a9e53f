import js from '@eslint/js'
import astro from 'eslint-plugin-astro'
import reactHooks from 'eslint-plugin-react-hooks'
import { defineConfig, globalIgnores } from 'eslint/config'
import globals from 'globals'
import typescript from 'typescript-eslint'

/** Keeps the import directions of docs/architecture.md. */
function forbidImports(files, regex, message) {
  return { files, rules: { 'no-restricted-imports': ['error', { patterns: [{ regex, message }] }] } }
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
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  { files: ['tests/e2e/**'], languageOptions: { globals: globals.browser } },
  { files: ['src/**/*.tsx'], extends: [reactHooks.configs.flat.recommended] },
  forbidImports(
    ['server/**', 'extension/**'],
    '(^|/)src/(?!shared/)',
    'The server and the extension take only src/shared from src.',
  ),
  forbidImports(['src/**'], '\\./(server|extension)/', 'The site reaches the server over HTTP only.'),
  forbidImports(
    ['src/stores/**'],
    '^react(-dom)?$|\\./(server|extension|islands|components)/',
    'Stores know nothing of views or of the server.',
  ),
  forbidImports(
    ['src/shared/**'],
    '^node:|^react|\\./(server|extension|islands|components|stores|i18n)/',
    'Shared code runs in the browser, the server and the editor, so it depends on none of them.',
  ),
)
