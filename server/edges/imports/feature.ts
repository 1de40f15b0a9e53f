import { HOUR_MS, SECOND_MS } from '../../../src/shared/time'
import type { Feature } from '../../feature'
import { failAbandonedImports } from './finish'
import { IMPORT_ENDED } from './notices'
import { forgetReconciliations } from './reconcile/stored'
import { importRoutes } from './routes'
import { deleteAbandonedUploads } from './uploads'

export const dataImports: Feature = {
  routes: { signedIn: [importRoutes] },
  jobs: [
    { name: 'fail abandoned imports', everyMs: 5 * SECOND_MS, run: failAbandonedImports },
    { name: 'forget stray uploads', everyMs: HOUR_MS, run: deleteAbandonedUploads },
  ],
  notices: [IMPORT_ENDED],
  onProjectErased: forgetReconciliations,
  onStretchErased: forgetReconciliations,
  onAccountClosed: (_tx, userId) => Promise.resolve(({ imports }) => imports.stop(userId)),
}
