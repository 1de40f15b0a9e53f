import { homedir } from 'node:os'
import * as vscode from 'vscode'
import type { SettingsProblem } from '../privacy/problem'
import { compileRules, PRIVACY_SETTINGS, type PrivacyRules, type PrivacySetting } from '../privacy/rules'

type SettingName = PrivacySetting | 'paused' | 'sendCommits' | 'followWakaTimeConfig'

// Every setting has application scope, so a repository's own settings cannot undo the user's hiding.
export interface Settings {
  isPaused: boolean
  sendsCommits: boolean
  followsWakaTime: boolean
  rules: PrivacyRules | SettingsProblem
}

export function readSetting(name: SettingName): unknown {
  return vscode.workspace.getConfiguration('stint').get(name)
}

export async function writeSetting(name: SettingName, value: unknown): Promise<void> {
  await vscode.workspace.getConfiguration('stint').update(name, value, vscode.ConfigurationTarget.Global)
}

export function readSettings(): Settings {
  const privacy = Object.fromEntries(PRIVACY_SETTINGS.map(name => [name, readSetting(name)]))
  return {
    isPaused: readSetting('paused') === true,
    sendsCommits: readSetting('sendCommits') === true,
    followsWakaTime: readSetting('followWakaTimeConfig') !== false,
    rules: compileRules(privacy, homedir()),
  }
}
