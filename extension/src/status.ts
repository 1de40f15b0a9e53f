import { createFormats } from '../../src/shared/formats'
import { SECOND_MS } from '../../src/shared/time'
import type { DeliveryStatus } from './delivery/sender'

const { duration } = createFormats('en', undefined)

export interface StatusView {
  text: string
  tooltip: string
  command: string
  /** The command's argument. */
  file?: string
  /** Set when only the user can put things right. */
  needsAttention?: boolean
}

/** What the status bar says, and what a click on it does. */
export function describeStatus(status: DeliveryStatus, isPaused: boolean): StatusView {
  if (isPaused) {
    return {
      text: '$(debug-pause) Stint paused',
      tooltip: 'Nothing is recorded. Click to resume.',
      command: 'stint.resume',
    }
  }
  const queued = status.queued > 0 ? ` · ${status.queued.toLocaleString('en')} queued` : ''
  switch (status.state) {
    case 'online':
      return {
        text: `$(clock) ${duration(status.secondsToday * SECOND_MS)}`,
        tooltip: 'Your coding time today. Click to open the Stint dashboard.',
        command: 'stint.openDashboard',
      }
    case 'disconnected':
      return {
        text: `$(plug) Connect Stint${queued}`,
        tooltip: 'Activity is kept on this machine until you connect to a server.',
        command: 'stint.connect',
      }
    case 'offline':
      return {
        text: `$(debug-disconnect) Stint offline${queued}`,
        tooltip: `${status.reason} Activity is kept and sent later. Click to try now.`,
        command: 'stint.sendNow',
      }
    case 'refused':
      return {
        text: `$(key) Stint token refused${queued}`,
        tooltip: `${status.reason} Activity is kept. Click to enter a new token.`,
        command: 'stint.connect',
        needsAttention: true,
      }
    case 'bad-settings':
      return {
        text: `$(warning) Check Stint settings${queued}`,
        tooltip: `${status.reason}\nActivity is kept, and sent once this is fixed.`,
        command: status.file ? 'vscode.open' : 'workbench.action.openSettingsJson',
        file: status.file,
        needsAttention: true,
      }
  }
}
