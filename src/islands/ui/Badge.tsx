import type { ComponentProps, ReactNode } from 'react'
import { type Tone, TONES } from './tones'

export function Badge({ tone = 'plain', ...rest }: ComponentProps<'span'> & { tone?: Tone }): ReactNode {
  const shape = 'inline-flex items-center gap-1.5 rounded-full border border-current/20 px-2.5 py-0.5'
  return <span className={`${shape} text-xs font-semibold whitespace-nowrap ${TONES[tone]}`} {...rest} />
}
