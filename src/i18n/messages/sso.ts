import { i18n, params } from '../i18n'

export const $ssoText = i18n('sso', {
  title: 'Single Sign-On',
  signIn: 'Use Single Sign-On',
  signInWith: params<{ name: string }>('Continue with {name}'),
  checking: "Checking the provider's answer…",
  failed: 'That did not work.',
  cancelled: 'Signing in needs your second factor.',
  back: 'Go Back',
  link: 'Link',
  linkHint: "Link your identity at your company's provider, and sign in through it from then on.",
  linked: 'Single sign-on is linked',
  linkedAs: params<{ email: string; when: string }>('Linked to {email} since {when}.'),
  unlink: 'Unlink',
  unlinkQuestion: 'Unlink single sign-on? You will sign in with your password.',
  unlinked: 'Single sign-on is unlinked',
  loadFailed: 'Failed to load your identity',
  sso_expired: 'This sign-in took too long, or was started elsewhere. Please start again',
})
