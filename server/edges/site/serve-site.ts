import { basename, dirname } from 'node:path'
import fastifyStatic from '@fastify/static'
import type { FastifyReply } from 'fastify'
import { appPathFor, isAppPath } from '../../../src/shared/redirects'
import { EXTENSION_DOWNLOAD_PATH } from '../../../src/shared/routes'
import type { Api } from '../../platform/http/api'
import { ApiError } from '../../platform/http/errors'
import type { BuiltSite } from './built-site'
import { publicPages } from './public-pages'

const hidden = { schema: { hide: true } }

/** Serves the built pages, their assets and the extension, and handles all unmatched requests. */
export async function serveSite(
  app: Api,
  site: BuiltSite,
  extensionFile: string,
  publicUrl: string | null,
): Promise<void> {
  await app.register(fastifyStatic, {
    root: site.root,
    wildcard: false,
    index: false,
    preCompressed: true,
    globIgnore: ['**/*.{html,br,gz}'],
    cacheControl: false,
    setHeaders(reply, path) {
      const isNamedByHash = basename(dirname(path)) === '_astro'
      reply.header('cache-control', isNamedByHash ? 'public, max-age=31536000, immutable' : 'no-cache')
    },
  })

  app.get(EXTENSION_DOWNLOAD_PATH, hidden, (_request, reply) =>
    reply
      .header('content-disposition', `attachment; filename="${basename(extensionFile)}"`)
      .sendFile(basename(extensionFile), dirname(extensionFile)),
  )

  const sendPublicPage = publicUrl ? publicPages(site, publicUrl) : undefined

  function sendPage(reply: FastifyReply, address: string, status: 200 | 404): FastifyReply {
    if (sendPublicPage && status === 200) return sendPublicPage(reply, address)
    // A cached copy must not turn a 404 into a 304.
    const options = status === 404 ? { etag: false, lastModified: false } : {}
    return reply.code(status).sendFile(site.pages.get(address) ?? '', options)
  }

  app.setNotFoundHandler((request, reply) => {
    const path = pathOf(request.url)
    const isRead = request.method === 'GET' || request.method === 'HEAD'
    // The message names the address that the caller sent, which the server may have rewritten.
    if (!isRead || path.startsWith('/api/'))
      throw new ApiError(404, 'not_found', `There is no ${request.method} ${pathOf(request.originalUrl)}`)
    const address = path.replace(/(?<=.)\/$/, '')
    if (/^\/app(\/|$)/.test(address)) return sendPage(reply, '/app', isAppPath(address) ? 200 : 404)
    if (site.pages.has(address) && address !== '/404') return sendPage(reply, address, 200)
    const appPath = appPathFor(address)
    return appPath ? reply.redirect(appPath + request.url.slice(path.length)) : sendPage(reply, '/404', 404)
  })
}

/** Rewrites a malformed URL such as `/100%` to the 404 page, because the router would reject it outright. */
export function readableUrl({ url = '/' }: { url?: string }): string {
  try {
    decodeURIComponent(pathOf(url))
    return url
  } catch {
    return url.startsWith('/api/') ? url : '/404'
  }
}

function pathOf(url: string): string {
  return url.split('?', 1)[0] ?? ''
}
