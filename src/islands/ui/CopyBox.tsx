import { useStore } from '@nanostores/react'
import { Copy } from 'lucide-react'
import { type ReactNode, useRef } from 'react'
import { $commonText } from '../../i18n/messages/common'
import { showError, showSuccess } from '../../stores/core/feedback'
import { IconButton } from './Button'

/** Text to take elsewhere: a token, an address, a settings file. */
export function CopyBox({ label, value }: { label: string; value: string }): ReactNode {
  const text = useStore($commonText)
  const ref = useRef<HTMLElement>(null)

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(value)
      showSuccess(text.copied)
    } catch {
      if (ref.current) getSelection()?.selectAllChildren(ref.current)
      // oxlint-disable-next-line typescript/no-deprecated -- A server on plain http gets no clipboard API.
      if (document.execCommand('copy')) showSuccess(text.copied)
      else showError(text.copyFailed)
    }
  }

  return (
    <div role="group" aria-label={label} className="min-w-0">
      <p className="mb-1.5 text-xs font-medium text-muted">{label}</p>
      <div className="flex items-start gap-2 rounded-lg border border-line bg-canvas p-0.5 pl-3">
        <code
          ref={ref}
          className="min-w-0 flex-1 py-2 font-mono text-[0.8125rem] leading-5 wrap-anywhere whitespace-pre-wrap"
        >
          {value}
        </code>
        <IconButton icon={Copy} label={text.copyThing({ thing: label })} onClick={() => void copy()} />
      </div>
    </div>
  )
}
