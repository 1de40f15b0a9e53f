import { useStore } from '@nanostores/react'
import { Plus, Trash2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { $invoicesText } from '../../i18n/messages/invoices'
import { EXTRA_ITEMS_MAX, INVOICE_TEXT_MAX as MAX } from '../../shared/invoice-limits'
import { $lineCount, draftForm as form } from '../../stores/invoices/draft-fields'
import { addLine, removeLine } from '../../stores/invoices/editor'
import { Button, IconButton } from '../ui/Button'
import { Card } from '../ui/Card'
import { Input, LongInput, NumberInput } from './Fields'

/** Focuses a new line, because it is inserted before the Add button and Tab would skip it. */
function focusLine(index: number): void {
  requestAnimationFrame(() => document.querySelector<HTMLElement>(`[data-line="${index}"] input`)?.focus())
}

/** A draft's extra lines, its discount and its notes. */
export function Extras(): ReactNode {
  const text = useStore($invoicesText)
  const lineCount = useStore($lineCount)
  return (
    <Card title={text.extras}>
      <div className="grid gap-4">
        {Array.from({ length: lineCount }, (_, index) => {
          const [path, name] = [`extraItems.${index}`, text.line({ number: String(index + 1) })]
          return (
            <div
              key={index}
              role="group"
              data-line={index}
              aria-label={name}
              className="grid grid-cols-[1fr_1fr_auto] gap-3 sm:grid-cols-[1fr_7rem_9rem_auto]"
            >
              <div className="max-sm:col-span-3">
                <Input
                  form={form}
                  name={`${path}.description`}
                  label={text.description}
                  maxLength={MAX.description}
                />
              </div>
              <NumberInput form={form} name={`${path}.quantity`} label={text.quantity} />
              <NumberInput form={form} name={`${path}.unitPrice`} label={text.unitPrice} />
              <IconButton
                icon={Trash2}
                label={text.deleteNamed({ name })}
                className="mt-7 self-start"
                onClick={() => removeLine(index)}
              />
            </div>
          )
        })}
        <Button
          icon={Plus}
          className="justify-self-start"
          disabled={lineCount >= EXTRA_ITEMS_MAX}
          onClick={() => {
            addLine()
            focusLine(lineCount)
          }}
        >
          {text.addLine}
        </Button>
        <NumberInput
          form={form}
          name="discount"
          label={`${text.discount} (${useStore(form.$values).currency ?? ''})`}
        />
        <LongInput form={form} name="notes" label={text.notes} maxLength={MAX.notes} />
      </div>
    </Card>
  )
}
