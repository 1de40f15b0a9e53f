import { atom } from 'nanostores'

export interface Question {
  text: string
  /** The label of the button that says yes. */
  action: string
  answer: (isConfirmed: boolean) => void
}

export const $question = atom<Question | null>(null)

/** Asks before something that cannot be undone. */
export function confirm(text: string, action: string): Promise<boolean> {
  $question.get()?.answer(false)
  return new Promise(resolve => {
    $question.set({
      text,
      action,
      answer(isConfirmed) {
        $question.set(null)
        resolve(isConfirmed)
      },
    })
  })
}
