// Bundles the extension and packages it as dist/extension/stint.vsix.
import { execFileSync } from 'node:child_process'
import {
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'
import rootPackage from '../package.json'
import manifest from './package.json'

const root = fileURLToPath(new URL('..', import.meta.url))
const output = join(root, 'dist/extension')
const stage = join(output, 'stage')

/** The licences of the bundled libraries ask to travel with their code. */
function thirdPartyNotices(bundledFiles: string[]): string {
  const folders = new Set(
    bundledFiles.flatMap(file => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []),
  )
  return [...folders]
    .flatMap(folder =>
      readdirSync(join(root, folder))
        .filter(name => /^(licen[cs]e|thirdparty)/i.test(name))
        .map(
          name =>
            `${folder.replace(/^.*node_modules\//, '')}\n\n${readFileSync(join(root, folder, name), 'utf8')}`,
        ),
    )
    .join('\n\n')
}

rmSync(stage, { recursive: true, force: true })
mkdirSync(stage, { recursive: true })

const { metafile } = await build({
  absWorkingDir: root,
  entryPoints: ['extension/src/extension.ts'],
  outfile: join(stage, manifest.main),
  bundle: true,
  minify: true,
  metafile: true,
  format: 'cjs',
  platform: 'node',
  target: 'node20',
  external: ['vscode'],
  logLevel: 'warning',
})

// `type` describes the sources. The bundle is CommonJS, which every supported editor loads.
const packagedManifest = { ...manifest, type: undefined, version: rootPackage.version }
writeFileSync(join(stage, 'package.json'), JSON.stringify(packagedManifest, null, 2))
writeFileSync(join(stage, 'ThirdPartyNotices.txt'), thirdPartyNotices(Object.keys(metafile.inputs)))
copyFileSync(join(root, 'LICENSE'), join(stage, 'LICENSE'))
for (const name of ['README.md', manifest.icon])
  copyFileSync(join(root, 'extension', name), join(stage, name))

// vsce has no quiet mode, so it runs apart and is heard only when it fails.
const vsce = createRequire(import.meta.url).resolve('@vscode/vsce/vsce')
const flags = ['--no-dependencies', '--allow-missing-repository', '--out', 'stint.vsix']
execFileSync(process.execPath, [vsce, 'package', ...flags], { cwd: stage, stdio: 'pipe' })

// Moved last, so that a running server never offers half a file.
renameSync(join(stage, 'stint.vsix'), join(output, 'stint.vsix'))
rmSync(stage, { recursive: true })
