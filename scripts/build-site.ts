import { readdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { brotliCompress, gzip } from 'node:zlib'
import { build } from 'astro'

const SITE_DIR = 'dist/site'
const COMPRESSIBLE = /\.(html|css|js|json|svg|txt|xml)$/

async function precompress(path: string): Promise<void> {
  const content = await readFile(path)
  await writeFile(`${path}.gz`, await promisify(gzip)(content, { level: 9 }))
  await writeFile(`${path}.br`, await promisify(brotliCompress)(content))
}

await build({ logLevel: 'warn' })
const files = await readdir(SITE_DIR, { recursive: true })
await Promise.all(
  files.filter(file => COMPRESSIBLE.test(file)).map(file => precompress(join(SITE_DIR, file))),
)
