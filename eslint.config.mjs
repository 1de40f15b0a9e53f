import js from '@eslint/js'
import astro from 'eslint-plugin-astro'
import reactHooks from 'eslint-plugin-react-hooks'
import { defineConfig, globalIgnores } from 'eslint/config'
import globals from 'globals'
import typescript from 'typescript-eslint'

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
    // The rules that need types are in `.oxlintrc.json`.
    extends: [typescript.configs.strict],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      // `import { type A }` would still load its module, and slip past the import rules.
      '@typescript-eslint/no-import-type-side-effects': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  { files: ['tests/e2e/**'], languageOptions: { globals: globals.browser } },
  { files: ['src/**/*.tsx'], extends: [reactHooks.configs.flat.recommended] },
  {
    files: ['server/time/rule/**'],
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
