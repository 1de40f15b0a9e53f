import { promisify } from 'node:util'
import { gunzip } from 'node:zlib'
import type { FastifyRequest } from 'fastify'
import type { Api } from './api'
import { ApiError } from './errors'

const MAX_DEPTH = 32
const GZIP_MARK = Buffer.of(0x1f, 0x8b)
const OTHER_PACKING = /\b(deflate|br|zstd|compress)\b/i

const gunzipAsync = promisify(gunzip)

export function parseJson(text: string): unknown {
  if (isTooDeep(text))
    throw new ApiError(400, 'bad_request', `The body is nested more than ${MAX_DEPTH} levels deep`)
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ''))
  } catch {
    throw new ApiError(400, 'bad_request', 'The body is not valid JSON')
  }
}

/** Unlike Fastify's parser, this accepts an empty body, because many clients always set the content type. */
export function parseJsonBodies(api: Api, contentType: string): void {
  api.removeAllContentTypeParsers()
  api.addContentTypeParser(contentType, { parseAs: 'buffer' }, readBody)
}

/** The bytes decide and not `Content-Encoding`, because a proxy can unpack a body and leave the header. */
async function readBody(request: FastifyRequest, body: Buffer): Promise<unknown> {
  const isGzip = body[0] === GZIP_MARK[0] && body[1] === GZIP_MARK[1]
  const bytes = isGzip ? await unpack(body, request.routeOptions.bodyLimit) : body
  if (bytes.length === 0) return undefined
  try {
    return parseJson(bytes.toString())
  } catch (error) {
    const packing = OTHER_PACKING.exec(request.headers['content-encoding'] ?? '')?.[0]
    if (!packing) throw error
    throw new ApiError(415, 'bad_request', `The body is packed with ${packing}. Use gzip, or send it plain`)
  }
}

/** Unpacking stops at the limit, so a small body that would unpack to gigabytes costs no more than a full one. */
async function unpack(body: Buffer, limit: number): Promise<Buffer> {
  try {
    return await gunzipAsync(body, { maxOutputLength: limit })
  } catch (error) {
    if (!(error instanceof RangeError))
      throw new ApiError(400, 'bad_request', 'The body is packed with gzip, but damaged or cut short')
    const message = `The unpacked body is larger than the limit of ${limit.toLocaleString('en')} bytes`
    throw new ApiError(413, 'too_large', message)
  }
}

/** Parsing megabytes of nested brackets would block the server for over a second. */
function isTooDeep(text: string): boolean {
  let depth = 0
  for (let index = 0; index < text.length && depth <= MAX_DEPTH; index++) {
    const character = text[index]
    if (character === '"') index = endOfString(text, index)
    else if (character === '[' || character === '{') depth++
    else if (character === ']' || character === '}') depth--
  }
  return depth > MAX_DEPTH
}

function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let backslashes = 0
    while (text[end - 1 - backslashes] === '\\') backslashes++
    if (backslashes % 2 === 0) return end
  }
  return text.length
}
