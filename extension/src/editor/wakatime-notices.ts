// WakaTime's files act on Stint without showing in the editor's settings, so the user is told what they do.
import * as vscode from 'vscode'
import type { DeliveryStatus } from '../delivery/sender'
import { SettingsProblem } from '../privacy/problem'
import { effectsOf } from '../privacy/wakatime-config'
import { projectConfigAbove } from '../privacy/wakatime-rules'
import { normalisePath } from '../project/paths'
import type { Settings } from './settings'
import { configPath, readConfig } from './wakatime'

let toldProblem: string | undefined

/** Tells once of each problem. */
export function tellIfHeldBack(status: DeliveryStatus): void {
  const [reason, file] = status.state === 'bad-settings' ? [status.reason, status.file] : []
  if (reason === toldProblem) return
  toldProblem = reason
  if (reason && file)
    void tell(`Stint keeps your activity unsent, because it cannot tell what this hides. ${reason}`, file)
}

/** Tells once of each file, and again if it comes to do something else. What it excludes is lost for good. */
export function tellIfFollowing({ followsWakaTime }: Settings, told: vscode.Memento): void {
  if (!followsWakaTime) return
  const ofProjects = (vscode.workspace.workspaceFolders ?? []).flatMap(
    ({ uri }) => projectConfigAbove(normalisePath(uri.fsPath)) ?? [],
  )
  for (const file of [configPath(), ...ofProjects]) {
    const config = readConfig(file)
    const effects = config instanceof SettingsProblem ? '' : effectsOf(config)
    const key = `followed ${file}`
    if (!effects || told.get(key) === effects) continue
    void told.update(key, effects)
    void tell(
      `Stint ${effects}, as WakaTime's ${file} asks. To stop that, turn off stint.followWakaTimeConfig.`,
      file,
    )
  }
}

async function tell(warning: string, file: string): Promise<void> {
  // A pattern or a path can come from a cloned repository, and the editor turns Markdown in a message into links.
  if (await vscode.window.showWarningMessage(warning.replaceAll('](', '] ('), 'Open File'))
    await vscode.window.showTextDocument(vscode.Uri.file(file))
}
