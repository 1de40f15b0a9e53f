import { once } from 'node:events'
import http, { type IncomingMessage } from 'node:http'
import https from 'node:https'
import { text } from 'node:stream/consumers'

export interface HttpRequest {
  method: string
  headers: Record<string, string>
  body?: string
  signal: AbortSignal
}

export interface HttpResponse {
  status: number
  headers: { get: (name: string) => string | null }
  text: () => Promise<string>
}

export type Fetcher = (url: string, request: HttpRequest) => Promise<HttpResponse>

/**
 * Stands in for `fetch`, which ignores the editor's proxy and certificates before VS Code 1.96. The editor has always
 * applied them to these two modules. It follows no redirect, which could hand activity to another host.
 */
export const fetchThroughEditor: Fetcher = async (url, { body, ...options }) => {
  const request = (url.startsWith('https:') ? https : http).request(url, options).end(body)
  // An error after the headers also fails the reading of the body, which reports it.
  request.on('error', () => undefined)
  const [response] = (await once(request, 'response')) as [IncomingMessage]
  return {
    status: response.statusCode ?? 0,
    headers: { get: name => response.headers[name]?.toString() ?? null },
    text: () => text(response),
  }
}
