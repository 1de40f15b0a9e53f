import { arch, platform, release } from 'node:os'
import { join } from 'node:path'
import * as vscode from 'vscode'
import { PersonFilter } from './activity/person-filter'
import { Throttle } from './activity/throttle'
import { systemClock as clock } from './clock'
import { CommitReporter } from './commits/reporter'
import { Api } from './delivery/api'
import { fetchThroughEditor } from './delivery/http'
import { DiskQueue } from './delivery/queue'
import { Recorder } from './delivery/recorder'
import { Sender } from './delivery/sender'
import { userAgent } from './delivery/user-agent'
import { connect, openDashboard } from './editor/connect'
import { ConnectionStore } from './editor/connection-store'
import { trustedFolders } from './editor/places'
import { readSettings, writeSetting } from './editor/settings'
import { StatusBar } from './editor/status-bar'
import { adoptWakaTimeSettings, currentRules, machineName, warnIfWakaTimeReportsTo } from './editor/wakatime'
import { tellIfFollowing, tellIfHeldBack } from './editor/wakatime-notices'
import { watchEditor } from './editor/watch-editor'
import { messageOf } from './errors'
import { createAlias } from './privacy/aliases'

let shutDown: (() => Promise<void>) | undefined

/** Editor events → PersonFilter → Throttle → Recorder → DiskQueue → Sender → server. */
export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const log = vscode.window.createOutputChannel('Stint', { log: true })
  const warn = (message: string): void => log.warn(message)
  const storage = context.globalStorageUri.fsPath
  const agent = userAgent({
    appName: vscode.env.appName,
    editorVersion: vscode.version,
    extensionVersion: (context.extension.packageJSON as { version: string }).version,
    platform: platform(),
    release: release(),
    arch: arch(),
  })

  let settings = readSettings()
  const store = new ConnectionStore(context.secrets)
  const statusBar = new StatusBar(() => settings.isPaused)
  const api = new Api(fetchThroughEditor, {
    get machineName() {
      return machineName(settings)
    },
    userAgent: agent,
  })
  const queue = new DiskQueue(join(storage, 'queue'), clock, warn)
  const alias = createAlias(storage)
  const sender = new Sender({
    clock,
    queue,
    api,
    alias,
    connection: () => store.current,
    rules: () => currentRules(settings),
    onStatus(status) {
      statusBar.draw(status)
      tellIfHeldBack(status)
      tellIfFollowing(settings, context.globalState)
    },
    warn,
  })
  const recorder = new Recorder({
    queue,
    userAgent: agent,
    rules: () => currentRules(settings),
    onQueued: () => void sender.sync(),
    onDiskError: reason => {
      warn(reason)
      statusBar.draw({ state: 'offline', reason, queued: 0 })
    },
  })
  const commits = new CommitReporter({
    clock,
    storage,
    api,
    alias,
    connection: () => store.current,
    settings: () => ({ ...settings, rules: currentRules(settings) }),
    folders: trustedFolders,
    warn,
  })
  const throttle = new Throttle(clock, activity => {
    recorder.record(activity)
    if (settings.sendsCommits) commits.notice(activity.place)
  })
  const filter = new PersonFilter(clock, activity => {
    if (!settings.isPaused) throttle.add(activity)
  })

  async function sendNow(): Promise<void> {
    await Promise.all([sender.retryNow(), commits.sync()])
  }

  async function loadConnection(): Promise<void> {
    await store.load().catch((error: unknown) => warn(`Could not read the stored token: ${messageOf(error)}`))
    void sendNow()
  }

  const commands = {
    connect: () => connect(store, api),
    disconnect: () => store.forget(),
    pause: () => writeSetting('paused', true),
    resume: () => writeSetting('paused', undefined),
    openDashboard: () => openDashboard(store),
    sendNow,
    adoptWakaTimeSettings,
  }
  context.subscriptions.push(
    log,
    statusBar,
    watchEditor(filter),
    ...Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(`stint.${name}`, run)),
    // Fires in every window, so connecting in one connects them all.
    context.secrets.onDidChange(loadConnection),
    vscode.workspace.onDidChangeConfiguration(event => {
      if (!event.affectsConfiguration('stint')) return
      settings = readSettings()
      statusBar.draw()
      void sendNow()
    }),
  )
  shutDown = () => {
    sender.stop()
    commits.stop()
    filter.dispose()
    throttle.flush()
    return recorder.finished()
  }

  await loadConnection()
  if (store.current) void warnIfWakaTimeReportsTo(store.current.server)
}

/** The editor waits for this, which puts the last few seconds on disk. */
export async function deactivate(): Promise<void> {
  await shutDown?.()
}
