import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import { $reviewText } from '../../i18n/messages/review'
import { Page } from '../ui/Page'

export function Review(): ReactNode {
  const text = useStore($reviewText)
  return <Page title={text.title}>{null}</Page>
}
