import type * as vscode from 'vscode'
import { Connection } from '../delivery/connection'

const KEY = 'connection'

/** Address and token are one secret, so no setting can point the token at another server. */
export class ConnectionStore {
  current: Connection | undefined

  constructor(private readonly secrets: vscode.SecretStorage) {}

  async load(): Promise<void> {
    const stored = await this.secrets.get(KEY)
    this.current = stored === undefined ? undefined : Connection.parse(JSON.parse(stored))
  }

  async save(connection: Connection): Promise<void> {
    await this.secrets.store(KEY, JSON.stringify(connection))
  }

  async forget(): Promise<void> {
    await this.secrets.delete(KEY)
  }
}
