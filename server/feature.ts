import type { Access } from './core/accounts/access'
import type { Actor } from './core/audit/record'
import type { Section } from './core/export-section'
import type { NoticeKind } from './core/notify/notice'
import type { LargeTables } from './platform/db/delete-page'
import type { Db, Tables } from './platform/db/schema'
import type { Routes } from './platform/http/api'
import type { Job } from './platform/tasks/jobs'
import type { TaskKind } from './platform/tasks/task'
import type { Services } from './services'
import type { Interval } from './time/rule/corrections'
import type { Projection } from './time/timeline/projection'
import type { Stretch } from './time/timeline/rewrite'
import type { OpenTimeline } from './time/timeline/timeline'

/** All that the rest of the server needs to know of a feature. `features.ts` lists them. */
export interface Feature {
  /** Routes by access level. Their paths go under `/api/v1`. */
  routes?: Partial<Record<Access, Routes[]>>
  jobs?: Job[]
  tasks?: TaskKind<unknown>[]
  notices?: NoticeKind<object>[]
  exportSections?: Section[]
  /** The feature's own totals, which the timeline updates along with the heartbeats. */
  projections?: Projection[]
  /** The feature's tables that grow with a user's history. Account deletion clears them in pages. */
  largeTables?: LargeTables

  /**
   * Runs in each transaction that stores a plugin's upload, but not an import. Every upload waits for it, so it
   * must decide from `open.timeline` alone whether it has work.
   */
  onUploaded?: (open: OpenTimeline, stretches: Stretch[]) => Promise<void>
  /** Runs in the transaction that merges a project into a name that is new. */
  onProjectRenamed?: (tx: Db, userId: number, from: string, into: string) => Promise<void>
  /** Runs in the transaction that erases a project. `keys` includes the projects that were merged into it. */
  onProjectErased?: (tx: Db, userId: number, keys: Set<string>) => Promise<void>
  /** Runs in a transaction that erases a stretch. */
  onStretchErased?: (tx: Db, userId: number, stretch: ErasedStretch) => Promise<void>
  /** Runs in the transaction that deletes an erasure's unused names. Other time may still have these branches. */
  onBranchesErased?: (tx: Db, userId: number, branches: Set<string>) => Promise<void>
  /** Runs after a correction, an erasure or an imported export has changed past totals. */
  afterHistoryChanged?: (services: Services, userId: number) => Promise<void>

  /** Runs after a password reset has revoked all API keys, as the owner does who fears an intruder. */
  afterKeysRevoked?: (services: Services, userId: number, by: Actor) => Promise<void>

  /**
   * Releases external resources, such as a subscription. It runs before an account is closed, and again
   * before its last row is deleted. Throwing aborts that step.
   */
  releaseAccount?: (services: Services, userId: number) => Promise<void>
  /** The tables whose rows must go as soon as an account is closed, because they let people in or show its data. */
  clearedOnClose?: UserTable[]
  /** Runs in the transaction that closes an account. It may return what to do after the commit. */
  onAccountClosed?: (tx: Db, userId: number) => Promise<AfterCommit | undefined>
}

type UserTable = {
  [Table in keyof Tables]: 'user_id' extends keyof Tables[Table] ? Table : never
}[keyof Tables]

export type AfterCommit = (services: Services) => Promise<void>

export interface ErasedStretch extends Interval {
  /** The keys of the projects that it is limited to. Null for all. */
  keys: string[] | null
}
