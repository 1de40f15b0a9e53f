import { Component, type ReactNode } from 'react'

interface PlainTextFallbackProps {
  text: string
  children: ReactNode
}

/** Markdown nested thousands deep overflows the stack. Such a post is shown as it was typed. */
export class PlainTextFallback extends Component<PlainTextFallbackProps, { hasFailed: boolean }> {
  override state = { hasFailed: false }

  static getDerivedStateFromError(): { hasFailed: boolean } {
    return { hasFailed: true }
  }

  override render(): ReactNode {
    const { text, children } = this.props
    return this.state.hasFailed ? <p className="wrap-anywhere whitespace-pre-wrap">{text}</p> : children
  }
}
