import { $settingsText } from '../../i18n/messages/settings'
import type { Settings, SettingsChange } from '../../shared/api/settings'
import type { Locale, Theme, Weekday } from '../../shared/choices'
import { IDLE_TIMEOUT_MINUTES, USERNAME_MAX, USERNAME_MIN, USERNAME_PATTERN } from '../../shared/limits'
import { type Counting, countingOf, SETTINGS_OF } from './counting'
import type { SettingsTab } from './tab'

/** The settings as the form holds them: one value for each control, and numbers as they were typed. */
export interface SettingsFields {
  username: string
  profilePicture: string
  email: boolean
  push: boolean
  weekly: boolean
  monthly: boolean
  profileVisibility: Settings['privacy']['profileVisibility']
  showEmail: boolean
  showStats: boolean
  showAgents: boolean
  theme: Theme
  language: Locale
  timezone: string
  dayStartsAtHour: number
  weekStartsOn: Weekday
  idleTimeoutMinutes: string
  counting: Counting
}

export type FieldName = keyof SettingsFields
export type Edits = Partial<SettingsFields>

export const TAB_OF: Record<FieldName, SettingsTab> = {
  username: 'profile',
  profilePicture: 'profile',
  email: 'notifications',
  push: 'notifications',
  weekly: 'notifications',
  monthly: 'notifications',
  profileVisibility: 'privacy',
  showEmail: 'privacy',
  showStats: 'privacy',
  showAgents: 'privacy',
  theme: 'appearance',
  language: 'appearance',
  timezone: 'counting',
  dayStartsAtHour: 'counting',
  weekStartsOn: 'counting',
  idleTimeoutMinutes: 'counting',
  counting: 'counting',
}

export function toFields({ email, notifications, privacy, ...plain }: Settings): SettingsFields {
  return {
    ...plain,
    ...notifications,
    ...privacy,
    idleTimeoutMinutes: String(plain.idleTimeoutMinutes),
    counting: countingOf(plain),
  }
}

/** What was not edited is undefined, and so is not sent. */
export function toChange(edits: Edits): SettingsChange {
  const {
    email,
    push,
    weekly,
    monthly,
    profileVisibility,
    showEmail,
    showStats,
    showAgents,
    counting,
    ...plain
  } = edits
  return {
    ...plain,
    ...(counting && SETTINGS_OF[counting]),
    idleTimeoutMinutes: plain.idleTimeoutMinutes === undefined ? undefined : Number(plain.idleTimeoutMinutes),
    notifications: { email, push, weekly, monthly },
    privacy: { profileVisibility, showEmail, showStats, showAgents },
  }
}

export interface Problem {
  field: FieldName
  message: string
}

/** Checks the edits before they are sent. The server checks them again. */
export function findProblem({ username, profilePicture, idleTimeoutMinutes }: Edits): Problem | null {
  const text = $settingsText.get()
  if (username !== undefined && !isUsername(username.trim()))
    return { field: 'username', message: text.usernameInvalid }
  if (profilePicture?.trim() && !isWebAddress(profilePicture))
    return { field: 'profilePicture', message: text.pictureInvalid }
  if (idleTimeoutMinutes !== undefined && !isIdleTimeout(Number(idleTimeoutMinutes)))
    return { field: 'idleTimeoutMinutes', message: text.idleTimeoutInvalid(IDLE_TIMEOUT_MINUTES) }
  return null
}

function isUsername(name: string): boolean {
  return name.length >= USERNAME_MIN && name.length <= USERNAME_MAX && USERNAME_PATTERN.test(name)
}

export function isWebAddress(address: string): boolean {
  return /^https?:\/\//i.test(address.trim()) && URL.canParse(address)
}

function isIdleTimeout(minutes: number): boolean {
  return (
    Number.isInteger(minutes) && minutes >= IDLE_TIMEOUT_MINUTES.min && minutes <= IDLE_TIMEOUT_MINUTES.max
  )
}
