import * as vscode from 'vscode'
import { type Api, ApiError } from '../delivery/api'
import { type Connection, isUnencrypted, parseAddress, parseToken } from '../delivery/connection'
import { messageOf } from '../errors'
import type { ConnectionStore } from './connection-store'
import { warnIfWakaTimeReportsTo } from './wakatime'

const DEFAULT_SERVER = 'http://localhost:4321'

/** Asks for an address and a token, and keeps them once the server has accepted them. */
export async function connect(store: ConnectionStore, api: Api): Promise<void> {
  const connection = await askUntilAccepted(api, store.current?.server ?? DEFAULT_SERVER)
  if (!connection) return
  await store.save(connection)
  vscode.window.showInformationMessage(`Stint is connected to ${connection.server}.`)
  await warnIfWakaTimeReportsTo(connection.server)
}

export async function openDashboard(store: ConnectionStore): Promise<void> {
  if (!store.current) await vscode.commands.executeCommand('stint.connect')
  else await vscode.env.openExternal(vscode.Uri.parse(`${store.current.server}/app/dashboard`))
}

/** After a failed check it returns to the step at fault, with the reason. */
async function askUntilAccepted(api: Api, suggestedServer: string): Promise<Connection | undefined> {
  let server = await askForServer(suggestedServer)
  let token: string | undefined
  let refusal: string | undefined
  while (server !== undefined) {
    token = await askForToken(server, token, refusal)
    if (token === undefined) return undefined
    const connection = { server, token }
    try {
      const progress = { location: vscode.ProgressLocation.Window, title: `Checking ${server}` }
      await vscode.window.withProgress(progress, () => api.secondsToday(connection))
      return connection
    } catch (error) {
      refusal = error instanceof ApiError && error.status === 401 ? error.message : undefined
      if (refusal === undefined) server = await askForServer(server, messageOf(error))
    }
  }
  return undefined
}

function askForServer(value: string, problem?: string): Promise<string | undefined> {
  const prompt = 'The address of your Stint server.'
  return ask(parseAddress, { title: 'Connect to Stint: server address (1/2)', prompt, value }, problem)
}

function askForToken(server: string, value?: string, problem?: string): Promise<string | undefined> {
  const caution = isUnencrypted(server) ? ' This address is not https, so the token travels unencrypted.' : ''
  const prompt = `Make a token at ${server}/app/connect and paste it here.${caution}`
  return ask(
    parseToken,
    { title: 'Connect to Stint: API token (2/2)', prompt, value, password: true },
    problem,
  )
}

async function ask(
  parse: (input: string) => string,
  options: vscode.InputBoxOptions & { prompt: string },
  problem: string | undefined,
): Promise<string | undefined> {
  const answer = await vscode.window.showInputBox({
    ...options,
    prompt: problem ? `$(error) ${problem} ${options.prompt}` : options.prompt,
    // The token is fetched from a browser while this box waits.
    ignoreFocusOut: true,
    validateInput(input) {
      try {
        parse(input)
        return undefined
      } catch (error) {
        return messageOf(error)
      }
    },
  })
  return answer === undefined ? undefined : parse(answer)
}
