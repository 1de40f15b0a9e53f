import { maxHeaderSize, STATUS_CODES } from 'node:http'
import type { Socket } from 'node:net'
import type { ConnectionError } from 'fastify'
import type { Failure } from '../../../src/shared/api/envelope'
import { ApiError } from './errors'

/**
 * Answers a request that Node refuses before it reaches a route. Fastify's own answer is not a `Failure`, and
 * does not say that the connection ends, so a client would send its next request on it and lose that too.
 */
export function sendClientError(error: ConnectionError, socket: Socket): void {
  if (socket.writable && error.code !== 'ECONNRESET') {
    const { statusCode, code, message } = explain(error)
    // WakaTime's clients look for `error`, and the address of this request is not known.
    const body = JSON.stringify({ success: false, message, code, error: message } satisfies Failure)
    const head = [
      `HTTP/1.1 ${statusCode} ${STATUS_CODES[statusCode]}`,
      'Connection: close',
      'Content-Type: application/json; charset=utf-8',
      `Content-Length: ${Buffer.byteLength(body)}`,
    ]
    socket.write([...head, '', body].join('\r\n'))
  }
  socket.destroy()
}

/** Returns an `ApiError`, because the check for missing translations finds the server's texts by that class. */
function explain({ code }: ConnectionError): ApiError {
  if (code === 'HPE_HEADER_OVERFLOW') {
    const limit = maxHeaderSize.toLocaleString('en')
    return new ApiError(
      431,
      'too_large',
      `The address and headers are larger than the limit of ${limit} bytes`,
    )
  }
  if (code === 'ERR_HTTP_REQUEST_TIMEOUT')
    return new ApiError(408, 'bad_request', 'The request took too long to arrive')
  return new ApiError(400, 'bad_request', 'The request is not valid HTTP')
}
