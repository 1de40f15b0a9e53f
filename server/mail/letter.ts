import { escapeHtml } from '../../src/shared/escape-html'

/** A mail as plain strings. Both of its parts are made from this, so neither can carry a user's markup. */
export interface Letter {
  subject: string
  paragraphs: string[]
  code?: string
  footnote: string
}

export function renderText({ paragraphs, code, footnote }: Letter): string {
  return [...paragraphs, code, footnote].filter(Boolean).join('\n\n') + '\n'
}

export function renderHtml({ subject, paragraphs, code, footnote }: Letter): string {
  const block = (tag: string, style: string, text: string): string =>
    `<${tag} style="margin:0 0 16px;${style}">${escapeHtml(text)}</${tag}>`
  const blocks = [
    block('p', 'font-weight:700;color:#5a49e8', 'Stint'),
    block('h1', 'font-size:20px', subject),
    ...paragraphs.map(paragraph => block('p', '', paragraph)),
    code ? block('p', 'font:700 32px monospace;letter-spacing:6px', code) : '',
    block('p', 'font-size:13px;color:#5f6070', footnote),
  ]
  return `<!doctype html>
<html><body style="margin:0;padding:24px;background:#f5f5f8;color:#17171f;font:15px/1.5 system-ui,sans-serif">
<div style="max-width:480px;margin:0 auto;padding:28px 28px 12px;background:#fff;border-radius:12px">
${blocks.join('\n')}
</div></body></html>`
}
