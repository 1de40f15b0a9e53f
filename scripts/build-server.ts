import { build, type BuildOptions, type Plugin } from 'esbuild'
import { dependencies } from '../package.json'

/** Node takes a fifth of a second to load Kysely's hundreds of files, in each process and each thread. */
const BUNDLED = ['kysely']

const options: BuildOptions = {
  outdir: 'dist',
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  // What is not a runtime dependency, such as the table of languages, goes into the bundle.
  external: Object.keys(dependencies).filter(name => !BUNDLED.includes(name)),
  logLevel: 'warning',
}

/** Leaves out each module of which nothing is used. Reads share files with routes, whose schemas a thread never needs. */
const dropUnusedModules: Plugin = {
  name: 'drop unused modules',
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, async ({ path, kind, importer, resolveDir, pluginData }) => {
      if (pluginData) return null
      const found = await bundler.resolve(path, { kind, importer, resolveDir, pluginData: 'resolving' })
      return { ...found, sideEffects: false }
    })
  },
}

await Promise.all([
  build({
    ...options,
    entryPoints: { server: 'server/main.ts', pdf: 'server/features/invoices/pdf/worker.ts' },
  }),
  build({ ...options, entryPoints: { reader: 'server/reader.ts' }, plugins: [dropUnusedModules] }),
])
