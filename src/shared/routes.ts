/** The screens of the app. The browser's router opens them; the server answers 404 for any other /app path. */
export const APP_ROUTES = {
  home: '/app',
  signIn: '/app/signin',
  signUp: '/app/signup',
  resetPassword: '/app/reset-password',
  dashboard: '/app/dashboard',
  connect: '/app/connect',
} as const

export type AppRoute = keyof typeof APP_ROUTES

export const API_BASE = '/api/v1'
export const EXTENSION_DOWNLOAD_PATH = '/downloads/stint.vsix'
