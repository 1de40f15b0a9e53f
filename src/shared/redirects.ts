import { APP_ROUTES } from './routes'

const APP_PATHS: string[] = Object.values(APP_ROUTES)
const PROFILE_ALIAS = /^\/(@|%40|user\/)(?=[^/])/

/** Where a short address such as `/dashboard` leads within the app. Undefined if it is not one. */
export function appPathFor(path: string): string | undefined {
  const target = `/app${path.replace(PROFILE_ALIAS, '/profile/')}`
  return path !== '/' && isAppPath(target) ? target : undefined
}

export function isAppPath(path: string): boolean {
  const parts = path.replace(/\/$/, '').split('/')
  return APP_PATHS.some(pattern => {
    const wanted = pattern.split('/')
    const fits = (part: string, index: number): boolean =>
      part.startsWith(':') ? Boolean(parts[index]) : part === parts[index]?.toLowerCase()
    return wanted.length === parts.length && wanted.every(fits)
  })
}
