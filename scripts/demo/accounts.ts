export interface DemoProject {
  name: string
  /** Paths within the project, the most worked on first. */
  files: string[]
  ticketPrefix?: string
}

export interface DemoMachine {
  name: string
  /** The folder that holds its projects. */
  workspace: string
  userAgent: string
}

export interface DemoAccount {
  username: string
  timezone: string
  /** Sessions on a usual working day. */
  sessionsPerDay: number
  projects: DemoProject[]
  /** The first is used on weekdays, the last at weekends. */
  machines: DemoMachine[]
}

function project(name: string, files: string, ticketPrefix?: string): DemoProject {
  return { name, files: files.trim().split(/\s+/), ticketPrefix }
}

const STOREFRONT = project(
  'storefront',
  `src/checkout/cart.ts src/checkout/Payment.tsx src/catalog/search.ts src/catalog/ProductGrid.tsx
   tests/cart.test.ts src/styles/theme.css src/account/Orders.tsx src/checkout/shipping.ts README.md package.json`,
  'STO',
)
const BILLING = project(
  'billing-api',
  `billing/invoices.py billing/tax.py billing/api/routes.py tests/test_invoices.py migrations/ledger.sql
   billing/webhooks.py compose.yaml`,
  'BIL',
)
const LOG_SHIPPER = project(
  'log-shipper',
  'internal/buffer/ring.go cmd/shipper/main.go internal/sink/s3.go README.md',
  'LOG',
)
const RAY_TRACER = project('ray-tracer', 'src/scene.rs src/material.rs src/bvh.rs benches/render.rs')
const HANDBOOK = project('handbook', 'guides/onboarding.md guides/releases.md scripts/check-links.sh')

const LAPTOP: DemoMachine = {
  name: 'work-laptop',
  workspace: '/Users/demo/code',
  userAgent: 'stint/0.1.0 (darwin-24.3.0-arm64) vscode/1.104.1 vscode-stint/0.1.0',
}
export const DESKTOP: DemoMachine = {
  name: 'nuc-7f3a',
  workspace: '/home/demo/src',
  userAgent: 'wakatime/v2.9.1 (linux-6.8.0-41-generic-x86_64) go1.25.6 neovim/1004 vim-wakatime/11.2.0',
}
const WORKSTATION: DemoMachine = {
  name: 'workstation',
  workspace: 'C:/src',
  userAgent: 'wakatime/v2.9.1 (windows-10.0.26100-x86_64) go1.25.6 PyCharm/2025.2 PyCharm-wakatime/15.0.4',
}

/** The account that visitors sign in to. It lives in this machine's zone, so that its "today" is theirs. */
export const MAIN_ACCOUNT: DemoAccount = {
  username: 'demo',
  timezone: new Intl.DateTimeFormat().resolvedOptions().timeZone,
  sessionsPerDay: 4,
  projects: [STOREFRONT, BILLING, LOG_SHIPPER, HANDBOOK, RAY_TRACER],
  machines: [LAPTOP, DESKTOP],
}

export const OTHER_ACCOUNTS: DemoAccount[] = [
  {
    username: 'demo-backend',
    timezone: 'Europe/Berlin',
    sessionsPerDay: 4,
    projects: [BILLING, LOG_SHIPPER],
    machines: [WORKSTATION],
  },
  {
    username: 'demo-frontend',
    timezone: 'America/Chicago',
    sessionsPerDay: 3,
    projects: [STOREFRONT, HANDBOOK],
    machines: [LAPTOP],
  },
  {
    username: 'demo-systems',
    timezone: 'Asia/Kolkata',
    sessionsPerDay: 2,
    projects: [RAY_TRACER, LOG_SHIPPER],
    machines: [DESKTOP],
  },
]
