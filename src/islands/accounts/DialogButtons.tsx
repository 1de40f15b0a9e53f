import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import { $commonText } from '../../i18n/messages/common'
import type { Action } from '../../stores/core/action'
import { Button } from '../ui/Button'

interface DialogButtonsProps {
  action: Action
  /** The label of the button that submits the form. */
  label: string
  isReady: boolean
  onCancel: () => void
}

export function DialogButtons({ action, label, isReady, onCancel }: DialogButtonsProps): ReactNode {
  const { cancel } = useStore($commonText)
  const isBusy = useStore(action.$isBusy)
  return (
    <div className="flex flex-wrap justify-end gap-2">
      <Button onClick={onCancel}>{cancel}</Button>
      <Button type="submit" variant="primary" isBusy={isBusy} disabled={!isReady}>
        {label}
      </Button>
    </div>
  )
}
