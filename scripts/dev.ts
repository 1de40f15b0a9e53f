import { join } from 'node:path'
import concurrently from 'concurrently'
import { ROOT } from './bootstrap.mjs'

const port = Number(process.env.PORT ?? 4321)
const serverPort = String(port + 1)

// Astro serves the pages and passes every other address on to the server.
const { result } = concurrently(
  [
    {
      name: 'server',
      command: 'tsx watch --clear-screen=false server/main.ts',
      env: {
        HOST: '127.0.0.1',
        PORT: serverPort,
        STINT_DATA_DIR: process.env.STINT_DATA_DIR ?? join(ROOT, '.data', 'dev'),
      },
    },
    {
      name: 'site',
      command: `astro dev --host 127.0.0.1 --port ${port}`,
      env: { STINT_DEV_SERVER: `http://127.0.0.1:${serverPort}`, ASTRO_TELEMETRY_DISABLED: '1' },
    },
  ],
  { cwd: ROOT, killOthersOn: ['failure', 'success'], prefixColors: 'auto' },
)
console.log(`Open http://127.0.0.1:${port} for the site with hot reload.`)
await result.catch(() => process.exit(1))
