/** For the few places that must build markup from a user's text: mail, badges and chart tooltips. */
export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, character => `&#${character.charCodeAt(0)};`)
}
