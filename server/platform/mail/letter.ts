import type { Locale } from '../../../src/shared/choices'

export interface Link {
  label: string
  url: string
}

export interface Figure {
  label: string
  value: string
}

export interface BarPart {
  /** Its length, from 0 to 1. */
  share: number
  /** As `#rrggbb`. The default is the accent. */
  color?: string
}

export interface BarList {
  title: string
  /** A row without a bar gives its label the room. */
  rows: (Figure & { bar?: BarPart[] })[]
}

/** A mail as plain strings. The text and HTML parts are rendered from it, so user text cannot inject markup. */
export interface Letter {
  language: Locale
  subject: string
  /** Defaults to the subject. */
  heading?: string
  paragraphs: string[]
  code?: string
  figures?: Figure[]
  lists?: BarList[]
  action?: Link
  footnote: string
  footLinks?: Link[]
}

export function renderText(letter: Letter): string {
  const { paragraphs, code, figures = [], lists = [], action, footnote, footLinks = [] } = letter
  const figureLine = ({ label, value }: Figure): string => `${label}: ${value}`
  const linkLine = ({ label, url }: Link): string => `${label}: ${url}`
  const blocks = [
    ...paragraphs,
    code,
    figures.map(figureLine).join('\n'),
    ...lists.map(({ title, rows }) => [title, ...rows.map(row => `- ${figureLine(row)}`)].join('\n')),
    action && linkLine(action),
    [footnote, ...footLinks.map(linkLine)].join('\n'),
  ]
  return blocks.filter(Boolean).join('\n\n') + '\n'
}
