import { fileURLToPath } from 'node:url'
import { serve } from './serve'

// This file and its bundle, dist/server.js, both lie one folder below the package.
await serve({ environment: process.env, distDir: fileURLToPath(new URL('../dist', import.meta.url)) })
