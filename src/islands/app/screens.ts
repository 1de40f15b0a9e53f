import { computed, type ReadableAtom } from 'nanostores'
import { type ComponentType, lazy } from 'react'
import { $shellText } from '../../i18n/messages/shell'
import type { AppRoute } from '../../shared/routes'
import { Dashboard } from '../dashboard/Dashboard'

interface Screen {
  View: ComponentType
  /** Shown without the sidebar and top bar. */
  isBare?: boolean
  /** Shown instead of the screen while signed out. A screen without one is open to anyone. */
  $signInPrompt?: ReadableAtom<string>
}

function onDemand<Name extends string>(
  name: Name,
  load: () => Promise<Record<Name, ComponentType>>,
): ComponentType {
  return lazy<ComponentType>(async () => ({ default: (await load())[name] }))
}

function prompt(key: keyof ReturnType<typeof $shellText.get> & `signInFor${string}`): ReadableAtom<string> {
  return computed($shellText, text => text[key])
}

/** The dashboard is where most visits start, so it comes with the app; the rest load when opened. */
export const SCREENS: Record<Exclude<AppRoute, 'home'>, Screen> = {
  signIn: { View: onDemand('SignIn', () => import('../auth/SignIn')), isBare: true },
  signUp: { View: onDemand('SignUp', () => import('../auth/SignUp')), isBare: true },
  resetPassword: { View: onDemand('ResetPassword', () => import('../auth/ResetPassword')), isBare: true },
  dashboard: { View: Dashboard, $signInPrompt: prompt('signInForDashboard') },
  connect: {
    View: onDemand('Connect', () => import('../connect/Connect')),
    $signInPrompt: prompt('signInForConnect'),
  },
}
