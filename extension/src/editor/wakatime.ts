import { homedir, hostname } from 'node:os'
import { isDeepStrictEqual } from 'node:util'
import * as vscode from 'vscode'
import { isSameServer } from '../delivery/connection'
import { SettingsProblem } from '../privacy/problem'
import { PRIVACY_SETTINGS, type PrivacyRules } from '../privacy/rules'
import {
  blaming,
  findWakaTimeConfig,
  mergeSetting,
  notAdoptable,
  readWithImport,
  toWakaTimeConfig,
  type WakaTimeConfig,
} from '../privacy/wakatime-config'
import { withWakaTimeRules } from '../privacy/wakatime-rules'
import { readSetting, type Settings, writeSetting } from './settings'

const WAKATIME_EXTENSION = 'WakaTime.vscode-wakatime'

export const configPath = (): string => findWakaTimeConfig(process.env, homedir())

export function readConfig(path = configPath()): WakaTimeConfig | SettingsProblem {
  try {
    return blaming(path, () => toWakaTimeConfig(readWithImport(path, homedir())))
  } catch (error) {
    return error as SettingsProblem
  }
}

/** Stint's own rules, and WakaTime's as its files have them now. */
export function currentRules({ rules, followsWakaTime }: Settings): PrivacyRules | SettingsProblem {
  if (!followsWakaTime || rules instanceof SettingsProblem) return rules
  return withWakaTimeRules(rules, configPath(), homedir())
}

/** Empty while WakaTime's settings cannot be read, because they may replace the name. */
export function machineName({ followsWakaTime }: Settings): string {
  const config = followsWakaTime ? readConfig() : undefined
  return config instanceof SettingsProblem ? '' : (config?.hostname ?? hostname())
}

/** Offers to copy the hiding and exclusions of `.wakatime.cfg` into Stint's settings, so that they outlast the file. */
export async function adoptWakaTimeSettings(): Promise<void> {
  const config = readConfig()
  if (config instanceof SettingsProblem) {
    vscode.window.showWarningMessage(`Stint could not read WakaTime's settings. ${config.message}`)
    return
  }
  const changes = PRIVACY_SETTINGS.flatMap(name => {
    const adopted = config.privacy[name]
    const value = adopted && mergeSetting(readSetting(name), adopted)
    return value && !isDeepStrictEqual(value, readSetting(name)) ? { name, value } : []
  })
  const leftOut = notAdoptable(config).map(
    part => `Keep the file for ${part}, which has no setting in Stint.`,
  )
  if (changes.length === 0) {
    vscode.window.showInformationMessage([`${configPath()} has nothing more to adopt.`, ...leftOut].join(' '))
    return
  }

  const detail = [
    ...changes.map(({ name, value }) => `stint.${name}: ${JSON.stringify(value)}`),
    ...leftOut,
  ].join('\n')
  const question = 'Adopt the hiding and exclusions in your .wakatime.cfg?'
  const [adopt, skip] = [{ title: 'Adopt' }, { title: 'Skip', isCloseAffordance: true }]
  if (
    (await vscode.window.showInformationMessage(question, { modal: true, detail }, adopt, skip)) === adopt
  ) {
    for (const { name, value } of changes) await writeSetting(name, value)
  }
}

export async function warnIfWakaTimeReportsTo(server: string): Promise<void> {
  if (!vscode.extensions.getExtension(WAKATIME_EXTENSION)) return
  const config = readConfig()
  const addresses = [
    vscode.workspace.getConfiguration('wakatime').get<string>('apiUrl'),
    process.env.WAKATIME_API_URL,
    ...(config instanceof SettingsProblem ? [] : config.apiUrls),
  ]
  if (!addresses.some(address => address && isSameServer(server, address))) return

  const warning = `WakaTime's extension also reports to ${server}. Changed lines will be counted twice, and it ignores Stint's hiding and pause. Disable one of the two.`
  if (await vscode.window.showWarningMessage(warning, 'Show WakaTime Extension')) {
    await vscode.commands.executeCommand('extension.open', WAKATIME_EXTENSION)
  }
}
