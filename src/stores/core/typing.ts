/** Debounces a load: a further key aborts it before its request is sent. */
export function pauseInTyping(): Promise<void> {
  return new Promise(resolve => setTimeout(resolve, 200))
}
