import { join } from 'node:path'
import { serve } from '../../server/serve'
import { ROOT } from '../bootstrap.mjs'
import { seedDemo } from './seed'

await serve({
  // Whatever this shell is set up for, the demo never touches real data or sends mail.
  environment: {
    ...process.env,
    STINT_DATA_DIR: process.env.STINT_DEMO_DIR ?? join(ROOT, '.data', 'demo'),
    DATABASE_URL: '',
    SMTP_URL: '',
    STINT_SIGNUP: 'open',
  },
  distDir: join(ROOT, 'dist'),
  prepare: seedDemo,
})
