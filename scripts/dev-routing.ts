import type { ViteUserConfig } from 'astro'
import { appPathFor } from '../src/shared/redirects'

type Plugin = Extract<NonNullable<ViteUserConfig['plugins']>[number], { name: string }>

/** Gives Astro's development server the routing that Stint's own server has in production. */
export function devRouting(serverUrl: string | undefined): Plugin {
  const proxy = { target: serverUrl, ws: true }
  return {
    name: 'stint:dev-routing',
    apply: () => serverUrl !== undefined,
    config: () => ({
      server: { proxy: { '^/(api|socket\\.io|downloads)/|^/health$': proxy } },
      // The table of languages has exports such as "C++", which need this.
      optimizeDeps: { esbuildOptions: { target: 'es2022' } },
    }),
    configureServer(server) {
      server.middlewares.use((request, response, next) => {
        // Vite's own modules have addresses such as /@react-refresh, which look like profiles.
        if (!request.headers.accept?.includes('text/html')) return next()
        const { pathname, search } = new URL(request.url ?? '/', 'http://localhost')
        const appPath = appPathFor(pathname)
        if (appPath) return void response.writeHead(302, { location: appPath + search }).end()
        if (pathname.startsWith('/app/')) request.url = '/app'
        next()
      })
    },
  }
}
