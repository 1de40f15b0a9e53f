import type { Feature } from '../../feature'
import { INVOICE_SECTIONS } from './export'
import { detailsRoutes, invoiceRoutes } from './routes'

export const invoices: Feature = {
  routes: { signedIn: [invoiceRoutes, detailsRoutes] },
  exportSections: INVOICE_SECTIONS,
}
