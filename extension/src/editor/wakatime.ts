import { homedir } from 'node:os'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import * as vscode from 'vscode'
import { isSameServer } from '../delivery/connection'
import { messageOf } from '../errors'
import { PRIVACY_SETTINGS } from '../privacy/rules'
import { mergeSetting, readWakaTimeConfig, type WakaTimeConfig } from '../privacy/wakatime-config'
import { readSetting, writeSetting } from './settings'

const WAKATIME_EXTENSION = 'WakaTime.vscode-wakatime'
const CONFIG_PATH = join(process.env.WAKATIME_HOME || homedir(), '.wakatime.cfg')

async function readConfig(): Promise<WakaTimeConfig | undefined> {
  try {
    return await readWakaTimeConfig(CONFIG_PATH)
  } catch (error) {
    vscode.window.showWarningMessage(`Stint could not read WakaTime's settings: ${messageOf(error)}`)
    return undefined
  }
}

/** Offers the hiding and exclusions of `.wakatime.cfg` that Stint lacks. False if there were none. */
export async function offerWakaTimeSettings(): Promise<boolean> {
  const config = await readConfig()
  if (!config) return false
  const changes = PRIVACY_SETTINGS.flatMap(name => {
    const adopted = config.privacy[name]
    const value = adopted && mergeSetting(readSetting(name), adopted)
    return value && !isDeepStrictEqual(value, readSetting(name)) ? { name, value } : []
  })
  const leftOut = config.unsupported.map(
    key => `Stint has no setting like WakaTime's ${key}; use stint.exclude.`,
  )
  if (changes.length === 0) {
    if (leftOut.length > 0) await vscode.window.showWarningMessage(leftOut.join('\n'), { modal: true })
    return leftOut.length > 0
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
  return true
}

export async function adoptWakaTimeSettings(): Promise<void> {
  if (!(await offerWakaTimeSettings()))
    vscode.window.showInformationMessage(`${CONFIG_PATH} has nothing more to adopt.`)
}

export async function warnIfWakaTimeReportsTo(server: string): Promise<void> {
  if (!vscode.extensions.getExtension(WAKATIME_EXTENSION)) return
  const addresses = [
    vscode.workspace.getConfiguration('wakatime').get<string>('apiUrl'),
    process.env.WAKATIME_API_URL,
    ...((await readConfig())?.apiUrls ?? []),
  ]
  if (!addresses.some(address => address && isSameServer(server, address))) return

  const warning = `WakaTime's extension also reports to ${server}. Changed lines will be counted twice, and it ignores Stint's hiding and pause. Disable one of the two.`
  if (await vscode.window.showWarningMessage(warning, 'Show WakaTime Extension')) {
    await vscode.commands.executeCommand('extension.open', WAKATIME_EXTENSION)
  }
}
