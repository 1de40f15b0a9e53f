import { escapeHtml } from '../../../src/shared/escape-html'
import type { BarList, BarPart, Figure, Letter, Link } from './letter'

// Mail clients lack style sheets, variables and grids, so this uses tables and the light theme's literal
// colours.
const ACCENT = '#5a49e8'
const MUTED = '#5b5c6e'
const CANVAS = '#f6f6f9'
const LINE = '#e3e3ea'

export function renderHtml(letter: Letter): string {
  const { subject, heading = subject, code, figures, lists = [], action, footLinks = [] } = letter
  const blocks = [
    block('p', `font-weight:700;color:${ACCENT}`, 'Stint'),
    block('h1', 'font-size:22px;line-height:1.3', heading),
    ...letter.paragraphs.map(paragraph => block('p', '', paragraph)),
    code ? block('p', 'font:700 32px monospace;letter-spacing:6px', code) : '',
    figures ? figureRow(figures) : '',
    ...lists.map(barList),
    action ? button(action) : '',
  ]
  const footer = [
    escapeHtml(letter.footnote),
    footLinks.map(link => anchor(link, `color:${MUTED}`)).join(' · '),
  ]
  return `<!doctype html>
<html lang="${letter.language}"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>${escapeHtml(subject)}</title></head>
<body style="margin:0;padding:24px 12px;background:${CANVAS};color:#17171f;font:15px/1.5 system-ui,sans-serif">
<div style="max-width:500px;margin:0 auto;padding:24px;background:#fff;border-radius:12px;overflow-wrap:break-word">
${blocks.join('\n')}
<p style="margin:24px 0 0;padding-top:16px;border-top:1px solid ${LINE};font-size:13px;color:${MUTED}">
${footer.filter(Boolean).join('<br>')}</p>
</div></body></html>`
}

function block(tag: string, style: string, text: string): string {
  return `<${tag} style="margin:0 0 16px;${style}">${escapeHtml(text)}</${tag}>`
}

function anchor({ label, url }: Link, style: string): string {
  return `<a href="${escapeHtml(url)}" style="${style}">${escapeHtml(label)}</a>`
}

function button(link: Link): string {
  const style = `display:inline-block;padding:10px 18px;border-radius:8px;background:${ACCENT};color:#fff;font-weight:600;text-decoration:none`
  return `<p style="margin:24px 0 0">${anchor(link, style)}</p>`
}

function table(style: string, rows: string[]): string {
  return `<table role="presentation" width="100%" cellpadding="0" cellspacing="0" style="table-layout:fixed;${style}">
${rows.map(cells => `<tr>${cells}</tr>`).join('\n')}
</table>`
}

function figureRow(figures: Figure[]): string {
  const cells = figures.map(
    ({ label, value }) => `<td style="padding:14px 4px;text-align:center;vertical-align:top">
<div style="font-size:17px;font-weight:700">${escapeHtml(value)}</div>
<div style="font-size:12px;color:${MUTED}">${escapeHtml(label)}</div></td>`,
  )
  return table(`background:${CANVAS};border-radius:8px`, [cells.join('')])
}

function barList({ title, rows }: BarList): string {
  const cells = rows.map(
    ({
      label,
      value,
      bar,
    }) => `<td ${bar ? 'width="38%" ' : ''}style="padding:4px 12px 4px 0">${escapeHtml(label)}</td>
${bar ? `<td>${barOf(bar)}</td>` : ''}
<td width="${bar ? 96 : '42%'}" style="text-align:right;color:${MUTED}">${escapeHtml(value)}</td>`,
  )
  return `<h2 style="margin:24px 0 6px;font-size:15px">${escapeHtml(title)}</h2>${table('font-size:14px', cells)}`
}

function barOf(parts: BarPart[]): string {
  const cells = parts
    .filter(({ share }) => share > 0)
    .map(
      ({ share, color = ACCENT }) =>
        `<td width="${(share * 99).toFixed(1)}%" style="height:10px;background:${escapeHtml(color)};border-right:1px solid #fff"></td>`,
    )
  return table('', [`${cells.join('')}<td></td>`])
}
