import { CloudOff } from 'lucide-react'
import { Component, type ReactNode, Suspense } from 'react'
import { $commonText } from '../../i18n/messages/common'
import { Button } from '../ui/Button'
import { EmptyState } from '../ui/EmptyState'
import { Loading } from '../ui/Loading'

/** A screen's script can fail to load: the server is down, or was upgraded while the tab was open. */
export class ScreenBoundary extends Component<{ children: ReactNode }, { hasFailed: boolean }> {
  override state = { hasFailed: false }

  static getDerivedStateFromError(): { hasFailed: boolean } {
    return { hasFailed: true }
  }

  override render(): ReactNode {
    if (!this.state.hasFailed) return <Suspense fallback={<Loading />}>{this.props.children}</Suspense>
    const text = $commonText.get()
    return (
      <EmptyState icon={CloudOff} title={text.crashed} headingLevel={1}>
        <Button onClick={() => location.reload()}>{text.reload}</Button>
      </EmptyState>
    )
  }
}
