import type { Plugin } from 'vite'
import { appPathFor } from '../src/shared/redirects'

/** Gives Astro's development server the routing that Stint's own server has in production. */
export function devRouting(serverUrl: string | undefined): Plugin {
  const proxy = { target: serverUrl, ws: true }
  return {
    name: 'stint:dev-routing',
    apply: () => serverUrl !== undefined,
    config: () => ({ server: { proxy: { '^/(api|socket\\.io|downloads)/|^/health$': proxy } } }),
    configureServer(server) {
      server.middlewares.use((request, response, next) => {
        const { pathname, search } = new URL(request.url ?? '/', 'http://localhost')
        const appPath = appPathFor(pathname)
        if (appPath) return void response.writeHead(302, { location: appPath + search }).end()
        if (pathname.startsWith('/app/')) request.url = '/app'
        next()
      })
    },
  }
}
