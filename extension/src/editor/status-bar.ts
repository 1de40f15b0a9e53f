import * as vscode from 'vscode'
import type { DeliveryStatus } from '../delivery/sender'
import { describeStatus } from '../status'

export class StatusBar implements vscode.Disposable {
  readonly #item = vscode.window.createStatusBarItem('status', vscode.StatusBarAlignment.Left)
  #status: DeliveryStatus | undefined

  constructor(private readonly isPaused: () => boolean) {
    this.#item.name = 'Stint'
  }

  /** Draws a new status or, with none, the last one again. */
  draw(status = this.#status): void {
    this.#status = status
    if (!status) return
    const { text, tooltip, command: name, file, needsAttention } = describeStatus(status, this.isPaused())
    const backgroundColor = needsAttention
      ? new vscode.ThemeColor('statusBarItem.warningBackground')
      : undefined
    const command = { title: text, command: name, arguments: file ? [vscode.Uri.file(file)] : [] }
    Object.assign(this.#item, { text, tooltip, command, backgroundColor })
    this.#item.show()
  }

  dispose(): void {
    this.#item.dispose()
  }
}
